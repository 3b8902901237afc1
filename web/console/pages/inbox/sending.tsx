// Sending a reply, and the two things that stop one: a message that was not seen, and a placeholder that was not filled.

import { useAction } from "../../lib/action.ts";
import { api } from "../../lib/api.ts";
import { useDesk } from "../../lib/desk.ts";
import { explainWith } from "../../lib/explain.ts";
import { Complaint, Warning } from "../../parts/states.tsx";
import { t } from "../../words/index.ts";
import { type BoxProps, without } from "./box.ts";
import { hasReply, sendOnce } from "./draft.ts";
import { authorOf, lastMessageId } from "./transcript.ts";

const PLACEHOLDER = /\{(?:customer|order|agent|shop)\.\w+\}/g;
const words = t.teamwork.unseen;

export function useSending({ conversation: { id }, draft, edit, field, onTyping }: BoxProps) {
  const action = useAction(explainWith({ unseen_message: words.problem }));
  const unfilled = [...new Set(draft.text.match(PLACEHOLDER))];
  const isHeld = unfilled.length > 0 || draft.files.some(({ uploaded }) => !uploaded);

  function send() {
    if (isHeld || !hasReply(draft)) return;
    // The next words belong in the box, where they are no shortcuts.
    if (matchMedia("(hover: hover)").matches) field.current?.focus();
    const reply = { text: draft.text.trim(), attachments: draft.files.flatMap(({ uploaded }) => uploaded?.id ?? []) };
    action.run(async () => {
      edit(() => ({ refusals: [] }));
      await sendOnce(draft, edit, JSON.stringify(reply), (key) =>
        api("POST", `/conversations/${id}/messages`, { ...reply, seen: draft.seen }, key),
      );
      edit(({ text, files }) => ({
        text: without(draft.text, text),
        files: files.filter((file) => !draft.files.some(({ key }) => key === file.key)),
      }));
      onTyping("viewing");
    });
  }
  return { send, isHeld, unfilled, busy: action.busy, failure: action.failure };
}

export function SendingNotices(props: BoxProps & { sending: ReturnType<typeof useSending> }) {
  const { conversation, draft, edit, field, sending } = props;
  const { session } = useDesk();
  const newer = hasReply(draft) ? conversation.messages.filter(({ id }) => id > draft.seen) : [];
  const unseen = newer.filter(({ by, name }) => by !== "staff" || name !== session.name);
  const latest = unseen.at(-1);
  // The message itself says it better, and follows at once.
  const isStopped = sending.failure === words.problem;

  function markRead() {
    edit(() => ({ seen: lastMessageId(conversation) }));
    field.current?.focus();
  }

  return (
    <>
      {latest && (
        <div class={`notice arrival ${isStopped ? "bad" : "warn"}`} role="alert">
          <div>
            <strong>
              {isStopped && words.stopped} {words.arrived(unseen.length)}
            </strong>
            <p dir="auto">
              {authorOf(latest, conversation)} · {latest.text || t.files.title}
            </p>
          </div>
          <button type="button" class="button end" onClick={markRead}>
            {words.read}
          </button>
        </div>
      )}
      {!isStopped && <Complaint text={sending.failure} />}
      {sending.unfilled.length > 0 && <Warning text={t.teamwork.saved.unfilled(sending.unfilled.join(", "))} />}
    </>
  );
}
