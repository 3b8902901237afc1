import { useState } from "preact/hooks";
import { useAction } from "../../lib/action.ts";
import { api, isProblem } from "../../lib/api.ts";
import { useDesk } from "../../lib/desk.ts";
import { explainWith } from "../../lib/explain.ts";
import type { Conversation } from "../../lib/types.ts";
import { Dialog } from "../../parts/dialog.tsx";
import { Icon } from "../../parts/icon.tsx";
import { Complaint } from "../../parts/states.tsx";
import { toast } from "../../parts/toasts.tsx";
import { t } from "../../words/index.ts";
import { useClaim } from "./assignment.tsx";
import { useShortcuts } from "./shortcuts.tsx";
import { isUnanswered, lastMessageId } from "./transcript.ts";

export function Moves({ conversation }: { conversation: Conversation }) {
  const { id, status, assignee, with_human: withHuman } = conversation;
  const { session } = useDesk();
  const action = useAction();
  const claim = useClaim(id);
  const resolving = useResolving(conversation);
  const isOpen = status === "open";
  useShortcuts({ resolve: isOpen && (() => action.run(resolving.resolve)) });

  const handBack = () =>
    api("POST", `/conversations/${id}/hand-back`).then(() => toast(t.inbox.moves["hand-back"].done));
  // Or a colleague who was a moment quicker would turn the button into Hand back, under the pointer.
  const isColleagues = assignee !== null && assignee.id !== session.id;
  const button = (move: keyof typeof t.inbox.moves, style: string, make: () => Promise<unknown>) => (
    // The second half of a double click would undo the first.
    <button
      type="button"
      class={style}
      aria-busy={action.busy}
      onClick={({ detail }) => detail < 2 && action.run(make)}
    >
      {move === "resolve" && <Icon name="check" />}
      {t.inbox.moves[move].verb}
    </button>
  );
  return (
    <>
      <div class="actions">
        {withHuman && !isColleagues
          ? button("hand-back", "button", handBack)
          : button("take-over", "button", claim.takeOver)}
        {isOpen && button("resolve", "button primary", resolving.resolve)}
      </div>
      <Complaint text={action.failure} />
      {claim.question}
      {resolving.question}
    </>
  );
}

/** Asks first if the customer has had no answer, also to a message that has not reached this screen yet. */
function useResolving(conversation: Conversation) {
  const path = `/conversations/${conversation.id}`;
  const words = t.teamwork.unanswered;
  /** As it was when the question was put, so that the answer covers only what the question showed. */
  const [asked, ask] = useState<Conversation>();

  async function resolveAsOf(read: Conversation) {
    try {
      await api("POST", `${path}/resolve?seen=${lastMessageId(read)}`);
      toast(t.inbox.moves.resolve.done);
    } catch (error) {
      if (!isProblem(error, "unseen_message")) throw error;
      ask(await api<Conversation>("GET", path));
      // A question that is open already must stay so.
      if (asked) throw error;
    }
  }

  const lastWords = asked?.messages.findLast(({ by }) => by === "user")?.text;
  const question = asked && (
    <Dialog
      title={words.ask}
      verb={words.verb}
      act={() => resolveAsOf(asked)}
      describe={explainWith({ unseen_message: words.again })}
      onClose={() => ask(undefined)}
    >
      <p>{words.text}</p>
      {lastWords && (
        <blockquote class="said" dir="auto">
          {lastWords}
        </blockquote>
      )}
    </Dialog>
  );
  return {
    question,
    resolve: async () => (isUnanswered(conversation) ? ask(conversation) : resolveAsOf(conversation)),
  };
}
