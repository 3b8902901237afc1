// A list that a guided message spells out, as rows to press.
import type { Button, Message, ProductCard, Row } from "../api.ts";
import { fill, type Phrases } from "../language.ts";
import { Icon } from "./icon.tsx";
import { Link } from "./link.tsx";
import { Thumbnail } from "./products.tsx";

type Extra = NonNullable<Message["extra"]>;

/** The product that a row is about. The row then has its picture and link, and it needs no card. */
export function productOf({ title, button = -1 }: Row, { buttons, products }: Extra): ProductCard | undefined {
  const choice = buttons?.[button]?.choice;
  return products?.find(({ sku, name }) => (choice?.kind === "product" ? choice.sku === sku : name === title));
}

interface RowsProps {
  extra: Extra;
  t: Phrases;
  onPress: ((button: Button) => void) | undefined;
}

export function Rows({ extra, t, onPress }: RowsProps) {
  const hasPictures = extra.products?.some(({ image }) => image);
  return (
    <ul class="rows">
      {extra.rows?.map((row, index) => {
        const [button, product] = [extra.buttons?.[row.button ?? -1], productOf(row, extra)];
        const content = (
          <>
            {product && hasPictures && <Thumbnail product={product} />}
            <span class="title">
              {row.title} {row.note && <small>{row.note}</small>}
            </span>{" "}
            <b>{row.amount}</b>
          </>
        );
        return (
          <li key={index}>
            {button && onPress ? (
              <button type="button" onClick={() => onPress(button)}>
                {content}
                <Icon name="next" />
              </button>
            ) : (
              <p>{content}</p>
            )}
            {product?.url && (
              <Link href={product.url} aria-label={fill(t.product.page, "name", product.name)}>
                <Icon name="outside" />
              </Link>
            )}
          </li>
        );
      })}
    </ul>
  );
}
