import { useState } from "preact/hooks";
import type { Answer } from "../../api-types.ts";
import { api, Problem, withQuery } from "../lib/api.ts";
import { useLoad, usePages } from "../lib/data.ts";
import { useDesk } from "../lib/desk.ts";
import { go, href } from "../lib/route.ts";
import type { Profile, Summary } from "../lib/types.ts";
import { ConversationLink } from "../parts/conversation-link.tsx";
import { Dialog } from "../parts/dialog.tsx";
import { Field, type Values } from "../parts/form.tsx";
import { Icon } from "../parts/icon.tsx";
import { Card, Download, Page } from "../parts/layout.tsx";
import { OpenWork, type Work } from "../parts/open-work.tsx";
import { Details, Orders } from "../parts/profile.tsx";
import { List, When } from "../parts/states.tsx";
import { toast } from "../parts/toasts.tsx";
import { WriteFirst } from "../parts/write-first.tsx";
import { language, t } from "../words/index.ts";

export function Customer({ id }: { id: string }) {
  const { isAdmin } = useDesk();
  const path = `/customers/${encodeURIComponent(id)}`;
  const profile = useLoad<Profile>(path);
  const conversations = usePages<Summary>(withQuery("/conversations", { customer_id: id }));
  const email = profile.data?.customer?.email;
  const tools = (
    <div class="row wrapped">
      {email && <WriteFirst key={email} to={email} label={t.mail.letter.open} />}
      <a class="button" href={href("customers")}>
        <Icon name="back" />
        {t.customers.all}
      </a>
    </div>
  );
  return (
    <When loaded={profile}>
      {({ customer, orders }) => (
        <Page title={customer?.name ?? id} tools={tools}>
          <div class="card">
            <Details customer={customer} />
          </div>
          <div class="columns">
            <Card title={t.customers.orders}>
              <Orders orders={orders} />
            </Card>
            <Card title={t.customers.conversations}>
              <List paged={conversations} class="entries" empty={<p class="muted">{t.customers.noConversations}</p>}>
                {(it) => <ConversationLink of={it} href={href("inbox", "all", it.id)} />}
              </List>
            </Card>
          </div>
          {isAdmin && <Privacy path={path} name={customer?.name ?? id} />}
        </Page>
      )}
    </When>
  );
}

type Subject = { path: string; name: string };

function Privacy(subject: Subject) {
  const [asking, ask] = useState(false);
  return (
    <Card title={t.customers.privacy} lead={t.customers.privacyLead}>
      <div class="row wrapped">
        <Download path={`${subject.path}/export`}>{t.customers.export}</Download>
        <button type="button" class="button risky" onClick={() => ask(true)}>
          <Icon name="trash" />
          {t.customers.erasure.verb}
        </button>
      </div>
      {asking && <Erasure {...subject} onClose={() => ask(false)} />}
    </Card>
  );
}

function Erasure({ path, name, onClose }: Subject & { onClose(): void }) {
  const words = t.customers.erasure;
  const work = useLoad<Work>(`${path}/open-work?locale=${language}`, { live: false });

  async function erase({ word }: Values) {
    if (word?.trim().toUpperCase() !== words.word) throw new Problem({ code: "bad_input", detail: words.typeIt });
    if (!work.data) throw new Problem({ code: "refused", detail: words.readFirst });
    const erasure = await api<Answer<"DELETE /v1/admin/customers/{id}">>("DELETE", path);
    toast(erasure.scrub_pending ? words.scrubPending : words.done(erasure.conversations));
    go("customers");
  }

  return (
    <Dialog title={words.ask(name)} verb={words.verb} danger act={erase} onClose={onClose}>
      <ul class="points">
        {words.points.map((point) => (
          <li key={point}>{point}</li>
        ))}
      </ul>
      <OpenWork loaded={work} />
      <Field label={words.typeIt} name="word" autocomplete="off" />
    </Dialog>
  );
}
