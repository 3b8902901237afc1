import { useState } from "preact/hooks";
import type { Schemas } from "../../../api-types.ts";
import { useAction } from "../../lib/action.ts";
import { api, withQuery } from "../../lib/api.ts";
import { number } from "../../lib/format.ts";
import { go } from "../../lib/route.ts";
import { FileDrop } from "../../parts/file-drop.tsx";
import { Select, submitted } from "../../parts/form.tsx";
import { Icon } from "../../parts/icon.tsx";
import { Card } from "../../parts/layout.tsx";
import { Complaint } from "../../parts/states.tsx";
import { t } from "../../words/index.ts";
import { explainRefusal, type Rehearsal } from "./common.tsx";

const FILE_RULES = { maxMb: 50, tooLarge: t.rehearsal.refusals.too_large, oneAtATime: t.rehearsal.prepare.oneAtATime };
const LIMITS = [20, 100, 300, 1000];

type Columns = Schemas["RehearsalColumnQuestion"]["choose_from"];

/** Takes a file or the desk's own conversations, and opens the rehearsal that is made of them. */
export function Prepare() {
  const words = t.rehearsal.prepare;
  const [limit, setLimit] = useState("100");
  const [question, setQuestion] = useState<{ file: File; columns: Columns }>();
  const action = useAction(explainRefusal);

  const send = (file: File, column?: string) =>
    action.run(async () => {
      const path = withQuery("/rehearsals/files", { name: file.name, limit, column });
      const answer = await api<Rehearsal | Schemas["RehearsalColumnQuestion"]>("POST", path, file);
      if ("choose_from" in answer) setQuestion({ file, columns: answer.choose_from });
      else go("rehearsal", answer.id);
    });
  const takeRecent = () =>
    action.run(async () => go("rehearsal", (await api<Rehearsal>("POST", "/rehearsals", { limit: Number(limit) })).id));

  return (
    <Card title={words.title} lead={words.lead}>
      {question ? (
        <ColumnQuestion
          {...question}
          busy={action.busy}
          onPick={(column) => send(question.file, column)}
          onCancel={() => setQuestion(undefined)}
        />
      ) : (
        <>
          <div class="fields">
            <Select
              label={words.limit}
              value={limit}
              options={Object.fromEntries(LIMITS.map((count) => [count, words.latest(number(count))]))}
              onPick={setLimit}
            />
          </div>
          <FileDrop
            class="rehearsal-drop"
            title={action.busy ? words.reading : words.drop}
            formats={words.formats(FILE_RULES.maxMb)}
            rules={FILE_RULES}
            busy={action.busy}
            onFile={send}
          />
          <div class="row wrapped">
            <span class="muted">{words.noFile}</span>
            <button type="button" class="button" aria-busy={action.busy} onClick={takeRecent}>
              <Icon name="inbox" />
              {words.recent}
            </button>
          </div>
        </>
      )}
      <Complaint text={action.failure} />
    </Card>
  );
}

interface QuestionProps {
  file: File;
  columns: Columns;
  busy: boolean;
  onPick(column: string | undefined): void;
  onCancel(): void;
}

function ColumnQuestion({ file, columns, busy, onPick, onCancel }: QuestionProps) {
  const words = t.rehearsal.prepare;
  return (
    <form class="stack" onSubmit={submitted(({ column }) => onPick(column))}>
      <fieldset class="rehearsal-columns">
        <legend>{words.whichColumn(file.name)}</legend>
        {columns.map(({ column, title, sample }) => (
          <label key={column}>
            <input type="radio" name="column" value={column} required />
            <strong>{title || words.column(column)}</strong>
            <span class="muted clipped">{sample}</span>
          </label>
        ))}
      </fieldset>
      <div class="actions">
        <button type="button" class="button" onClick={onCancel}>
          {t.common.cancel}
        </button>
        <button type="submit" class="button primary" aria-busy={busy}>
          {words.useColumn}
        </button>
      </div>
    </form>
  );
}
