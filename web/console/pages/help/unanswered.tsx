// The questions that the help pages could not answer.
import { useState } from "preact/hooks";
import type { Schemas } from "../../../api-types.ts";
import { useAction } from "../../lib/action.ts";
import { api } from "../../lib/api.ts";
import { useLoad } from "../../lib/data.ts";
import { useDesk } from "../../lib/desk.ts";
import { href } from "../../lib/route.ts";
import { Icon } from "../../parts/icon.tsx";
import { Ago, Card, Chip } from "../../parts/layout.tsx";
import { Complaint, When } from "../../parts/states.tsx";
import { t } from "../../words/index.ts";
import "../../styles/help.css";
import { startPage } from "./draft.ts";
import type { Group } from "./types.ts";

const SHOWN_AT_FIRST = 5;
const MAX_TITLE_CHARS = 200;

const words = t.help.unanswered;

export function Unanswered() {
  const loaded = useLoad<Schemas["UnansweredQuestions"]>("/help/questions", { live: false });
  const [isUnfolded, unfold] = useState(false);
  return (
    <Card title={words.title} lead={words.lead}>
      <When loaded={loaded}>
        {({ groups, more, grouped_by, is_partial }) => {
          if (groups.length === 0) return <p>{words.none}</p>;
          const shown = isUnfolded ? groups : groups.slice(0, SHOWN_AT_FIRST);
          const notes = [
            more > 0 && words.more(more),
            is_partial && words.partial,
            grouped_by === "words" && words.byWords,
          ];
          return (
            <>
              <ol class="help-list">
                {shown.map((group) => (
                  <GroupRow key={group.question_ids[0]} group={group} />
                ))}
              </ol>
              {shown.length < groups.length && (
                <button type="button" class="button more" onClick={() => unfold(true)}>
                  {t.common.more}
                </button>
              )}
              {notes.some(Boolean) && <small>{notes.filter(Boolean).join(" ")}</small>}
            </>
          );
        }}
      </When>
    </Card>
  );
}

/** A group that is dismissed keeps its place until the next visit, so that it can be put back. */
function GroupRow({ group: { question, conversations, last_asked_at, examples, question_ids } }: { group: Group }) {
  const { isAdmin } = useDesk();
  const [isDismissed, setDismissed] = useState(false);
  const action = useAction();
  const flip = async () => {
    await api("PUT", "/help/questions/dismissed", { question_ids, dismissed: !isDismissed });
    setDismissed(!isDismissed);
  };
  const write = () =>
    startPage({ title: question.slice(0, MAX_TITLE_CHARS).replace(/\p{Cs}$/u, "") }, [
      ...new Set(examples.map((it) => it.text)),
    ]);

  return (
    <li class="help-group">
      <div>
        {isDismissed ? <s class="muted">{question}</s> : <strong>{question}</strong>}
        <details>
          <summary>
            {words.conversations(conversations)} · <Ago time={last_asked_at} />
          </summary>
          <ul class="help-quote">
            {examples.map(({ text, conversation_id: id, asked_at, was_quoted }) => (
              <li key={`${id} ${text}`}>
                <a href={href("inbox", "all", id)}>{text}</a>{" "}
                <small>
                  <Ago time={asked_at} />
                </small>{" "}
                {was_quoted && <Chip>{words.wasQuoted}</Chip>}
              </li>
            ))}
          </ul>
        </details>
        <Complaint text={action.failure} />
      </div>
      {isAdmin && (
        <div class="actions">
          <button type="button" class="button quiet" aria-busy={action.busy} onClick={() => action.run(flip)}>
            {isDismissed ? words.undo : words.dismiss}
          </button>
          <button type="button" class="button" onClick={write}>
            <Icon name="pencil" />
            {words.write}
          </button>
        </div>
      )}
    </li>
  );
}
