import { useId } from "preact/hooks";
import { useLoad } from "../../lib/data.ts";
import { number } from "../../lib/format.ts";
import { Field, Select } from "../../parts/form.tsx";
import { Icon } from "../../parts/icon.tsx";
import { Warning } from "../../parts/states.tsx";
import { t } from "../../words/index.ts";
import { languageName } from "../../words/names.ts";
import type { Content, Library } from "./types.ts";

/** The server's limit. It is not the field's `maxLength`, which would silently cut what is pasted. */
const MAX_TEXT_CHARS = 50_000;

const words = t.help.fields;

interface FieldsProps {
  content: Content;
  /** What customers asked, if the page was started from that. */
  questions: string[];
  readOnly: boolean;
  onEdit(change: Partial<Content>): void;
}

export function PageFields({ content, questions, readOnly, onEdit }: FieldsProps) {
  const library = useLoad<Library>("/help/pages", { live: false }).data;
  const hintId = useId();
  const codes = library?.languages ?? (content.language ? [content.language] : []);
  const languages = { "": words.anyLanguage, ...Object.fromEntries(codes.map((code) => [code, languageName(code)])) };
  const excess = content.text.length - MAX_TEXT_CHARS;

  return (
    <>
      {content.replaces && (
        <p class="notice info">
          <Icon name="file" />
          {words.replaces(content.replaces)}
        </p>
      )}
      {questions.length > 0 && (
        <div class="help-quote">
          <small>{words.asked}</small>
          {questions.map((question) => (
            <p key={question}>{question}</p>
          ))}
        </div>
      )}
      <Field
        label={words.title}
        value={content.title}
        maxLength={200}
        pattern=".*\S.*"
        readOnly={readOnly}
        onInput={(event) => onEdit({ title: event.currentTarget.value })}
      />
      <div>
        <label class="field">
          <span>{words.text}</span>
          <textarea
            required
            rows={12}
            value={content.text}
            readOnly={readOnly}
            aria-describedby={hintId}
            onInput={(event) => onEdit({ text: event.currentTarget.value })}
          />
        </label>
        <small id={hintId}>{words.hint}</small>
      </div>
      <Warning text={excess > 0 ? words.tooLong(number(MAX_TEXT_CHARS), number(excess)) : undefined} />
      <div class="fields help-details">
        <Field
          label={words.keywords}
          placeholder={words.keywordsExample}
          required={false}
          value={content.keywords}
          maxLength={500}
          readOnly={readOnly}
          onInput={(event) => onEdit({ keywords: event.currentTarget.value })}
        />
        <Field
          label={words.url}
          type="url"
          placeholder="https://"
          pattern="https?://.+"
          required={false}
          value={content.url ?? ""}
          maxLength={2000}
          readOnly={readOnly}
          onInput={(event) => onEdit({ url: event.currentTarget.value || null })}
        />
        <Select
          label={words.language}
          options={languages}
          value={content.language ?? ""}
          onPick={(code) => onEdit({ language: code || null })}
        />
      </div>
    </>
  );
}
