import { useState } from "preact/hooks";
import type { Answer } from "../../../api-types.ts";
import { api, explain, isProblem } from "../../lib/api.ts";
import { useLoad } from "../../lib/data.ts";
import { useDesk } from "../../lib/desk.ts";
import type { Account } from "../../lib/types.ts";
import { Avatar } from "../../parts/avatar.tsx";
import { Dialog } from "../../parts/dialog.tsx";
import { Field, Select, type Values } from "../../parts/form.tsx";
import { Icon } from "../../parts/icon.tsx";
import { Card, Chip } from "../../parts/layout.tsx";
import { When } from "../../parts/states.tsx";
import { t } from "../../words/index.ts";

type Secret = { email: string; password: string };

const words = t.team;

export function Team() {
  const accounts = useLoad<Answer<"GET /v1/admin/accounts">>("/accounts");
  const [adding, setAdding] = useState(false);
  const [secret, reveal] = useState<Secret>();
  const add = (values: Values) => api<Answer<"POST /v1/admin/accounts">>("POST", "/accounts", values).then(reveal);
  const addButton = (
    <button type="button" class="button" onClick={() => setAdding(true)}>
      <Icon name="plus" />
      {words.add}
    </button>
  );
  return (
    <Card title={words.title} lead={words.lead} tools={addButton}>
      <When loaded={accounts}>
        {({ items }) => (
          <ul class="members">
            {items.map((account) => (
              <Member key={account.id} account={account} reveal={reveal} />
            ))}
          </ul>
        )}
      </When>
      {adding && (
        <Dialog
          title={words.add}
          verb={t.common.save}
          act={add}
          describe={(error) => (isProblem(error, "conflict") ? words.taken : explain(error))}
          onClose={() => setAdding(false)}
        >
          <Field label={words.name} name="name" maxLength={60} autocomplete="off" />
          <Field label={t.common.email} name="email" type="email" autocomplete="off" />
          <Select label={words.role} name="role" options={{ agent: t.roles.agent, admin: t.roles.admin }} />
        </Dialog>
      )}
      {secret && (
        <Dialog title={t.common.password} verb={t.common.close} onClose={() => reveal(undefined)}>
          <p>{words.passItOn(secret.email)}</p>
          <code class="secret">{secret.password}</code>
        </Dialog>
      )}
    </Card>
  );
}

function Member({ account: { id, name, email, role }, reveal }: { account: Account; reveal(secret: Secret): void }) {
  const isMe = useDesk().session.id === id;
  const [asked, ask] = useState<"reset" | "remove">();
  const acts = {
    reset: () =>
      api<Answer<"POST /v1/admin/accounts/{id}/password">>("POST", `/accounts/${id}/password`).then(({ password }) =>
        reveal({ email, password }),
      ),
    remove: () => api("DELETE", `/accounts/${id}`),
  };
  return (
    <li class="row wrapped">
      <Avatar name={name} />
      <div>
        <strong>{name}</strong> <Chip tone={role === "admin" ? "info" : "plain"}>{t.roles[role]}</Chip>
        <p class="muted">{email}</p>
      </div>
      {!isMe && (
        <div class="actions">
          {(["reset", "remove"] as const).map((what) => (
            <button key={what} type="button" class="button quiet" onClick={() => ask(what)}>
              {words[what]}
              <span class="unseen"> ({name})</span>
            </button>
          ))}
        </div>
      )}
      {asked && (
        <Dialog title={name} verb={words[asked]} danger act={acts[asked]} onClose={() => ask(undefined)}>
          <p>{words.consequences[asked]}</p>
        </Dialog>
      )}
    </li>
  );
}
