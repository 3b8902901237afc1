import { useEffect, useState } from "preact/hooks";
import { useAction } from "../lib/action.ts";
import { api, isProblem, rereadSession, setSession } from "../lib/api.ts";
import type { Session } from "../lib/types.ts";
import logo from "../logo.svg";
import { CodeField, explainTry } from "../parts/credentials.tsx";
import { Field, submitted, type Values } from "../parts/form.tsx";
import { Complaint } from "../parts/states.tsx";
import { language, setLanguage, t } from "../words/index.ts";

export function SignIn() {
  const action = useAction((error) => (isProblem(error, "unauthorized") ? t.signIn.wrong : explainTry(error)));
  const [needsCode, setNeedsCode] = useState(false);
  const other = language === "fr" ? "en" : "fr";
  useEffect(() => {
    document.title = `${t.signIn.verb} · Guichet`;
    // They may have signed in from another tab meanwhile.
    addEventListener("focus", rereadSession);
    return () => removeEventListener("focus", rereadSession);
  }, []);

  async function signIn(values: Values) {
    try {
      setSession(await api<Session>("POST", "/session", values));
    } catch (error) {
      if (!isProblem(error, "code_needed")) throw error;
      setNeedsCode(true);
    }
  }

  return (
    <main class="centred">
      <form class="card sign-in" onSubmit={submitted((values) => action.run(() => signIn(values)))}>
        <img src={logo} alt="" width="44" height="44" />
        <div>
          <h1>{t.signIn.title}</h1>
          <p class="muted">{t.signIn.lead}</p>
        </div>
        <Field
          label={t.common.email}
          name="email"
          type="email"
          autocomplete="username"
          onInput={() => setNeedsCode(false)}
        />
        <Field label={t.common.password} name="password" type="password" autocomplete="current-password" />
        {needsCode && <CodeField label={t.signIn.code} hint={t.signIn.codeHint} />}
        <Complaint text={action.failure} />
        <button type="submit" class="button primary" aria-busy={action.busy}>
          {t.signIn.verb}
        </button>
        <small>
          {t.signIn.forgotten} <code>guichet staff reset</code>
        </small>
      </form>
      <button type="button" class="button quiet" lang={other} onClick={() => setLanguage(other)}>
        {t.languages[other]}
      </button>
    </main>
  );
}
