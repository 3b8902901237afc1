// Choosing units of an order, their new variants, and products to add. Fields are named `item:SKU`, `swap:SKU`, `add:SKU`.
import { useState } from "preact/hooks";
import { withQuery } from "../../lib/api.ts";
import { useLoad } from "../../lib/data.ts";
import { useDesk } from "../../lib/desk.ts";
import { money } from "../../lib/format.ts";
import { language, t } from "../../words/index.ts";
import { Search, Select, type Values } from "../form.tsx";
import { When } from "../states.tsx";
import type { Item, ProductChoice } from "./types.ts";

const words = t.orders.fields;

interface Choosing {
  items: Item[];
  /** Which of each item's units can be chosen. */
  among: "free" | "free_and_shipped";
}

export function itemsIn(values: Values, prefix: "item" | "add") {
  return Object.entries(values).flatMap(([name, value]) => {
    if (!name.startsWith(`${prefix}:`) || !(Number(value) > 0)) return [];
    const sku = name.slice(prefix.length + 1);
    return { sku, quantity: Number(value), new_sku: values[`swap:${sku}`] };
  });
}

/** Unless `startWith` says otherwise, a single unit is chosen already, since there is nothing else to choose. */
export function Quantities({
  legend,
  items,
  among,
  startWith,
}: Choosing & { legend: string; startWith?: "all" | "none" }) {
  const offered = items.filter((item) => item[among] > 0);
  const isOneUnit = offered.length === 1 && offered[0]?.[among] === 1;
  const isAllChosen = startWith ? startWith === "all" : isOneUnit;
  if (offered.length === 0) return null;
  return (
    <fieldset>
      <legend>{legend}</legend>
      {offered.map(({ sku, name, [among]: most }) => (
        <Quantity key={sku} label={name} name={`item:${sku}`} most={most} start={isAllChosen ? most : 0} />
      ))}
    </fieldset>
  );
}

function Quantity({ label, name, most, start }: { label: string; name: string; most?: number; start: number }) {
  return (
    <label class="quantity">
      <span>{label}</span>
      <input type="number" name={name} min={0} max={most} defaultValue={start} />
      <small>{most !== undefined && words.outOf(most)}</small>
    </label>
  );
}

export function Swaps({ items, among }: Choosing) {
  const offered = items.filter((item) => item.has_variants && item[among] > 0);
  return (
    <>
      {offered.map((item) => (
        <Swap key={item.sku} item={item} most={item[among]} />
      ))}
    </>
  );
}

function Swap({ item: { sku, name }, most }: { item: Item; most: number }) {
  const variants = useProducts({ variants_of: sku });
  const describe = useDescription();
  const [chosen, choose] = useState("");
  return (
    <When loaded={variants}>
      {({ items }) => {
        const options = { "": words.keep, ...Object.fromEntries(items.map((it) => [it.sku, describe(it)])) };
        return (
          <div class="stack">
            <Select label={name} name={`swap:${sku}`} options={options} value={chosen} onPick={choose} />
            {chosen !== "" && <Quantity label={words.howMany} name={`item:${sku}`} most={most} start={most} />}
          </div>
        );
      }}
    </When>
  );
}

export function Additions() {
  const [search, setSearch] = useState("");
  const [added, setAdded] = useState<ProductChoice[]>([]);
  const describe = useDescription();
  return (
    // Enter would send the whole form, when it is only meant to search.
    <fieldset onKeyDown={(event) => event.key === "Enter" && isSearchBox(event.target) && event.preventDefault()}>
      <legend>{words.toAdd}</legend>
      {added.map((it) => (
        <Quantity key={it.sku} label={describe(it)} name={`add:${it.sku}`} start={1} />
      ))}
      <Search label={words.findProduct} onSearch={setSearch} />
      {search !== "" && <Found search={search} except={added} onPick={(it) => setAdded([...added, it])} />}
    </fieldset>
  );
}

function isSearchBox(target: EventTarget | null): boolean {
  return target instanceof HTMLInputElement && target.type === "search";
}

interface FoundProps {
  search: string;
  except: ProductChoice[];
  onPick(product: ProductChoice): void;
}

function Found({ search, except, onPick }: FoundProps) {
  const found = useProducts({ search });
  const describe = useDescription();
  return (
    <When loaded={found}>
      {({ items }) => (
        <div class="choices">
          {items.length === 0 && <p class="muted">{t.common.noMatch}</p>}
          {items
            .filter((it) => !except.some(({ sku }) => sku === it.sku))
            .map((it) => (
              <button key={it.sku} type="button" class="button" onClick={() => onPick(it)}>
                {describe(it)}
              </button>
            ))}
        </div>
      )}
    </When>
  );
}

function useProducts(query: { search: string } | { variants_of: string }) {
  const path = withQuery("/order-actions/products", { ...query, locale: language });
  return useLoad<{ items: ProductChoice[] }>(path, { live: false });
}

function useDescription() {
  const { currency } = useDesk().overview;
  return ({ name, price, in_stock: stock }: ProductChoice) =>
    [name, money(price, currency), stock === 0 && words.outOfStock].filter(Boolean).join(" · ");
}
