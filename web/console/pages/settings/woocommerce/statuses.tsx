import { useContext } from "preact/hooks";
import { Select } from "../../../parts/form.tsx";
import { t } from "../../../words/index.ts";
import type { InputProps } from "../controls/props.ts";
import { partsIn } from "../schema.ts";
import { wordsOf } from "../wording.ts";
import { CheckContext } from "./site.ts";

const words = t.woocommerce.statuses;

/** A choice for each status that the site has of its own, and for any other that is already mapped. */
export function StatusesInput({ path, value, onChange, aria }: InputProps) {
  const check = useContext(CheckContext);
  const meanings = new Map(Object.entries(partsIn(value)));
  const rows = new Map<string, string>();
  for (const { slug, name, orders } of check?.data?.statuses ?? []) rows.set(slug, `${name} (${words.orders(orders)})`);
  for (const slug of meanings.keys()) if (!rows.has(slug)) rows.set(slug, slug);

  function pick(slug: string, meaning: string) {
    onChange(Object.fromEntries([...new Map(meanings).set(slug, meaning)].filter(([, it]) => it !== "")));
  }

  if (!check && rows.size === 0) return <p>{words.unconnected}</p>;
  if (rows.size === 0) return check?.data?.obstacle === null ? <p>{words.none}</p> : null;
  return (
    <fieldset {...aria} class="fields shop-statuses">
      {[...rows].map(([slug, label]) => (
        <Select
          key={slug}
          label={label}
          options={{ "": words.unknown, ...wordsOf(`${path}.${slug}`).options }}
          value={String(meanings.get(slug) ?? "")}
          onPick={(meaning) => pick(slug, meaning)}
        />
      ))}
    </fieldset>
  );
}
