// Who has used up a share, and what that means for them.

import type { Schemas } from "../../api-types.ts";
import { useAction } from "../lib/action.ts";
import { api } from "../lib/api.ts";
import { useLoad } from "../lib/data.ts";
import { useDesk } from "../lib/desk.ts";
import { href } from "../lib/route.ts";
import { Icon } from "../parts/icon.tsx";
import { Ago, Card, Chip, Page } from "../parts/layout.tsx";
import { Complaint, Empty, When } from "../parts/states.tsx";
import { t } from "../words/index.ts";
import { GROUPS, groupOf } from "./settings/groups.ts";
import { wordsOf } from "./settings/wording.ts";
import "../styles/fair-use.css";

type Alert = Schemas["ShareAlert"];
type Share = Alert["share"];

const words = t.fairUse;

/** The setting that changes each share, if one does. `isInConsole` is false for one that only guichet.yaml has. */
const SETTINGS: Partial<Record<Share, { key: string; isInConsole: boolean }>> = {
  model_spend: { key: "shares.model_spend", isInConsole: false },
  tickets: { key: "shares.tickets", isInConsole: false },
  unpaid_orders: { key: "orders.max_unpaid", isInConsole: true },
};

export function FairUse() {
  const loaded = useLoad<{ items: Alert[] }>("/share-alerts");
  const latestNew = loaded.data?.items.find((alert) => !alert.is_seen);
  return (
    <Page title={t.pages.limits} lead={words.lead} tools={latestNew && <MarkSeen until={latestNew.at} />}>
      <When loaded={loaded}>{({ items }) => <Shares alerts={items} />}</When>
    </Page>
  );
}

function MarkSeen({ until }: { until: string }) {
  const action = useAction();
  const mark = () => action.run(() => api("POST", "/share-alerts/seen", { until }));
  return (
    <div class="stack">
      <button type="button" class="button" aria-busy={action.busy} onClick={mark}>
        <Icon name="check" />
        {words.markSeen}
      </button>
      <Complaint text={action.failure} />
    </div>
  );
}

function Shares({ alerts }: { alerts: Alert[] }) {
  if (alerts.length === 0) {
    return (
      <Empty icon="flag" title={words.empty.title}>
        {words.empty.text}
      </Empty>
    );
  }
  return [...new Set(alerts.map(({ share }) => share))].map((share) => (
    <Card key={share} title={words.shares[share].title} lead={words.shares[share].effect}>
      <ul class="share-alerts">
        {alerts
          .filter((alert) => alert.share === share)
          .map((alert) => (
            <AlertRow key={`${alert.holder.kind} ${alert.holder.id}`} alert={alert} />
          ))}
      </ul>
      <p class="muted">
        <Setting share={share} />
      </p>
    </Card>
  ));
}

function AlertRow({ alert: { holder, conversation_id: conversation, at, is_seen: isSeen } }: { alert: Alert }) {
  return (
    <li>
      <strong>
        <Holder {...holder} />
      </strong>
      {!isSeen && <Chip tone="warn">{words.isNew}</Chip>}
      <small>
        <Ago time={at} />
        {conversation && <a href={href("inbox", "all", conversation)}>{t.common.seeConversation}</a>}
      </small>
    </li>
  );
}

function Holder({ kind, id, name }: Alert["holder"]) {
  if (id === null) return words.holders.guests;
  if (kind === "customer") return <a href={href("customers", id)}>{name || id}</a>;
  return kind === "address" ? words.holders.address(id) : (name ?? words.holders.gone);
}

function Setting({ share }: { share: Share }) {
  const { isAdmin } = useDesk();
  const setting = SETTINGS[share];
  if (!setting) return words.fixed;
  if (!setting.isInConsole) return words.inFile(setting.key);
  const text = words.inConsole(wordsOf(setting.key).label);
  return isAdmin ? <a href={href("settings", GROUPS[groupOf(setting.key)].page)}>{text}</a> : text;
}
