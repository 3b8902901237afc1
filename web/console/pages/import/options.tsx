// The options of `guichet import`, as controls. Each change makes a new preview.
import type { Answer } from "../../../api-types.ts";
import { useLoad } from "../../lib/data.ts";
import { Field, Select, Switch, submitted } from "../../parts/form.tsx";
import { Icon } from "../../parts/icon.tsx";
import { language, t, wordFor } from "../../words/index.ts";
import { CURRENCIES, KINDS } from "./questions.tsx";
import type { Choices } from "./upload.ts";

const words = t.import.options;

const ENCODINGS = {
  "utf-8": "UTF-8",
  "windows-1252": "Windows-1252",
  macintosh: "Mac Roman",
  "windows-1250": "Windows-1250",
  "windows-1251": "Windows-1251",
  "windows-1253": "Windows-1253",
  "windows-1254": "Windows-1254",
  shift_jis: "Shift JIS",
  gb18030: "GB 18030",
};

interface OptionsProps {
  choices: Choices;
  busy: boolean;
  /** Unfolds them. */
  needed: boolean;
  onChange(choices: Choices): void;
}

export function Options({ choices, busy, needed, onChange }: OptionsProps) {
  const selects = [
    ["kind", words.kind, KINDS],
    ["decimal", words.decimal.label, words.decimal.values],
    ["date_order", words.date_order.label, words.date_order.values],
    ["currency", words.currency, CURRENCIES],
    ["encoding", words.encoding, ENCODINGS],
  ] as const;
  return (
    <details class="options" open={needed || choices.map !== undefined}>
      <summary>{words.title}</summary>
      <fieldset disabled={busy}>
        <Mapping map={choices.map ?? {}} kind={choices.kind} onChange={(map) => onChange({ map })} />
        <div class="fields">
          {selects.map(([name, label, values]) => (
            <Select
              key={name}
              label={label}
              value={choices[name] ?? ""}
              options={{ "": words.detect, ...values }}
              onPick={(value) => onChange({ [name]: value })}
            />
          ))}
        </div>
        <form class="fields" onSubmit={submitted(({ site }) => onChange({ site }))}>
          <Field label={words.site} name="site" type="url" required={false} maxLength={200} placeholder="https://" />
          <button type="submit" class="button">
            {words.useSite}
          </button>
        </form>
        {(["assume_paid", "stock_is_current"] as const).map((name) => (
          <Switch key={name} on={choices[name] ?? false} onFlip={() => onChange({ [name]: !choices[name] })}>
            {words[name]}
          </Switch>
        ))}
      </fieldset>
    </details>
  );
}

type ColumnMap = Record<string, string>;

function Mapping({ map, kind, onChange }: { map: ColumnMap; kind?: string; onChange(map: ColumnMap): void }) {
  const { data: byKind = {} } = useLoad<Answer<"GET /v1/admin/imports/fields">>("/imports/fields", { live: false });
  const fields = byKind[kind ?? ""] ?? Object.values(byKind).flat();
  const nameOf = (field: string) => wordFor(t.import.fields, field);
  const inOrder = fields.toSorted((a, b) => nameOf(a).localeCompare(nameOf(b), language));
  const without = (field: string) => Object.fromEntries(Object.entries(map).filter(([it]) => it !== field));
  return (
    <>
      <form
        key={Object.keys(map).join()}
        class="fields"
        onSubmit={submitted(({ field = "", header = "" }) => onChange({ ...map, [field]: header.trim() }))}
      >
        <Field label={words.header} name="header" autocomplete="off" pattern=".*\S.*" />
        <Select label={words.field} name="field" options={Object.fromEntries(inOrder.map((it) => [it, nameOf(it)]))} />
        <button type="submit" class="button">
          <Icon name="plus" />
          {words.addColumn}
        </button>
      </form>
      <div class="row wrapped">
        {Object.entries(map).map(([field, header]) => (
          <button key={field} type="button" class="button" onClick={() => onChange(without(field))}>
            <span class="unseen">{words.remove}</span>
            {header} → {nameOf(field)}
            <Icon name="close" />
          </button>
        ))}
      </div>
    </>
  );
}
