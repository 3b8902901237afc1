// What only the person who has the file can settle.
import type { Answer } from "../../../api-types.ts";
import { useLoad } from "../../lib/data.ts";
import { Field, Select, Switch, submitted } from "../../parts/form.tsx";
import { Icon } from "../../parts/icon.tsx";
import { t } from "../../words/index.ts";
import type { Choices } from "./upload.ts";

const SUBJECTS = ["decimal", "date_order", "currency", "assume_paid", "map", "kind"] as const;
type Subject = (typeof SUBJECTS)[number];

const words = t.import.options;
const CURRENCIES = Object.fromEntries(Intl.supportedValuesOf("currency").map((code) => [code, code]));
const KINDS = { products: t.import.kinds.products, customers: t.import.kinds.customers, orders: t.import.kinds.orders };

/** The questions that a button answers. */
const ANSWERS: { [About in Subject]?: Record<string, string> } = {
  decimal: words.decimal.values,
  date_order: words.date_order.values,
  kind: KINDS,
};

/** A refusal names the flag of `guichet import` that settles it. */
export function questionIn(detail: string): Subject | undefined {
  return SUBJECTS.find((subject) => detail.includes(`--${subject.replace("_", "-")}`));
}

export function Question({
  about,
  detail,
  onAnswer,
}: {
  about: Subject;
  detail?: string;
  onAnswer(it: Choices): void;
}) {
  const answers = Object.entries(ANSWERS[about] ?? {});
  return (
    <div class="question">
      <div role="alert">
        <h3>{t.import.questions[about]}</h3>
        {/* The advice that follows the last colon is for the command line. */}
        {detail && <p lang="en">{detail.replace(/[:;] [^:;]*--.*$/s, "")}</p>}
      </div>
      <div class="row wrapped">
        {answers.map(([value, label]) => (
          <button key={value} type="button" class="button" onClick={() => onAnswer({ [about]: value })}>
            {label}
          </button>
        ))}
        {about === "assume_paid" && (
          <button type="button" class="button" onClick={() => onAnswer({ assume_paid: true })}>
            {words.assume_paid}
          </button>
        )}
        {about === "currency" && (
          <Select
            label={words.currency}
            options={{ "": "…", ...CURRENCIES }}
            onPick={(currency) => onAnswer({ currency })}
          />
        )}
      </div>
    </div>
  );
}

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
    ["encoding", words.encoding, { "utf-8": "UTF-8", "windows-1252": "Windows-1252", macintosh: "Mac Roman" }],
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
  const without = (field: string) => Object.fromEntries(Object.entries(map).filter(([it]) => it !== field));
  return (
    <>
      <form
        key={Object.keys(map).join()}
        class="fields"
        onSubmit={submitted(({ field = "", header = "" }) => onChange({ ...map, [field]: header.trim() }))}
      >
        <Field label={words.header} name="header" autocomplete="off" />
        <Select label={words.field} name="field" options={Object.fromEntries(fields.map((it) => [it, it]))} />
        <button type="submit" class="button">
          <Icon name="plus" />
          {words.addColumn}
        </button>
      </form>
      <div class="row wrapped">
        {Object.entries(map).map(([field, header]) => (
          <button key={field} type="button" class="button" onClick={() => onChange(without(field))}>
            <span class="unseen">{t.team.remove}</span>
            {header} → {field}
            <Icon name="close" />
          </button>
        ))}
      </div>
    </>
  );
}
