import { type ComponentChildren, Fragment } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { clock, date } from "../../lib/format.ts";
import { useIsVisible } from "../../lib/live.ts";
import type { Approval, Conversation, Message } from "../../lib/types.ts";
import { ApprovalCard } from "../../parts/approval.tsx";
import { Attachments } from "../../parts/attachments.tsx";
import { Icon } from "../../parts/icon.tsx";
import { t } from "../../words/index.ts";
import { TranslateMessage } from "./assist/translation.tsx";
import { channelNotes, Origin } from "./correspondence.tsx";
import { useFollowing } from "./following.ts";
import { OrderStatus, Passage } from "./lookups.tsx";
import { useNotes } from "./notes.tsx";
import { authorOf, lastMessageId } from "./transcript.ts";
import { Withdrawals } from "./withdrawals.tsx";

interface MessagesProps {
  conversation: Conversation;
  /** Gets the id of the last message, once that has been on the screen. */
  onShown(message: number): void;
  /** Shown after the last message. */
  children: ComponentChildren;
}

export function Messages({ conversation, onShown, children }: MessagesProps) {
  const { messages, tickets, approvals } = conversation;
  const staffNotes = useNotes(conversation.id);
  const notes = [...channelNotes(conversation), ...staffNotes].sort((a, b) => a.at.localeCompare(b.at));
  const { log, isAtEnd, onScroll } = useFollowing(`${messages.length} ${approvals.length} ${notes.length}`);
  const isVisible = useIsVisible();
  const last = lastMessageId(conversation);
  useLayoutEffect(() => {
    if (isAtEnd && isVisible) onShown(last);
  }, [last, isAtEnd, isVisible]);

  // An approval that waits stays in sight, at the end. One that is decided takes its place among the messages.
  const lastBefore = (time: string) => messages.findLastIndex(({ at }) => at <= time);
  const placeOf = ({ decided_at: decidedAt }: Approval) =>
    decidedAt === null ? messages.length : lastBefore(decidedAt);
  const cardsAt = (index: number) =>
    approvals.filter((it) => placeOf(it) === index).map((it) => <ApprovalCard key={it.id} approval={it} brief />);
  const notesAt = (index: number) =>
    notes.filter(({ at }) => Math.max(lastBefore(at), 0) === index).map(({ note }) => note);

  const ticket = tickets.findLast(({ status }) => status === "open");
  return (
    <>
      {ticket && (
        <p class="ticket">
          <strong>{ticket.id}</strong>
          <span title={ticket.reason}>{ticket.reason}</span>
        </p>
      )}
      <div
        ref={log}
        class="scrolling messages"
        role="log"
        aria-label={t.inbox.transcript}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
        tabIndex={0}
        onScroll={onScroll}
      >
        {messages.map((message, index) => {
          const before = messages[index - 1];
          const received = conversation.received.find((it) => it.message_id === message.id);
          return (
            <Fragment key={message.id}>
              {(!before || date(before.at) !== date(message.at)) && <p class="day">{date(message.at)}</p>}
              <Bubble message={message} conversation={conversation} />
              {received && <Origin message={received} />}
              {notesAt(index)}
              {cardsAt(index)}
            </Fragment>
          );
        })}
        {messages.length === 0 && notesAt(0)}
        <Withdrawals conversation={conversation.id} />
        {cardsAt(messages.length)}
        <div class="after-messages">{children}</div>
      </div>
    </>
  );
}

function Bubble({ message, conversation }: { message: Message; conversation: Conversation }) {
  const { by, kind, text, at, extra, attachments = [] } = message;
  const { orders = [], sources = [] } = extra ?? {};
  if (text === "" && orders.length + sources.length + attachments.length === 0) return null;
  return (
    <div class="message" data-by={by} data-kind={kind}>
      <small>
        {by === "model" && <Icon name="spark" />}
        {kind === "receipt" && <Icon name="check" />}
        {kind === "text" ? authorOf(message, conversation) : t.inbox.kinds[kind]} ·{" "}
        <time dateTime={at}>{clock(at)}</time>
      </small>
      {text !== "" && (
        <p class="said" dir="auto">
          {text}
        </p>
      )}
      <TranslateMessage text={text} from={conversation.language} />
      <Attachments conversation={conversation.id} files={attachments} />
      {orders.map((it) => (
        <OrderStatus key={it.order_id} order={it} />
      ))}
      {sources.map((it, index) => (
        <Passage key={it.text} source={it} isQuoted={it.text === text} isBest={index === 0} />
      ))}
    </div>
  );
}
