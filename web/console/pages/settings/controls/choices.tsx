import { useDraft } from "../draft.ts";
import { itemsIn } from "../schema.ts";
import { optionName, wordsOf } from "../wording.ts";
import type { InputProps } from "./props.ts";

export function Choice({ path, schema, value, onChange, aria }: InputProps) {
  return (
    <select
      {...aria}
      value={String(value ?? "")}
      onChange={({ currentTarget }) => onChange(currentTarget.value || undefined)}
    >
      {schema.default === undefined && <option value="">{wordsOf(path).empty}</option>}
      {schema.enum?.map((option) => (
        <option key={option} value={option}>
          {optionName(path, option)}
        </option>
      ))}
    </select>
  );
}

export function Choices({ path, schema, value, onChange, aria }: InputProps) {
  const { channels } = useDraft().saved.choices;
  const chosen = itemsIn(value).map(String);
  // One that is no longer offered stays, so that it can be unticked.
  const options = [...new Set([...(schema.items?.enum ?? channels), ...chosen])];
  const flip = (flipped: string) => onChange(options.filter((it) => chosen.includes(it) !== (it === flipped)));
  return (
    <fieldset {...aria} class="ticks">
      {options.map((option) => (
        <label key={option} class="tick">
          <input type="checkbox" checked={chosen.includes(option)} onChange={() => flip(option)} />
          {optionName(path, option)}
        </label>
      ))}
    </fieldset>
  );
}
