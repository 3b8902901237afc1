// An event as one message for staff, in the shape that Slack, Mattermost or Discord takes.

import type { ShopEvent } from "../../desk/events/data.ts";
import type { EventType } from "../../desk/events/shop-events.ts";
import type { Share } from "../../desk/shares/reached.ts";
import type { Json, Locale } from "../../runtime/index.ts";
import type { Endpoint } from "./endpoints.ts";

/** Six such values still fit in Discord's 2,000 characters. */
const MAX_VALUE_CHARS = 280;
const DISCORD_SUPPRESS_EMBEDS = 4;

type Words = Record<Locale, string>;

const TITLES: Record<EventType, Words> = {
  "order.placed": { en: "Order placed", fr: "Commande passée" },
  "order.paid": { en: "Payment received", fr: "Paiement reçu" },
  "order.changed": { en: "Order changed", fr: "Commande modifiée" },
  "order.shipped": { en: "Order shipped", fr: "Commande expédiée" },
  "order.cancelled": { en: "Order cancelled", fr: "Commande annulée" },
  "refund.completed": { en: "Refund made", fr: "Remboursement effectué" },
  "refund.failed": { en: "Refund failed", fr: "Échec d'un remboursement" },
  "refund.dropped": { en: "Refund dropped", fr: "Remboursement abandonné" },
  "return.requested": { en: "Return requested", fr: "Retour demandé" },
  "return.received": { en: "Return received", fr: "Retour reçu" },
  "return.cancelled": { en: "Return cancelled", fr: "Retour annulé" },
  "claim.accepted": { en: "Claim accepted", fr: "Réclamation acceptée" },
  "claim.cancelled": { en: "Replacement not sent", fr: "Remplacement non envoyé" },
  "approval.requested": { en: "Approval needed", fr: "Validation demandée" },
  "approval.approved": { en: "Request approved", fr: "Demande validée" },
  "approval.rejected": { en: "Request rejected", fr: "Demande refusée" },
  "approval.expired": { en: "Request expired", fr: "Demande expirée" },
  "approval.voided": { en: "Request void", fr: "Demande caduque" },
  "ticket.opened": { en: "Ticket opened", fr: "Ticket ouvert" },
  "ticket.resolved": { en: "Ticket resolved", fr: "Ticket résolu" },
  "share.reached": {
    en: "A limit was reached: see Fair use in the console",
    fr: "Une limite a été atteinte : voir la page Limites de la console",
  },
};
const SHARE_NAMES: Record<string, Words> = {
  model_spend: { en: "spending on the model", fr: "dépenses du modèle" },
  tickets: { en: "tickets", fr: "tickets" },
  unpaid_orders: { en: "unpaid orders", fr: "commandes impayées" },
  sign_in_codes: { en: "sign-in codes", fr: "codes de connexion" },
  passwords: { en: "wrong passwords for the console", fr: "mots de passe erronés pour la console" },
  uploads: { en: "uploaded files", fr: "fichiers envoyés" },
  live_feeds: { en: "open chat windows", fr: "fenêtres de discussion ouvertes" },
} satisfies Record<Share, Words>;
const REFUND_TO_PAY: Words = { en: "Refund booked, for staff to pay", fr: "Remboursement enregistré, à verser" };

export function chatMessage(event: ShopEvent, format: Endpoint["format"], language: Locale): Json {
  const text = wordsFor(event, language);
  return format === "discord"
    ? { content: text, allowed_mentions: { parse: [] }, flags: DISCORD_SUPPRESS_EMBEDS }
    : { text, unfurl_links: false, unfurl_media: false };
}

function wordsFor({ type, data }: ShopEvent, language: Locale): string {
  const isToPay = type === "refund.completed" && data.staff_task === "pay_refund";
  const fields: [Words, string | null | undefined][] = [
    [{ en: "Ticket:", fr: "Ticket :" }, type.startsWith("ticket.") ? data.id : null],
    [{ en: "Limit:", fr: "Limite :" }, type === "share.reached" ? SHARE_NAMES[data.id]?.[language] : null],
    [{ en: "Order:", fr: "Commande :" }, data.order_id],
    [{ en: "Amount:", fr: "Montant :" }, data.amount && `${data.amount} ${data.currency ?? ""}`],
    [{ en: "Customer:", fr: "Client :" }, data.customer_id],
    [{ en: "Request:", fr: "Demande :" }, data.summary],
    [{ en: "Reason:", fr: "Motif :" }, data.reason],
    [{ en: "By:", fr: "Par :" }, data.decided_by],
  ];
  const lines = fields.flatMap(([label, value]) => (value?.trim() ? `${label[language]} ${inert(value)}` : []));
  return [(isToPay ? REFUND_TO_PAY : TITLES[type])[language], ...lines].join("\n");
}

const LOOKALIKES: Record<string, string> = { "`": "'", "<": "‹", ">": "›", "@": "＠", "&": "＆", "\\": "＼" };

/**
 * A code span stops Markdown. It is not enough by itself: Slack and Mattermost read `<!channel>` before any Markdown,
 * and Slack links the addresses that it finds in code.
 */
function inert(value: string): string {
  const harmless = value
    .replace(/[\p{Cc}\p{Cf}\s]+/gu, " ")
    .replace(/[`<>@&\\]/g, (sign) => LOOKALIKES[sign] ?? "")
    .replace(/(?<=\S)[.。．｡](?=\p{L})|(?<=\p{L}):(?=\S)/gu, "[$&]")
    .trim();
  const shown = harmless.length > MAX_VALUE_CHARS ? `${harmless.slice(0, MAX_VALUE_CHARS)}…` : harmless;
  // The cut may have split an emoji.
  return `\`${shown.replace(/\p{Cs}/gu, "") || " "}\``;
}
