// Who the customer is, beside what they say.
import { useState } from "preact/hooks";
import { api } from "../../lib/api.ts";
import { useLoad } from "../../lib/data.ts";
import { useDesk } from "../../lib/desk.ts";
import { go, href } from "../../lib/route.ts";
import type { Conversation, Profile } from "../../lib/types.ts";
import { Dialog } from "../../parts/dialog.tsx";
import { Facts } from "../../parts/facts.tsx";
import { Icon } from "../../parts/icon.tsx";
import { Details, Orders } from "../../parts/profile.tsx";
import { When } from "../../parts/states.tsx";
import { toast } from "../../parts/toasts.tsx";
import { t } from "../../words/index.ts";
import { forgetDraft } from "./draft.ts";

export function Context({ conversation, view }: { conversation: Conversation; view: string }) {
  const { id, customer } = conversation;
  const { isAdmin, session } = useDesk();
  const [asking, ask] = useState(false);
  const words = t.inbox.erasure;

  async function erase() {
    await api("DELETE", `/conversations/${id}`);
    forgetDraft(session.id, id);
    toast(words.done);
    go("inbox", view);
  }

  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
    <section class="context scrolling" aria-label={t.inbox.tabs.customer} tabIndex={0}>
      <div class="row">
        <h3>{t.inbox.tabs.customer}</h3>
        {customer && (
          <a class="end" href={href("customers", customer.id)}>
            {t.inbox.profile}
          </a>
        )}
      </div>
      {customer ? (
        <Known id={customer.id} conversation={conversation.status === "run" ? undefined : id} />
      ) : (
        <Guest conversation={conversation} />
      )}
      {isAdmin && (
        <button type="button" class="button quiet" onClick={() => ask(true)}>
          <Icon name="trash" />
          {words.verb}
        </button>
      )}
      {asking && (
        <Dialog title={words.ask} verb={words.verb} danger act={erase} onClose={() => ask(false)}>
          <p>{words.text}</p>
        </Dialog>
      )}
    </section>
  );
}

function Guest({ conversation }: { conversation: Conversation }) {
  const { reply_address: address, address: channelAddress, is_on_channel: isOnChannel } = conversation;
  if (isOnChannel) {
    return (
      <>
        <p class="muted">{t.mail.guest}</p>
        <Facts facts={[[t.mail.guestAddress, address ?? channelAddress]]} />
      </>
    );
  }
  return (
    <>
      <p class="muted">{t.inbox.guest}</p>
      {address ? <Facts facts={[[t.inbox.guestAddress, address]]} /> : <p class="muted">{t.inbox.unreachable}</p>}
    </>
  );
}

function Known({ id, conversation }: { id: string; conversation?: string }) {
  const profile = useLoad<Profile>(`/customers/${encodeURIComponent(id)}`);
  return (
    <When loaded={profile}>
      {({ customer, orders }) => (
        <>
          <Details customer={customer} />
          <h3>{t.customers.orders}</h3>
          <Orders orders={orders} conversation={conversation} />
        </>
      )}
    </When>
  );
}
