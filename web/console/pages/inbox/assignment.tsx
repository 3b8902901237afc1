// Who has a conversation. Nobody takes it from a colleague without knowing.

import { useState } from "preact/hooks";
import type { Answer } from "../../../api-types.ts";
import { api, isProblem } from "../../lib/api.ts";
import { useLoad } from "../../lib/data.ts";
import { useDesk } from "../../lib/desk.ts";
import { explainWith } from "../../lib/explain.ts";
import type { Conversation } from "../../lib/types.ts";
import { Dialog } from "../../parts/dialog.tsx";
import { toast } from "../../parts/toasts.tsx";
import { t } from "../../words/index.ts";
import { contains } from "./options.tsx";
import { Picker } from "./picker.tsx";

const words = t.teamwork.assignment;

export const useColleagues = () => useLoad<Answer<"GET /v1/admin/colleagues">>("/colleagues", { live: false });

function assign(conversation: string, to: string | null, from: string | null): Promise<unknown> {
  return api("PUT", `/conversations/${conversation}/assignee`, { assignee_id: to, from });
}

const describe = explainWith({ conflict: words.changed });

/** The two ways to make a conversation one's own. If a colleague turns out to have it, `question` asks what to do. */
export function useClaim(id: string) {
  const { session } = useDesk();
  const [holder, setHolder] = useState<Conversation["assignee"]>(null);
  const sayItIsMine = () => toast(t.inbox.moves["take-over"].done);
  const settle = ({ assignee }: Conversation) => (assignee?.id === session.id ? sayItIsMine() : setHolder(assignee));

  async function assignToMe() {
    try {
      await assign(id, session.id, null);
      sayItIsMine();
    } catch (error) {
      if (!isProblem(error, "conflict")) throw error;
      settle(await api<Conversation>("GET", `/conversations/${id}`));
    }
  }

  const question = holder && (
    <Dialog
      title={words.held(holder.name)}
      verb={words.takeAnyway}
      act={() => assign(id, session.id, holder.id).then(sayItIsMine)}
      describe={describe}
      onClose={() => setHolder(null)}
    >
      <p>{words.heldText(holder.name)}</p>
    </Dialog>
  );
  const takeOver = () => api<Conversation>("POST", `/conversations/${id}/take-over`).then(settle);
  return { takeOver, assignToMe, question };
}

export function AssigneePicker({ conversation, onClose }: { conversation: Conversation; onClose(): void }) {
  const { session } = useDesk();
  // The dialog hides a change that comes while it is open.
  const [from] = useState(conversation.assignee?.id ?? null);
  const option = (id: string | null, label: string) => ({ label, pick: () => assign(conversation.id, id, from) });
  return (
    <Picker
      title={words.title}
      find={words.find}
      loaded={useColleagues()}
      optionsOf={({ items }, typed) =>
        [
          option(session.id, words.me(session.name)),
          ...items.filter(({ id }) => id !== session.id).map(({ id, name }) => option(id, name)),
          option(null, words.nobody),
        ].filter(({ label }) => contains(label, typed))
      }
      describe={describe}
      onClose={onClose}
    />
  );
}
