import { useRef, useState } from "preact/hooks";
import { language, t } from "../../../words/index.ts";
import { languageName } from "../../../words/names.ts";
import { useDraft } from "../draft.ts";
import { isSame, itemsIn, partsIn, type Schema } from "../schema.ts";
import { wordsOf } from "../wording.ts";
import type { InputProps } from "./props.ts";

const words = t.settings.values;
const LONGEST_LINE = 200;
/** A domain with no scheme before it, such as shop.example or shop.example:8443/cart. */
const BARE_SITE = /^[^\s/:@]+\.[^\s/:@]+(:\d+)?(\/|$)/;

export function Text({ path, schema, value, onChange, aria }: InputProps) {
  const { empty, inserts } = wordsOf(path);
  const text = String(value ?? "");
  const box = useRef<HTMLDivElement>(null);
  function insert(added: string) {
    const input = box.current?.querySelector("textarea");
    input?.setRangeText(added, input.selectionStart, input.selectionEnd, "end");
    input?.focus();
    onChange(input?.value);
  }
  return (
    <div class="stack" ref={box}>
      <TextBox {...{ path, schema, text, ...aria }} placeholder={empty} onText={(it) => onChange(it || undefined)} />
      {inserts && (
        <select aria-label={words.insert} value="" onChange={({ currentTarget }) => insert(currentTarget.value)}>
          <option value="">{words.insert}</option>
          {Object.entries(inserts).map(([added, name]) => (
            <option key={added} value={added}>
              {name}
            </option>
          ))}
        </select>
      )}
    </div>
  );
}

/** One text for everybody, or one for each language. */
export function LocalText({ path, schema, value, onChange, aria }: InputProps) {
  const { languages } = useDraft().saved.choices;
  const [isOpened, setOpened] = useState(false);
  const texts = typeof value === "string" ? { [language]: value } : partsIn(value);
  const isByLanguage = isOpened || value instanceof Object;
  const box = { path, schema: schema.anyOf?.[0] ?? {} };
  function write(code: string, text: string) {
    const written = Object.entries({ ...texts, [code]: text }).filter(([, it]) => it);
    setOpened(true);
    onChange(written.length > 0 ? Object.fromEntries(written) : undefined);
  }
  function flip() {
    setOpened(!isByLanguage);
    if (isByLanguage) onChange(texts[language] ?? Object.values(texts)[0]);
  }
  return (
    <div class="local-text">
      {isByLanguage ? (
        <fieldset {...aria}>
          {[...new Set([language, ...languages, ...Object.keys(texts)])].map((code) => (
            <label key={code} for={`${aria.id}-${code}`}>
              <span>{languageName(code)}</span>
              <TextBox
                {...box}
                id={`${aria.id}-${code}`}
                text={String(texts[code] ?? "")}
                onText={(it) => write(code, it)}
              />
            </label>
          ))}
          <small>{words.otherLanguages}</small>
        </fieldset>
      ) : (
        <TextBox
          {...box}
          {...aria}
          text={String(value ?? "")}
          placeholder={wordsOf(path).empty}
          onText={(it) => onChange(it || undefined)}
        />
      )}
      <button type="button" class="link" aria-describedby={aria["aria-labelledby"]} onClick={flip}>
        {isByLanguage ? words.oneText : words.byLanguage}
      </button>
    </div>
  );
}

/** A list of short texts, one on each line, so that a column can be pasted from a spreadsheet. */
export function Lines({ schema, value, onChange, aria }: InputProps) {
  const [typed, setTyped] = useState("");
  const read = (text: string) => (schema.items?.format === "uri" ? linesIn(text).map(withScheme) : linesIn(text));
  const text = isSame(read(typed), itemsIn(value)) ? typed : itemsIn(value).join("\n");
  return (
    <textarea
      {...aria}
      rows={3}
      spellcheck={false}
      value={text}
      placeholder={words.onePerLine}
      onInput={({ currentTarget }) => {
        setTyped(currentTarget.value);
        onChange(read(currentTarget.value));
      }}
    />
  );
}

function linesIn(text: string): string[] {
  return text.split("\n").flatMap((line) => line.trim() || []);
}

function withScheme(site: string): string {
  return BARE_SITE.test(site) ? `https://${site}` : site;
}

interface TextBoxProps {
  id: string;
  path: string;
  schema: Schema;
  text: string;
  placeholder?: string;
  onText(text: string): void;
}

function TextBox({ path, schema: { format, maxLength = 0 }, text, onText, ...given }: TextBoxProps) {
  const isAddress = format === "uri" || path.endsWith("_url");
  const onInput = ({ currentTarget }: { currentTarget: { value: string } }) => onText(currentTarget.value);
  if (maxLength > LONGEST_LINE && !isAddress) return <textarea {...given} rows={4} value={text} onInput={onInput} />;
  if (format === "date") return <input {...given} type="date" value={text} onInput={onInput} />;
  return (
    <input {...given} inputMode={isAddress ? "url" : undefined} autocomplete="off" value={text} onInput={onInput} />
  );
}
