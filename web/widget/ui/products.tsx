// Products as the catalogue has them, beneath a reply.
import type { ProductCard } from "../api.ts";
import type { Phrases } from "../language.ts";
import { moneyText } from "./common.ts";
import { Icon } from "./icon.tsx";
import { Link } from "./link.tsx";
import { Picture } from "./picture.tsx";

export function Product({ product, t }: { product: ProductCard; t: Phrases }) {
  const { name, price, currency, in_stock: isInStock, url } = product;
  return (
    <div class="lookup product">
      <Thumbnail product={product} />
      <div class="about">
        <h3>{url ? <Link href={url}>{name}</Link> : name}</h3>
        <p>
          <b>{moneyText(price, currency, t)}</b>{" "}
          <span class={isInStock ? "good" : "bad"}>{isInStock ? t.product.inStock : t.product.soldOut}</span>
        </p>
      </div>
      {url && <Icon name="outside" />}
    </div>
  );
}

export function Thumbnail({ product: { image } }: { product: ProductCard }) {
  return (
    <span class="thumbnail">
      <Picture src={image}>
        <Icon name="box" />
      </Picture>
    </span>
  );
}
