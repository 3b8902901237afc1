// One of an import's facts, in the console's language.
import type { Schemas } from "../../../api-types.ts";
import { number } from "../../lib/format.ts";
import type { Shown } from "../../words/areas/import/sentence.ts";
import { language, t, wordFor } from "../../words/index.ts";

type Fact = Schemas["ImportFact"];

const words = t.import;
const anyOf = new Intl.ListFormat(language, { type: "disjunction" });

export function Message({ fact }: { fact: Fact }) {
  const sentence = words.messages[fact.code];
  const [where, examples] = [placeOf(fact), examplesOf(fact)];
  return (
    <div class="import-message">
      {where && <strong>{where}</strong>}
      <p>{typeof sentence === "function" ? sentence(shown(fact)) : sentence}</p>
      {examples && <p>{examples}</p>}
    </div>
  );
}

/** The file goes without saying: it is named just above. */
function placeOf({ place: { sheet, row, column, line, path } = {} }: Fact): string {
  const parts = [
    sheet && `${words.place.sheet} ${words.quoted(sheet)}`,
    row && `${words.place.row} ${row}`,
    column && `${words.place.column} ${words.quoted(column)}`,
    line && `${words.place.line} ${line}`,
  ];
  const inWords = parts.filter(Boolean).join(", ");
  return path ?? inWords.charAt(0).toUpperCase() + inWords.slice(1);
}

function examplesOf({ examples, count = 0 }: Fact): string | undefined {
  if (!examples) return undefined;
  const named = examples.map(({ text, row }) => (row ? `${text} (${words.place.row} ${row})` : text));
  return words.counted(number(count), `${named.join(", ")}${count > named.length ? "…" : ""}`);
}

function shown(fact: Fact): Shown {
  const { id = "", name = "", amount = "", currency = "", wanted = "", detail = "" } = fact;
  const { kind, field = "", fields = [], header = "", headers = [], choices = [] } = fact;
  const fieldName = (field: string) => words.quoted(wordFor(words.fields, field));
  const figure = (value: number | undefined) => (value === undefined ? "" : number(value));
  return {
    ...{ id, name, amount, currency, wanted, detail },
    value: requoted(fact.value),
    other: requoted(fact.other),
    kind: kind ? words.kinds[kind].toLowerCase() : "",
    field: fieldName(field),
    fields: anyOf.format(fields.map(fieldName)),
    header: words.quoted(header),
    headers: headers.map(words.quoted).join(", "),
    choices: anyOf.format(choices.map(words.quoted)),
    earlier: String(fact.earlier ?? ""),
    limit: figure(fact.limit),
    count: figure(fact.count),
  };
}

/** The server quotes text as JSON does, and a long text has lost its closing mark. */
function requoted(value = ""): string {
  return value.replace(/^"(.*?)"?$/s, (_, text: string) => words.quoted(text.replace(/\\(["\\])/g, "$1")));
}
