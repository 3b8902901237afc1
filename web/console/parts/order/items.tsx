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

/** An order with more items than this is long: its card folds them, and its forms help to choose among them. */
export const FEW_ITEMS = 10;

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
  const isLong = offered.length > FEW_ITEMS;
  if (offered.length === 0) return null;
  return (
    <fieldset class={isLong ? "long" : undefined}>
      <legend>{legend}</legend>
      {isLong && <AllOrNone />}
      {offered.map(({ sku, name, [among]: most }) => (
        <Quantity key={sku} label={name} name={`item:${sku}`} most={most} start={isAllChosen ? most : 0} />
      ))}
    </fieldset>
  );
}

function AllOrNone() {
  function fill(button: HTMLElement, quantityOf: (input: HTMLInputElement) => string) {
    for (const input of button.closest("fieldset")?.querySelectorAll("input") ?? []) input.value = quantityOf(input);
  }
  return (
    <div class="row wrapped">
      <button type="button" class="button" onClick={(event) => fill(event.currentTarget, ({ max }) => max)}>
        {words.chooseAll}
      </button>
      <button type="button" class="button" onClick={(event) => fill(event.currentTarget, () => "0")}>
        {words.chooseNone}
      </button>
    </div>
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

/** Each item that is shown costs a request for its variants, so those of a long order are picked one by one. */
export function Swaps({ items, among }: Choosing) {
  const offered = items.filter((item) => item.has_variants && item[among] > 0);
  const [picked, setPicked] = useState<Item[]>([]);
  const shown = offered.length > FEW_ITEMS ? picked : offered;
  const others = offered.filter(({ sku }) => !shown.some((item) => item.sku === sku));
  const names = { "": "", ...Object.fromEntries(others.map(({ sku, name }) => [sku, name])) };
  const pick = (sku: string) => setPicked([...picked, ...others.filter((item) => item.sku === sku)]);
  return (
    <>
      {shown.map((item) => (
        <Swap key={item.sku} item={item} most={item[among]} />
      ))}
      {others.length > 0 && <Select label={words.itemToSwap} options={names} value="" onPick={pick} />}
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
