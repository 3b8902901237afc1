// Messages that were kept and not answered: automatic ones, lists, bounces and floods.

import { useEffect, useRef, useState } from "preact/hooks";
import type { Answer } from "../../../api-types.ts";
import { useAction } from "../../lib/action.ts";
import { api } from "../../lib/api.ts";
import { useLoad, usePages } from "../../lib/data.ts";
import { explainWith } from "../../lib/explain.ts";
import { go, href } from "../../lib/route.ts";
import type { Received, WholeMessage } from "../../lib/types.ts";
import { Dialog } from "../../parts/dialog.tsx";
import { Icon } from "../../parts/icon.tsx";
import { Ago, Chip } from "../../parts/layout.tsx";
import { Complaint, Empty, List, When } from "../../parts/states.tsx";
import { toast } from "../../parts/toasts.tsx";
import { t, wordFor } from "../../words/index.ts";
import { messagePath, Whole } from "./whole-message.tsx";

export const ASIDE = "aside";
const words = t.mail.aside;

export function AsideList({ current }: { current: string | undefined }) {
  const messages = usePages<Received>("/messages");
  const empty = (
    <Empty icon="mail" title={words.empty.title}>
      {words.empty.text}
    </Empty>
  );
  return (
    <List paged={messages} class="entries" empty={empty}>
      {({ id, from, subject, hold, received_at: at }) => (
        <a class="entry" href={href("inbox", ASIDE, id)} aria-current={id === current ? "true" : undefined}>
          <div>
            <div class="row">
              <strong class="clipped">{from ?? t.mail.noSender}</strong>
              <small class="end">
                <Ago time={at} />
              </small>
            </div>
            <p class="clipped">{subject ?? t.mail.noSubject}</p>
            {hold && <Chip tone={hold === "bounce" ? "bad" : "plain"}>{wordFor(words.kinds, hold)}</Chip>}
          </div>
        </a>
      )}
    </List>
  );
}

export function AsideView({ id }: { id: string }) {
  const message = useLoad<WholeMessage>(messagePath(id));
  return (
    <div class="reading">
      <When loaded={message}>{(loaded) => <Reading message={loaded} />}</When>
    </div>
  );
}

function Reading({ message }: { message: WholeMessage }) {
  const { id, subject, hold, conversation_id: conversation } = message;
  // A colleague may have taken it up while it was being read.
  const isStillAside = hold !== null && hold in words.kinds;
  const title = useRef<HTMLHeadingElement>(null);
  useEffect(() => title.current?.focus(), []);

  return (
    <section class="thread aside" aria-label={words.view}>
      <header>
        <a class="button quiet back" href={href("inbox", ASIDE)} aria-label={t.inbox.back}>
          <Icon name="back" />
        </a>
        <div class="who">
          <h2 ref={title} tabIndex={-1} dir="auto">
            {subject ?? t.mail.noSubject}
          </h2>
          {conversation && <a href={href("inbox", "all", conversation)}>{t.common.seeConversation}</a>}
        </div>
        {isStillAside && <Moves id={id} />}
      </header>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it */}
      <section class="whole scrolling" aria-label={t.mail.whole.text} tabIndex={0}>
        <Whole message={message} />
      </section>
    </section>
  );
}

function Moves({ id }: { id: string }) {
  const describe = explainWith({ conflict: words.takenAlready });
  const action = useAction(describe);
  const [asking, ask] = useState(false);
  const { removal } = words;

  async function takeUp() {
    const taken = await api<Answer<"POST /v1/admin/messages/{id}/take-up">>("POST", `${messagePath(id)}/take-up`);
    toast(words.takeUp.done);
    go("inbox", "open", taken.conversation_id);
  }

  async function remove() {
    await api("DELETE", messagePath(id));
    toast(removal.done);
    go("inbox", ASIDE);
  }

  return (
    <>
      <div class="actions">
        <button type="button" class="button risky" onClick={() => ask(true)}>
          <Icon name="trash" />
          {removal.verb}
        </button>
        <button type="button" class="button primary" aria-busy={action.busy} onClick={() => action.run(takeUp)}>
          {words.takeUp.verb}
        </button>
      </div>
      <Complaint text={action.failure} />
      {asking && (
        <Dialog
          title={removal.ask}
          verb={removal.verb}
          danger
          act={remove}
          describe={describe}
          onClose={() => ask(false)}
        >
          <p>{removal.text}</p>
        </Dialog>
      )}
    </>
  );
}
