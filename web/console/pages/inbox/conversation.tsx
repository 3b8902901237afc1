import { useEffect, useRef } from "preact/hooks";
import { useLoad } from "../../lib/data.ts";
import { correspondentOf, nameOf } from "../../lib/format.ts";
import { href } from "../../lib/route.ts";
import type { Conversation } from "../../lib/types.ts";
import { Avatar } from "../../parts/avatar.tsx";
import { ChannelChip, MAIL } from "../../parts/channel.tsx";
import { Standing } from "../../parts/conversation-link.tsx";
import { Icon } from "../../parts/icon.tsx";
import { Tabs } from "../../parts/layout.tsx";
import { Rating } from "../../parts/rating.tsx";
import { When } from "../../parts/states.tsx";
import { t } from "../../words/index.ts";
import { Context } from "./context.tsx";
import { Moves } from "./moves.tsx";
import { useOwnPresence } from "./presence.tsx";
import { TeamBar } from "./team-bar.tsx";
import { Thread } from "./thread.tsx";
import { Trace } from "./trace.tsx";

type Place = { view: string; tab: string | undefined };

export function ConversationView({ id, ...place }: Place & { id: string }) {
  const conversation = useLoad<Conversation>(`/conversations/${encodeURIComponent(id)}`);
  return (
    <div class="reading">
      <When loaded={conversation}>{(loaded) => <Reading conversation={loaded} {...place} />}</When>
    </div>
  );
}

function Reading({ conversation, view, tab }: Place & { conversation: Conversation }) {
  const { id, customer, status } = conversation;
  // A refund run has nobody to talk to.
  const isRun = status === "run";
  const { messages, ...others } = t.inbox.tabs;
  const current = tab === "trace" || tab === "customer" ? tab : isRun ? "trace" : "messages";
  const title = useRef<HTMLHeadingElement>(null);
  useEffect(() => title.current?.focus(), []);
  const onTyping = useOwnPresence(id);

  return (
    <>
      <section class="thread" data-tab={current} aria-label={t.inbox.tabs.messages}>
        <header>
          <a class="button quiet back" href={href("inbox", view)} aria-label={t.inbox.back}>
            <Icon name="back" />
          </a>
          <Avatar name={customer && nameOf(customer)} />
          <div class="who">
            <h2 ref={title} tabIndex={-1} class="clipped">
              {correspondentOf(conversation)}
            </h2>
            <Standing of={conversation} />
            {!isRun && <Rating conversation={id} />}
          </div>
          {!isRun && <Moves conversation={conversation} />}
        </header>
        <Sender conversation={conversation} />
        {!isRun && <TeamBar conversation={conversation} />}
        <Tabs
          label={t.inbox.parts}
          tabs={isRun ? others : { messages, ...others }}
          current={current}
          hrefOf={(it) => href("inbox", view, id, it)}
        />
        {current === "trace" && <Trace id={id} />}
        {current === "customer" && <Context conversation={conversation} view={view} />}
        {current === "messages" && <Thread conversation={conversation} onTyping={onTyping} />}
      </section>
      {current !== "customer" && <Context conversation={conversation} view={view} />}
    </>
  );
}

/** A guest's address is their name, and is in the title already. */
function Sender({ conversation: { customer, channel, address, received } }: { conversation: Conversation }) {
  if (channel === null) return null;
  const hasMailed = channel === MAIL && received.some((it) => it.message_id !== null);
  return (
    <small class="sender">
      <ChannelChip channel={channel} />
      {customer && address && <b>{address}</b>}
      {hasMailed && <span title={t.mail.whyUnverified}>{t.mail.unverified}</span>}
    </small>
  );
}
