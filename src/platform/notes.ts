// What staff read on the platform about what Guichet did there.
import { STAFF_PHRASES } from "../lang/staff.ts";
import type { Locale } from "../runtime/index.ts";
import type { LedgerEntry } from "../shop/entry.ts";
import { noteFor } from "./marks.ts";

const MAX_RETURN_NOTE_CHARS = 300;

const en = {
  withdrawal: (amount: string) => `Withdrawal from the contract: refund ${amount}, and keep no fee.`,
  withDelivery: (amount: string) => `That includes ${amount} for delivery, which goes back too.`,
  fee: (amount: string) => `The shop keeps a fee of ${amount}.`,
  replacement: (order: string) => `Free replacement for order ${order}.`,
  cancelled: "Cancelled through Guichet.",
  moved: "The delivery address was changed through Guichet.",
  replaced: (goods: string) => `A free replacement was ordered through Guichet: ${goods}.`,
  task: (summary: string) => `A task waits in Guichet's console: ${summary}`,
  taskDone: (summary: string, answer: string) => `This task has ended in Guichet: “${summary}” ${answer}`,
};

const fr: typeof en = {
  withdrawal: (amount) => `Rétractation : remboursez ${amount}, sans retenir de frais.`,
  withDelivery: (amount) => `Ce montant comprend ${amount} de livraison, à rembourser aussi.`,
  fee: (amount) => `La boutique retient ${amount} de frais.`,
  replacement: (order) => `Remplacement gratuit pour la commande ${order}.`,
  cancelled: "Commande annulée dans Guichet.",
  moved: "L'adresse de livraison a été modifiée dans Guichet.",
  replaced: (goods) => `Un remplacement gratuit a été commandé dans Guichet : ${goods}.`,
  task: (summary) => `Une tâche attend dans la console de Guichet : ${summary}`,
  taskDone: (summary, answer) => `Cette tâche est terminée dans Guichet : « ${summary} » ${answer}`,
};

export const NOTES: Record<Locale, typeof en> = { en, fr };

/** The customer's reason comes last, since it is what a note that is too long can best lose. */
export function returnNote(entry: LedgerEntry, language: Locale, money: (minorUnits: number) => string): string {
  const { ground, due = 0, shipping, fee, reason } = entry;
  const notes = NOTES[language];
  const sentences = [
    ground === "withdrawal" && notes.withdrawal(money(Math.abs(due))),
    shipping && notes.withDelivery(money(shipping)),
    fee && notes.fee(money(fee)),
    reason && STAFF_PHRASES[language].reason(reason),
  ];
  return [...[noteFor(entry), ...sentences].filter(Boolean).join("\n")].slice(0, MAX_RETURN_NOTE_CHARS).join("");
}

export function replacementNote({ ground }: LedgerEntry, language: Locale, order: string): string {
  return [NOTES[language].replacement(order), ground && STAFF_PHRASES[language].grounds[ground]].join(" ");
}
