import { useState } from "preact/hooks";
import { useAction } from "../../lib/action.ts";
import { api, explain, isProblem, setSession } from "../../lib/api.ts";
import { useDesk } from "../../lib/desk.ts";
import { applyTheme, canNotify, isNotifying, preference, setPreference } from "../../lib/preferences.ts";
import type { Session } from "../../lib/types.ts";
import { CurrentPassword, explainConfirmation } from "../../parts/credentials.tsx";
import { Dialog } from "../../parts/dialog.tsx";
import { Field, Select, Switch, type Values } from "../../parts/form.tsx";
import { Card } from "../../parts/layout.tsx";
import { Complaint } from "../../parts/states.tsx";
import { toast } from "../../parts/toasts.tsx";
import { language, setLanguage, t } from "../../words/index.ts";
import { forgetDrafts } from "../inbox/draft.ts";
import { SecondFactor } from "./second-factor.tsx";

const MIN_PASSWORD_CHARS = 12;
const words = t.account;

export function Account() {
  const { session } = useDesk();
  const [changing, setChanging] = useState<"name" | "password">();
  const action = useAction();

  async function changePassword(values: Values) {
    setSession(await api<Session>("PUT", "/session/password", values));
    toast(words.passwordChanged);
  }
  const rename = (values: Values) => api<Session>("PUT", "/session/name", values).then(setSession);
  function pickTheme(theme: string) {
    setPreference("theme", theme);
    applyTheme();
  }
  const signOut = () =>
    action.run(() =>
      api("DELETE", "/session").then(() => {
        forgetDrafts(session.id);
        location.reload();
      }),
    );

  return (
    <Card title={words.title} lead={`${session.name} · ${session.email}`}>
      <div class="fields">
        <Select label={words.language} options={t.languages} value={language} onPick={setLanguage} />
        <Select label={words.theme} options={words.themes} value={preference("theme") ?? "system"} onPick={pickTheme} />
      </div>
      {canNotify && <Notifications />}
      <div class="row wrapped">
        <button type="button" class="button" onClick={() => setChanging("name")}>
          {words.changeName}
        </button>
        <button type="button" class="button" onClick={() => setChanging("password")}>
          {words.changePassword}
        </button>
        <button type="button" class="button" aria-busy={action.busy} onClick={signOut}>
          {words.signOut}
        </button>
      </div>
      <Complaint text={action.failure} />
      <SecondFactor />
      {changing === "name" && (
        <Dialog
          title={words.changeName}
          verb={t.common.save}
          act={rename}
          describe={(error) => (isProblem(error, "conflict") ? words.nameTaken : explain(error))}
          onClose={() => setChanging(undefined)}
        >
          <Field label={t.team.name} name="name" defaultValue={session.name} maxLength={60} autocomplete="off" />
          <p class="muted">{words.earlierName}</p>
        </Dialog>
      )}
      {changing === "password" && (
        <Dialog
          title={words.changePassword}
          verb={t.common.save}
          act={changePassword}
          describe={explainConfirmation}
          onClose={() => setChanging(undefined)}
        >
          <CurrentPassword name="current" />
          <Field
            label={words.next(MIN_PASSWORD_CHARS)}
            name="password"
            type="password"
            autocomplete="new-password"
            minLength={MIN_PASSWORD_CHARS}
          />
        </Dialog>
      )}
    </Card>
  );
}

function Notifications() {
  const [on, setOn] = useState(isNotifying);
  async function flip() {
    if (!on && (await Notification.requestPermission()) !== "granted") return toast(words.notifyRefused);
    setPreference("notify", on ? "off" : "on");
    setOn(!on);
  }
  return (
    <Switch on={on} onFlip={flip}>
      {words.notify}
    </Switch>
  );
}
