// What the customer waits for from staff, and what they can do meanwhile.
import { useState } from "preact/hooks";
import type { View } from "../api.ts";
import { fill, type Phrases } from "../language.ts";
import { isBusy } from "../state.ts";
import { type Props, timeText } from "./common.ts";
import { FieldForm } from "./forms.tsx";
import { Icon } from "./icon.tsx";

const OPENING = {
  weekday: "short",
  day: "numeric",
  month: "short",
  hour: "numeric",
  minute: "2-digit",
  timeZoneName: "short",
} as const;

export function WaitingNote({ view, t }: { view: View; t: Phrases }) {
  const waiting = waitingFor(view, t);
  if (!waiting) return null;
  return (
    <p class="note">
      <Icon name="clock" />
      <span>
        {waiting}
        {view.reachable_by_email && `. ${t.alsoByEmail}`}
      </span>
    </p>
  );
}

export function Meanwhile({ chat, t, view, onResume }: Props & { view: View; onResume(): void }) {
  const { settings } = chat.state;
  const isUnreachableGuest = !view.customer_id && !view.reachable_by_email;
  const asksAddress = isUnreachableGuest && settings?.replies_by_email && waitingFor(view, t) !== undefined;
  const [wantsForm, setWantsForm] = useState(false);
  // While the assistant answers, the form would leave little room for its answers.
  const isUnfolded = wantsForm || view.state === "with_human";
  return (
    <>
      {asksAddress && isUnfolded && (
        <FieldForm t={t} kind="reply" takesFocus={wantsForm} onSubmit={(email) => chat.leaveAddress(email)} />
      )}
      {asksAddress && !isUnfolded && (
        <div class="links reply-later">
          <button type="button" onClick={() => setWantsForm(true)}>
            {t.forms.reply.label}
          </button>
        </div>
      )}
      {view.can_resume && (
        <button
          type="button"
          class="secondary resume"
          disabled={isBusy(chat.state)}
          onClick={() => {
            onResume();
            void chat.resume();
          }}
        >
          {t.resume[settings?.mode ?? "guided"]}
        </button>
      )}
    </>
  );
}

function waitingFor(
  { state, open_ticket: ticket, staff_back_at: backAt, messages }: View,
  t: Phrases,
): string | undefined {
  const staffBack = backAt ? fill(t.staffBack, "when", timeText(backAt, t, OPENING)) : undefined;
  if (state === "awaiting_approval") return staffBack ?? t.awaitingApproval;
  if (state === "with_human") {
    const hasAnswer = messages.findLast(({ by }) => by !== "user")?.by === "staff";
    return staffBack ?? (hasAnswer ? undefined : t.awaitingStaff);
  }
  return ticket ? [fill(t.ticketWaits, "ticket", ticket), staffBack].filter(Boolean).join(". ") : undefined;
}
