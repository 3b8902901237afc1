// Signing in by a code that is mailed, as in the widget.
import { useState } from "preact/hooks";
import { askCode, type Customer, openSession, readCustomer, type Session, signInWithCode } from "./api.ts";
import { Field, Form, Link, useWords } from "./parts.tsx";

export function SignIn({ onSignedIn }: { onSignedIn(customer: Customer): void }) {
  const { forms, anotherCode } = useWords().widget;
  const [awaitingCode, setAwaitingCode] = useState<Session>();

  async function sendCode(field: (name: string) => string) {
    const session = await openSession();
    await askCode(session, field("email"));
    setAwaitingCode(session);
  }

  if (!awaitingCode) {
    return (
      <Form key="email" verb={forms.email.submit} act={sendCode}>
        <Field label={forms.email.label} name="email" type="email" autocomplete="email" maxLength={254} />
        <p class="muted">{forms.email.hint}</p>
      </Form>
    );
  }

  const enterCode = async (field: (name: string) => string) =>
    onSignedIn(await readCustomer(await signInWithCode(awaitingCode, field("code").replace(/\s/g, ""))));
  return (
    <>
      <Form key="code" verb={forms.code.submit} act={enterCode}>
        <Field label={forms.code.label} name="code" inputMode="numeric" autocomplete="one-time-code" />
        <p class="muted" role="status">
          {forms.code.hint}
        </p>
      </Form>
      <Link onClick={() => setAwaitingCode(undefined)}>{anotherCode}</Link>
    </>
  );
}
