// Addresses and codes have forms of their own, so that they never pass through the conversation.
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Problem } from "../api.ts";
import type { Phrases } from "../language.ts";
import type { Props } from "./common.ts";

const EMAIL = { type: "email", autocomplete: "email", maxLength: 254 } as const;
const CODE = { type: "text", autocomplete: "one-time-code", inputMode: "numeric", maxLength: 12 } as const;

export function SignIn({ chat, t, onEnd }: Props & { onEnd(): void }) {
  const isSent = chat.state.signIn === "code";
  const onSubmit = (value: string) =>
    isSent ? chat.signIn(value.replace(/\s/g, "")).then(onEnd) : chat.askCode(value);

  return (
    <FieldForm key={isSent} t={t} kind={isSent ? "code" : "email"} onSubmit={onSubmit}>
      <div class="links">
        <button type="button" onClick={onEnd}>
          {t.cancel}
        </button>
        {isSent && (
          <button type="button" onClick={() => chat.showSignIn("email")}>
            {t.anotherCode}
          </button>
        )}
      </div>
    </FieldForm>
  );
}

interface FieldFormProps {
  t: Phrases;
  kind: keyof Phrases["forms"];
  /** False for a form that nobody asked for. */
  takesFocus?: boolean;
  onSubmit(value: string): Promise<void>;
  children?: ComponentChildren;
}

export function FieldForm({ t, kind, takesFocus = true, onSubmit, children }: FieldFormProps) {
  const [problem, setProblem] = useState<string>();
  const [isBusy, setBusy] = useState(false);
  const input = useRef<HTMLInputElement>(null);
  const { label, hint, submit } = t.forms[kind];

  useLayoutEffect(() => {
    if (takesFocus) input.current?.focus();
  }, [kind]);

  async function send(event: Event): Promise<void> {
    event.preventDefault();
    setBusy(true);
    await onSubmit(input.current?.value ?? "").catch((error) => {
      const known: Record<string, string | undefined> = { ...t.problems, rate_limited: t.problems.slow_down };
      setProblem((error instanceof Problem && known[error.code]) || t.problems.failed);
      input.current?.select();
    });
    setBusy(false);
  }

  const field = { id: kind, ref: input, required: true, "aria-describedby": "hint", "aria-invalid": Boolean(problem) };
  return (
    <form class="field" onSubmit={send}>
      <label for={kind}>{label}</label>
      <p id="hint" class={problem && "wrong"} aria-live="polite">
        {problem ?? hint}
      </p>
      <div>
        {kind === "code" ? <input {...field} {...CODE} /> : <input {...field} {...EMAIL} />}
        <button type="submit" class="primary" disabled={isBusy}>
          {submit}
        </button>
      </div>
      {children}
    </form>
  );
}
