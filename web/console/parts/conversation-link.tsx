import { useDesk } from "../lib/desk.ts";
import { correspondentOf, dateTime, nameOf } from "../lib/format.ts";
import { usePresent } from "../lib/live.ts";
import type { Summary } from "../lib/types.ts";
import { t } from "../words/index.ts";
import { Avatar } from "./avatar.tsx";
import { ChannelChip } from "./channel.tsx";
import { Icon } from "./icon.tsx";
import { Ago, Chip } from "./layout.tsx";
import { RunLine, RunStanding } from "./order/run.tsx";

export function ConversationLink({ of, href, current }: { of: Summary; href: string; current?: boolean }) {
  const { customer, status, reason, preview, action, waiting_since: waitingSince } = of;
  return (
    <a class="entry" href={href} aria-current={current ? "true" : undefined}>
      <Avatar name={customer && nameOf(customer)} />
      <div>
        <div class="row">
          <strong class="clipped">{correspondentOf(of)}</strong>
          <small class="end">
            <Ago time={waitingSince ?? of.updated_at} />
          </small>
        </div>
        {status === "open" && reason && <p class="clipped reason">{reason}</p>}
        {action ? <RunLine run={action} staff={of.staff} /> : <p class="clipped">{preview}</p>}
        <Marks of={of} />
      </div>
    </a>
  );
}

function Marks({ of }: { of: Summary }) {
  const { session, overview } = useDesk();
  const isMentioned = overview.unread_mentions.some((it) => it.conversation_id === of.id);
  const viewers = usePresent(of.id).flatMap(({ colleague }) => (colleague.id === session.id ? [] : colleague.name));
  return (
    <div class="marks">
      {of.is_urgent && (
        <Chip tone="bad">
          <Icon name="flag" />
          {t.teamwork.urgent}
        </Chip>
      )}
      {isMentioned && <Chip tone="good">{t.teamwork.notes.mentionsYou}</Chip>}
      <Standing of={of} />
      <ChannelChip channel={of.channel} />
      {of.tags.map((tag) => (
        <Chip key={tag}>
          <Icon name="tag" />
          {tag}
        </Chip>
      ))}
      {viewers.length > 0 && (
        <Chip>
          <Icon name="eye" />
          <span class="unseen">{t.teamwork.presence.label} </span>
          {viewers.join(", ")}
        </Chip>
      )}
    </div>
  );
}

export function isSnoozed({ snoozed_until: until }: Summary): boolean {
  return until !== null && Date.parse(until) > Date.now();
}

/** Whose move it is, or what has become of an action that staff started. */
export function Standing({ of }: { of: Summary }) {
  const { status, staff, action, snoozed_until: until } = of;
  const { standings } = t.inbox;
  const assignee = of.assignee?.name ?? null;
  if (action) return <RunStanding run={action} />;
  if (until && isSnoozed(of)) return <Chip>{standings.snoozed(dateTime(until))}</Chip>;
  if (of.waiting_since) return <Chip tone="warn">{standings.waiting(assignee)}</Chip>;
  if (until) return <Chip tone="warn">{standings.woken}</Chip>;
  if (of.with_human) return <Chip tone="info">{standings.withStaff(assignee)}</Chip>;
  if (status === "open") return <Chip tone="info">{standings.handedBack}</Chip>;
  if (status === "resolved") return <Chip tone="good">{standings.resolved(staff ?? "")}</Chip>;
  return <Chip>{status === "assistant" ? standings.assistant : standings.silent}</Chip>;
}
