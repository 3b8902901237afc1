// The server says where a value is wrong, with a code. The console says what to do about it, in its own language.
import { t } from "../../../words/index.ts";
import { type Fault, useDraft } from "../draft.ts";
import { isWithin } from "../groups.ts";
import { type Kind, kindOf, type Schema, withoutNull } from "../schema.ts";
import { wordsOf } from "../wording.ts";

const words = t.settings.faults;

/** Each of their parts has a control, which shows its own fault. */
const CONTAINERS: (Kind | undefined)[] = ["section", "hours", "list", "map"];

export function useFault(path: string, schema: Schema): string | undefined {
  const kind = kindOf(path, schema);
  const isHere = (fault: Fault) => (CONTAINERS.includes(kind) ? fault.path === path : isWithin(fault.path, path));
  const fault = useDraft().faults.find(isHere);
  if (!fault) return undefined;
  const line = kind === "lines" && fault.path.slice(path.length + 1);
  if (line) return words.onLine(Number(line) + 1, adviceFor(fault, fault.path, schema.items ?? {}));
  return adviceFor(fault, path, schema);
}

function adviceFor({ code }: Fault, path: string, whole: Schema): string {
  const { minimum, maxItems, format, anyOf, maxLength = anyOf?.[0]?.maxLength } = withoutNull(whole);
  const kind = kindOf(path, whole);
  const isText = kind === "text" || kind === "localText";
  if (code === "too_big" && maxItems) return words.tooMany(maxItems);
  if (code === "too_big") return maxLength ? words.tooLong(maxLength) : words.tooLarge;
  if (kind === "amount" || kind === "number") return words[kind];
  if (kind === "integer") return words.integer(minimum ?? 0);
  if (kind === "choices") return words.pickOne;
  if (format === "uri" || format === "date") return words[format];
  const isBlank = isText && ["too_small", "invalid_type", "invalid_union"].includes(code);
  return isBlank ? words.blank : (wordsOf(path).fault ?? words.other);
}
