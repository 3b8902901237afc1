// What staff read in Shopify on a return or a replacement.
import type { Locale } from "../../runtime/index.ts";

const en = {
  withdrawal: (amount: string) => `Withdrawal from the contract: refund ${amount}, and keep no fee.`,
  withDelivery: (amount: string) => `That includes ${amount} for delivery, which goes back too.`,
  fee: (amount: string) => `The shop keeps a fee of ${amount}.`,
  replacement: (order: string) => `Free replacement for order ${order}.`,
};

const fr: typeof en = {
  withdrawal: (amount) => `Rétractation : remboursez ${amount}, sans retenir de frais.`,
  withDelivery: (amount) => `Ce montant comprend ${amount} de livraison, à rembourser aussi.`,
  fee: (amount) => `La boutique retient ${amount} de frais.`,
  replacement: (order) => `Remplacement gratuit pour la commande ${order}.`,
};

export const NOTES: Record<Locale, typeof en> = { en, fr };
