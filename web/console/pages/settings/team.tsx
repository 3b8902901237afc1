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

const ACTIONS = ["edit", "reset", "clear", "remove"] as const;
const words = t.team;

const explainTaken = (error: unknown) => (isProblem(error, "conflict") ? words.taken : explain(error));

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
              <Member key={account.id} account={account} isLastAdmin={account === onlyAdminOf(items)} reveal={reveal} />
            ))}
          </ul>
        )}
      </When>
      {adding && (
        <Dialog
          title={words.add}
          verb={t.common.save}
          act={add}
          describe={explainTaken}
          onClose={() => setAdding(false)}
        >
          <PersonFields />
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

function onlyAdminOf(accounts: Account[]): Account | undefined {
  const admins = accounts.filter(({ role }) => role === "admin");
  return admins.length === 1 ? admins[0] : undefined;
}

/** Empty for someone new. The last admin's role cannot be changed. */
function PersonFields({ account, isLastAdmin }: { account?: Account; isLastAdmin?: boolean }) {
  const [role, setRole] = useState<string>(account?.role ?? "agent");
  const roles = { agent: t.roles.agent, admin: t.roles.admin };
  return (
    <>
      <Field label={words.name} name="name" defaultValue={account?.name} maxLength={60} autocomplete="off" />
      <Field label={t.common.email} name="email" defaultValue={account?.email} type="email" autocomplete="off" />
      {isLastAdmin ? (
        <p class="muted">{words.lastAdmin}</p>
      ) : (
        <Select label={words.role} name="role" options={roles} value={role} onPick={setRole} />
      )}
    </>
  );
}

function EditDialog({ account, isLastAdmin, onClose }: { account: Account; isLastAdmin: boolean; onClose(): void }) {
  // Only what is changed here is sent, so that it does not undo what another admin has changed meanwhile.
  const [asOpened] = useState(account);
  function save(values: Values) {
    const changes = Object.entries(values).filter(([field, value]) => value !== Reflect.get(asOpened, field));
    return api("PUT", `/accounts/${account.id}`, Object.fromEntries(changes));
  }
  return (
    <Dialog title={asOpened.name} verb={t.common.save} act={save} describe={explainTaken} onClose={onClose}>
      <PersonFields account={asOpened} isLastAdmin={isLastAdmin} />
    </Dialog>
  );
}

interface MemberProps {
  account: Account;
  isLastAdmin: boolean;
  reveal(secret: Secret): void;
}

function Member({ account, isLastAdmin, reveal }: MemberProps) {
  const { id, name, email, role, has_second_factor: hasSecondFactor } = account;
  const isMe = useDesk().session.id === id;
  const [asked, ask] = useState<(typeof ACTIONS)[number]>();
  const acts = {
    reset: () =>
      api<Answer<"POST /v1/admin/accounts/{id}/password">>("POST", `/accounts/${id}/password`).then(({ password }) =>
        reveal({ email, password }),
      ),
    clear: () => api("DELETE", `/accounts/${id}/second-factor`),
    remove: () => api("DELETE", `/accounts/${id}`),
  };
  const offered = { edit: true, reset: !isMe, clear: !isMe && hasSecondFactor, remove: !isMe };
  const close = () => ask(undefined);
  return (
    <li class="row wrapped">
      <Avatar name={name} />
      <div>
        <strong>{name}</strong> <Chip tone={role === "admin" ? "info" : "plain"}>{t.roles[role]}</Chip>{" "}
        {hasSecondFactor && <Chip tone="good">{t.secondFactor.title}</Chip>}
        <p class="muted">{email}</p>
      </div>
      <div class="actions">
        {ACTIONS.filter((what) => offered[what]).map((what) => (
          <button key={what} type="button" class="button quiet" onClick={() => ask(what)}>
            {words[what]}
            <span class="unseen"> ({name})</span>
          </button>
        ))}
      </div>
      {asked === "edit" && <EditDialog account={account} isLastAdmin={isLastAdmin} onClose={close} />}
      {asked && asked !== "edit" && (
        <Dialog title={name} verb={words[asked]} danger act={acts[asked]} onClose={close}>
          <p>{words.consequences[asked]}</p>
        </Dialog>
      )}
    </li>
  );
}
