// The catalogue, as the assistant sees it. Only an import or a connected shop changes it.
import { useState } from "preact/hooks";
import type { Schemas } from "../../api-types.ts";
import { withQuery } from "../lib/api.ts";
import { type Paged, usePages } from "../lib/data.ts";
import { useDesk } from "../lib/desk.ts";
import { money, number } from "../lib/format.ts";
import { href } from "../lib/route.ts";
import { Search } from "../parts/form.tsx";
import { Icon } from "../parts/icon.tsx";
import { Chip, Page } from "../parts/layout.tsx";
import { Empty, List } from "../parts/states.tsx";
import { t } from "../words/index.ts";
import "../styles/products.css";

type Product = Schemas["ListedProduct"];

const words = t.products;

export function Products() {
  const { isAdmin } = useDesk();
  const [search, setSearch] = useState("");
  const products = usePages<Product>(withQuery("/products", { search }), { live: false });
  const empty = search ? (
    <Empty icon="search" title={t.common.noMatch} />
  ) : (
    <Empty icon="box" title={words.none}>
      {isAdmin ? <a href={href("import")}>{words.importThem}</a> : words.askAdmin}
    </Empty>
  );
  return (
    <Page title={t.pages.products} lead={words.lead}>
      <Search label={words.search} onSearch={setSearch} />
      <List paged={withIds(products)} class="card entries" empty={empty}>
        {(product) => <ProductRow product={product} />}
      </List>
    </Page>
  );
}

function withIds({ data, ...paged }: Paged<Product>): Paged<Product & { id: string }> {
  return { ...paged, data: data && { ...data, items: data.items.map((it) => ({ ...it, id: it.sku })) } };
}

function ProductRow({ product }: { product: Product }) {
  const { sku, name, price, currency, options, variants, url } = product;
  const details = [
    sku,
    ...Object.entries(options).map(([option, value]) => words.option(option, value)),
    ...(variants > 1 ? [words.oneOf(number(variants))] : []),
  ];
  return (
    <div class="product">
      <Picture product={product} />
      <div>
        <strong>
          {url ? (
            <a href={url} target="_blank" rel="noreferrer">
              {name}
            </a>
          ) : (
            name
          )}
        </strong>
        <small>{details.join(" · ")}</small>
      </div>
      <div class="terms">
        <strong>{money(price, currency)}</strong>
        <Stock product={product} />
      </div>
    </div>
  );
}

/** The console's security policy loads no picture from another site, so such a picture is a link. */
function Picture({ product: { image, name } }: { product: Product }) {
  if (image === null) {
    return (
      <span class="picture">
        <Icon name="box" />
      </span>
    );
  }
  const isOurs = image.startsWith(`${location.origin}/`);
  const label = words.picture(name);
  return (
    <a class="picture" href={image} target="_blank" rel="noreferrer" aria-label={label} title={label}>
      {isOurs ? <img src={image} alt="" loading="lazy" /> : <Icon name="eye" />}
    </a>
  );
}

function Stock({ product: { stock, available } }: { product: Product }) {
  if (!available) return <Chip>{words.notOnSale}</Chip>;
  if (stock === 0) return <Chip tone="bad">{words.outOfStock}</Chip>;
  return <small>{stock === null ? words.notCounted : words.inStock(number(stock))}</small>;
}
