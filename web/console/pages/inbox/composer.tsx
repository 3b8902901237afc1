import { useState } from "preact/hooks";
import { useAction } from "../../lib/action.ts";
import { api } from "../../lib/api.ts";
import { useDesk } from "../../lib/desk.ts";
import { nameOf } from "../../lib/format.ts";
import { newKey } from "../../lib/keys.ts";
import type { Conversation } from "../../lib/types.ts";
import { submitted } from "../../parts/form.tsx";
import { Icon } from "../../parts/icon.tsx";
import { Complaint } from "../../parts/states.tsx";
import { t } from "../../words/index.ts";

const MAX_CHARS = 8000;

interface Draft {
  text: string;
  /** The last try, until the server answers it. The same text goes again under the same key, and so arrives once. */
  unanswered?: { text: string; key: string };
}

/** A draft survives a look at the trace or at another conversation, and a session that ends in mid-sentence. */
const drafts = new Map<string, Draft>();

export function Composer({ conversation }: { conversation: Conversation }) {
  const { id, customer, staff, with_human: withHuman } = conversation;
  const { session } = useDesk();
  const place = `${session.id} ${id}`;
  const [draft, setDraft] = useState(drafts.get(place) ?? { text: "" });
  const action = useAction();

  function keep(next: Draft) {
    drafts.set(place, next);
    setDraft(next);
  }
  function send() {
    const text = draft.text.trim();
    if (text === "") return;
    action.run(async () => {
      const key = draft.unanswered?.text === text ? draft.unanswered.key : newKey();
      keep({ ...draft, unanswered: { text, key } });
      await api("POST", `/conversations/${id}/messages`, { text }, key);
      // Whatever was typed while it was being sent stays.
      keep({ text: (drafts.get(place)?.text ?? "").replace(draft.text, "").trimStart() });
    });
  }

  const colleague = withHuman && staff !== session.name ? staff : null;
  const hint = colleague ? t.inbox.colleague(colleague) : withHuman ? t.inbox.shortcut : t.inbox.takesOver;
  const label = t.inbox.replyTo(nameOf(customer));
  return (
    <form class="composer" onSubmit={submitted(send)}>
      <Complaint text={action.failure} />
      <div>
        <textarea
          aria-label={label}
          placeholder={label}
          rows={2}
          maxLength={MAX_CHARS}
          value={draft.text}
          onInput={(event) => keep({ ...draft, text: event.currentTarget.value })}
          onKeyDown={(event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && send()}
        />
        <div class="row">
          <small class={hint === t.inbox.shortcut ? "for-keyboards" : undefined}>{hint}</small>
          <button type="submit" class="button primary end" aria-busy={action.busy}>
            <Icon name="send" />
            {t.inbox.send}
          </button>
        </div>
      </div>
    </form>
  );
}
