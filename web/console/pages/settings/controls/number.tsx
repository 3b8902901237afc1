import { useState } from "preact/hooks";
import { useDesk } from "../../../lib/desk.ts";
import { language, t } from "../../../words/index.ts";
import { isSame, kindOf, takesNull } from "../schema.ts";
import { unitOf, wordsOf } from "../wording.ts";
import type { InputProps } from "./props.ts";

const MAX_DECIMALS = 12;
const words = t.settings.values;

export function NumberInput({ path, schema, value, onChange, isRequired, aria }: InputProps) {
  const { currency } = useDesk().overview;
  const kind = kindOf(path, schema);
  const decimals = kind === "amount" ? decimalsOf(currency) : kind === "integer" ? 0 : MAX_DECIMALS;
  const needsValue = isRequired || takesNull(schema) || schema.default !== undefined;
  const read = (text: string) => (text.trim() === "" && !needsValue ? undefined : numberIn(text, decimals));
  // "12," reads as 12, and must stay on the screen until the cents are typed.
  const [typed, setTyped] = useState<string>();
  const text =
    typed !== undefined && isSame(read(typed), value) ? typed : textOf(value, kind === "amount" ? decimals : 0);
  const counted = kind === "integer" && unitOf(path);
  const unit = kind === "integer" ? counted && words.units[counted] : currency;
  const { empty } = wordsOf(path);

  return (
    <div class="number">
      <div class="row">
        <input
          {...aria}
          aria-describedby={`${aria.id}-unit ${aria["aria-describedby"]}`}
          inputMode={decimals === 0 ? "numeric" : "decimal"}
          autocomplete="off"
          value={text}
          placeholder={needsValue ? undefined : empty}
          disabled={value === null}
          onInput={({ currentTarget }) => {
            setTyped(currentTarget.value);
            onChange(read(currentTarget.value));
          }}
        />
        <span id={`${aria.id}-unit`} class="unit muted">
          {unit}
        </span>
      </div>
      {takesNull(schema) && (
        <label class="tick">
          <input
            type="checkbox"
            checked={value === null}
            onChange={() => onChange(value === null ? (typed ? read(typed) : (schema.default ?? read(""))) : null)}
          />
          {empty}
        </label>
      )}
    </div>
  );
}

/**
 * A comma and a point are both decimal marks. "1,000" has too many decimals for an amount, so it is never taken for one.
 * What is no number is kept in a form that the server refuses.
 */
function numberIn(text: string, decimals: number): number | { typed: string } {
  const plain = text.replace(/[\s\p{Sc}]/gu, "").replace(",", ".");
  const [, whole, fraction = ""] = /^(\d*)(?:\.(\d*))?$/.exec(plain) ?? [];
  const isNumber = Boolean(whole || fraction) && fraction.length <= decimals;
  return isNumber ? Number(plain) : { typed: text };
}

function textOf(value: unknown, decimals: number): string {
  if (value === undefined || value === null) return "";
  if (value instanceof Object && "typed" in value) return String(value.typed);
  const digits = {
    minimumFractionDigits: Number.isInteger(Number(value)) ? 0 : decimals,
    maximumFractionDigits: MAX_DECIMALS,
  };
  return new Intl.NumberFormat(language, { useGrouping: false, ...digits }).format(Number(value));
}

function decimalsOf(currency: string): number {
  return new Intl.NumberFormat("en", { style: "currency", currency }).resolvedOptions().maximumFractionDigits ?? 2;
}
