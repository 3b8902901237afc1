import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { fill } from "../language.ts";
import { isBusy, type Props, timeText } from "./common.ts";
import { FieldForm, SignIn } from "./forms.tsx";
import { Icon } from "./icon.tsx";

const MAX_MESSAGE_CHARS = 8_000;
const OPENING = {
  weekday: "short",
  day: "numeric",
  month: "short",
  hour: "numeric",
  minute: "2-digit",
  timeZoneName: "short",
} as const;

export function Footer({ chat, t }: Props) {
  const { settings, view, trouble, signIn } = chat.state;
  const [draft, setDraft] = useState("");
  const input = useRef<HTMLTextAreaElement>(null);
  const isWithHuman = view?.state === "with_human";
  const isGuest = !view?.customer_id;
  const canSend = draft.trim() !== "" && !isBusy(chat.state);

  useLayoutEffect(() => {
    const field = input.current;
    if (!field) return;
    field.style.height = "";
    if (draft) field.style.height = `${field.scrollHeight}px`;
  }, [draft]);

  async function submit(event: Event): Promise<void> {
    event.preventDefault();
    if (!canSend) return;
    setDraft("");
    if (!(await chat.send({ label: draft.trim() }))) setDraft((typedSince) => typedSince || draft);
  }

  function endSignIn(): void {
    chat.showSignIn(undefined);
    requestAnimationFrame(() => input.current?.focus());
  }

  function waitingFor(): string | undefined {
    if (!isWithHuman && view?.state !== "awaiting_approval") return undefined;
    if (view?.staff_back_at) return fill(t.staffBack, "when", timeText(view.staff_back_at, t, OPENING));
    if (!isWithHuman) return t.awaitingApproval;
    return view?.messages.findLast(({ by }) => by !== "user")?.by === "staff" ? undefined : t.awaitingStaff;
  }
  const waiting = waitingFor();

  return (
    <footer>
      <div role="status">
        {trouble && <p class="note trouble">{t.problems[trouble]}</p>}
        {waiting && !trouble && (
          <p class="note">
            <Icon name="clock" />
            <span>
              {waiting}
              {view?.reachable_by_email && `. ${t.alsoByEmail}`}
            </span>
          </p>
        )}
      </div>
      {signIn && <SignIn chat={chat} t={t} onEnd={endSignIn} />}
      <div hidden={signIn !== undefined}>
        {isWithHuman && waiting && isGuest && settings?.replies_by_email && !view.reachable_by_email && (
          <FieldForm t={t} kind="reply" onSubmit={(email) => chat.leaveAddress(email)} />
        )}
        <form class="composer" onSubmit={submit}>
          <textarea
            ref={input}
            rows={1}
            maxLength={MAX_MESSAGE_CHARS}
            aria-label={t.message}
            placeholder={t.placeholder}
            value={draft}
            onInput={({ currentTarget }) => setDraft(currentTarget.value)}
            onKeyDown={(event) => event.key === "Enter" && !event.shiftKey && !event.isComposing && submit(event)}
          />
          <button type="submit" aria-label={t.send} disabled={!canSend}>
            <Icon name="send" />
          </button>
        </form>
        <div class="links">
          {!isWithHuman && (
            <button
              type="button"
              disabled={isBusy(chat.state)}
              onClick={() => {
                input.current?.focus();
                void chat.send({ label: t.person, choice: { kind: "person" } });
              }}
            >
              <Icon name="person" />
              {t.person}
            </button>
          )}
          {!isGuest && (
            <span>
              <Icon name="lock" />
              {t.signedIn}
            </span>
          )}
          {isGuest && !chat.isIdentified && settings?.sign_in_by_email && (
            <button type="button" onClick={() => chat.showSignIn("email")}>
              <Icon name="lock" />
              {t.signIn}
            </button>
          )}
        </div>
      </div>
    </footer>
  );
}
