// The settings that are made of parts, each with a control of its own.
import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Icon } from "../../../parts/icon.tsx";
import { language, t } from "../../../words/index.ts";
import { useDraft } from "../draft.ts";
import { itemsIn, partOf, partsIn, withoutNull } from "../schema.ts";
import { keyName, wordsOf } from "../wording.ts";
import { Control } from "./control.tsx";
import type { InputProps } from "./props.ts";

const words = t.settings.values;

export function Section({ path, schema, value, onChange, aria }: InputProps) {
  const { properties = {}, required = [] } = withoutNull(schema);
  const parts = partsIn(value);
  return (
    <fieldset {...aria} class="parts">
      {Object.entries(properties).map(([key, part]) => (
        <Control
          key={key}
          path={`${path}.${key}`}
          schema={part}
          value={parts[key]}
          isRequired={required.includes(key)}
          onChange={(changed) => onChange({ ...parts, [key]: changed })}
        />
      ))}
    </fieldset>
  );
}

export function ListInput({ path, schema, value, onChange, aria }: InputProps) {
  const items = itemsIn(value);
  const { item: noun = "", add } = wordsOf(path);
  const blank = schema.items?.type === "object" ? {} : "";
  const list = useRef<HTMLFieldSetElement>(null);
  const hasJustAdded = useRef(false);
  useEffect(() => {
    if (hasJustAdded.current)
      list.current?.querySelector<HTMLElement>(":scope > :last-of-type :is(input, textarea)")?.focus();
    hasJustAdded.current = false;
  });
  function append() {
    hasJustAdded.current = true;
    onChange([...items, blank]);
  }
  return (
    <div class="stack">
      <fieldset {...aria} class="items" ref={list}>
        {items.map((item, index) => (
          <Item key={index} name={`${noun} ${index + 1}`} onRemove={() => onChange(items.toSpliced(index, 1))}>
            <Control
              path={`${path}.${index}`}
              label={`${noun} ${index + 1}`}
              schema={partOf(schema, index)}
              value={item}
              isRequired
              onChange={(changed) => onChange(items.with(index, changed ?? blank))}
            />
          </Item>
        ))}
      </fieldset>
      {items.length < (schema.maxItems ?? Number.POSITIVE_INFINITY) && (
        <button type="button" class="button add" onClick={append}>
          <Icon name="plus" />
          {add}
        </button>
      )}
    </div>
  );
}

/** Countries or currencies, each with values of its own. */
export function MapInput({ path, schema, value, onChange, aria }: InputProps) {
  const { countries } = useDraft().saved.choices;
  const entries = partsIn(value);
  const { add } = wordsOf(path);
  const offered = (path === "currency_rates" ? Intl.supportedValuesOf("currency") : countries)
    .filter((key) => !(key in entries))
    .map((key) => ({ key, name: keyName(path, key) }))
    .sort((a, b) => a.name.localeCompare(b.name, language));
  function remove(removed: string) {
    const kept = Object.entries(entries).filter(([key]) => key !== removed);
    // An empty list of countries would mean delivering nowhere.
    onChange(kept.length > 0 ? Object.fromEntries(kept) : schema.default);
  }
  return (
    <div class="stack">
      <fieldset {...aria} class="items">
        {Object.entries(entries).map(([key, entry]) => (
          <Item key={key} name={keyName(path, key)} onRemove={() => remove(key)}>
            <Control
              path={`${path}.${key}`}
              label={keyName(path, key)}
              schema={partOf(schema, key)}
              value={entry}
              isRequired
              onChange={(changed) => onChange({ ...entries, [key]: changed })}
            />
          </Item>
        ))}
      </fieldset>
      <form
        class="row"
        onSubmit={(event) => {
          event.preventDefault();
          onChange({ ...entries, [String(new FormData(event.currentTarget).get("key"))]: null });
          event.currentTarget.reset();
        }}
      >
        <select name="key" aria-label={add} required>
          <option value="">{add}</option>
          {offered.map(({ key, name }) => (
            <option key={key} value={key}>
              {name}
            </option>
          ))}
        </select>
        <button type="submit" class="button add">
          <Icon name="plus" />
          {words.add}
        </button>
      </form>
    </div>
  );
}

function Item({ name, onRemove, children }: { name: string; onRemove(): void; children: ComponentChildren }) {
  return (
    <div class="item">
      {children}
      <button type="button" class="button quiet" aria-label={words.remove(name)} onClick={onRemove}>
        <Icon name="trash" />
      </button>
    </div>
  );
}
