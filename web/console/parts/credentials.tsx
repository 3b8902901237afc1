// The fields in which staff prove who they are.
import { useEffect, useId, useRef } from "preact/hooks";
import { explain, isProblem } from "../lib/api.ts";
import { t } from "../words/index.ts";
import { Field } from "./form.tsx";

/** Why a password or a code was refused. */
export function explainTry(error: unknown): string {
  if (isProblem(error, "rate_limited")) return t.signIn.tooMany;
  if (isProblem(error, "wrong_code")) return t.signIn.wrongCode;
  if (isProblem(error, "key_unreadable")) return t.signIn.unreadableKey;
  return explain(error);
}

/** The same, for someone who is signed in. */
export function explainConfirmation(error: unknown): string {
  return isProblem(error, "forbidden") ? t.account.wrongPassword : explainTry(error);
}

export function CurrentPassword({ name }: { name: string }) {
  return <Field label={t.account.current} name={name} type="password" autocomplete="current-password" />;
}

/** It takes the focus as it appears. Only an app's code is all digits: a recovery code needs the whole keyboard. */
export function CodeField({ label, hint, isNumeric }: { label: string; hint?: string; isNumeric?: boolean }) {
  const field = useRef<HTMLDivElement>(null);
  const hintId = useId();
  useEffect(() => field.current?.querySelector("input")?.focus({ preventScroll: true }), []);
  return (
    <div ref={field}>
      <Field
        label={label}
        name="code"
        autocomplete="one-time-code"
        autocapitalize="off"
        spellcheck={false}
        inputMode={isNumeric ? "numeric" : "text"}
        maxLength={100}
        aria-describedby={hint && hintId}
      />
      {hint && <small id={hintId}>{hint}</small>}
    </div>
  );
}
