// A page's other versions: the earlier ones, and one that a colleague has saved meanwhile.

import { useState } from "preact/hooks";
import { dateTime } from "../../lib/format.ts";
import { Dialog } from "../../parts/dialog.tsx";
import { Facts } from "../../parts/facts.tsx";
import { Card, Chip } from "../../parts/layout.tsx";
import { t } from "../../words/index.ts";
import { languageName } from "../../words/names.ts";
import type { Content, Version } from "./types.ts";

const words = t.help.history;

interface HistoryProps {
  versions: Version[];
  hasDraft: boolean;
  restore(content: Content): Promise<void>;
  describe(error: unknown): string;
}

export function History({ versions, hasDraft, restore, describe }: HistoryProps) {
  const [chosen, choose] = useState<Content>();
  return (
    <Card title={words.title}>
      <ol class="help-list">
        {versions.map(({ version, author, saved_at, content }, at) => (
          <li key={version}>
            {content ? (
              <details>
                <summary>
                  {words.saved(version, author, dateTime(saved_at))}{" "}
                  {at === 0 && <Chip tone="good">{t.help.inUse}</Chip>}
                </summary>
                <Shown content={content} />
                {at > 0 && (
                  <button type="button" class="button" onClick={() => choose(content)}>
                    {words.restore}
                  </button>
                )}
              </details>
            ) : (
              <p class="muted">{words.deleted(author, dateTime(saved_at))}</p>
            )}
          </li>
        ))}
      </ol>
      {chosen && (
        <Dialog
          title={words.ask}
          verb={words.verb}
          act={() => restore(chosen)}
          describe={describe}
          onClose={() => choose(undefined)}
        >
          <p>{words.text}</p>
          {hasDraft && <p>{t.help.editor.discard.text}</p>}
        </Dialog>
      )}
    </Card>
  );
}

export function Conflict({
  theirs: { author, saved_at, content },
  onOverrule,
}: {
  theirs: Version;
  onOverrule(): void;
}) {
  const { conflict } = t.help;
  return (
    <div class="help-conflict">
      <p role="alert">{conflict[content ? "saved" : "deleted"](author, dateTime(saved_at))}</p>
      {content && <Shown content={content} />}
      <button type="button" class="button" onClick={onOverrule}>
        {conflict.overrule}
      </button>
    </div>
  );
}

function Shown({ content: { title, text, keywords, url, language } }: { content: Content }) {
  const { fields } = t.help;
  const facts = [
    [fields.keywords, keywords],
    [fields.url, url],
    [fields.language, language && languageName(language)],
  ];
  return (
    <div class="help-quote">
      <strong>{title}</strong>
      <p class="said">{text}</p>
      <Facts facts={facts} />
    </div>
  );
}
