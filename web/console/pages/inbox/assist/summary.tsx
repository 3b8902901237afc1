import { useEffect, useState } from "preact/hooks";
import type { Answer } from "../../../../api-types.ts";
import { useAction } from "../../../lib/action.ts";
import { api } from "../../../lib/api.ts";
import { useDesk } from "../../../lib/desk.ts";
import type { Conversation } from "../../../lib/types.ts";
import { Icon } from "../../../parts/icon.tsx";
import { Complaint } from "../../../parts/states.tsx";
import { language, t } from "../../../words/index.ts";
import { Aid, AidText } from "./aid.tsx";

/** A conversation with fewer messages from the customer is read sooner than its summary would come. */
const WORTH_A_SUMMARY = 3;

export function Summary({ conversation: { id, status, messages } }: { conversation: Conversation }) {
  const usesModel = useDesk().overview.uses_model;
  const [text, setText] = useState<string>();
  const action = useAction();
  const isWorthIt = usesModel && messages.filter(({ by }) => by === "user").length >= WORTH_A_SUMMARY;
  const awaitsStaff = status === "open" && !messages.some(({ by }) => by === "staff");
  const summarize = () =>
    action.run(async () => {
      const path = `/conversations/${id}/summary`;
      setText(
        (await api<Answer<"POST /v1/admin/conversations/{id}/summary">>("POST", path, { locale: language })).text,
      );
    });
  // Only as the conversation opens: a summary that appeared later would move what the agent is reading.
  useEffect(() => void (isWorthIt && awaitsStaff && summarize()), [id]);

  if (!isWorthIt) return null;
  return (
    <div class="summary">
      {text === undefined ? (
        <button type="button" class="button quiet" aria-busy={action.busy} onClick={summarize}>
          <Icon name="spark" />
          {t.assist.summarize}
        </button>
      ) : (
        <Aid title={t.assist.summary}>
          <AidText text={text} />
        </Aid>
      )}
      <Complaint text={action.failure} />
    </div>
  );
}
