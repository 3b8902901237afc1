// The customer's other conversations.
import type { OtherConversation } from "../state.ts";
import { isBusy } from "../state.ts";
import { type Props, timeText } from "./common.ts";
import { Icon } from "./icon.tsx";

interface OthersProps extends Props {
  conversations: OtherConversation[];
  onChoose(): void;
}

export function Others({ chat, t, conversations, onChoose }: OthersProps) {
  return (
    <ul class="rows others" aria-label={t.history.title}>
      {conversations.map(({ id, title, updated_at: updatedAt, with_staff: isWithStaff, isUnread }) => (
        <li key={id}>
          <button
            type="button"
            disabled={isBusy(chat.state)}
            onClick={() => {
              onChoose();
              void chat.history.show(id);
            }}
          >
            <span class="title">
              <span>{title || t.conversation}</span>{" "}
              <small>{timeText(updatedAt, t, { dateStyle: "medium", timeStyle: "short" })}</small>
            </span>{" "}
            {isUnread && <span class="status unread">{t.history.unread}</span>}
            {isWithStaff && !isUnread && <span class="status">{t.standing.human}</span>}
            <Icon name="next" />
          </button>
        </li>
      ))}
    </ul>
  );
}
