// Names for why something was refused or held. A shop's own actions bring codes and sentences that no catalogue has.
import { t, wordFor } from "./index.ts";

/** Anything else is a sentence that the shop wrote for its staff. */
export function isCode(rule: string): boolean {
  return /^[a-z\d_]+$/.test(rule);
}

export function ruleName(rule: string): string {
  if (!isCode(rule)) return rule;
  const status = /^service_refused_(\d{3})$/.exec(rule)?.[1];
  if (status) return t.reports.serviceRefused(status);
  const name = wordFor(t.rules, rule);
  return name.charAt(0).toUpperCase() + name.slice(1);
}
