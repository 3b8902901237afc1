import { preference, setPreference } from "../lib/preferences.ts";
import { accounts } from "./areas/accounts.ts";
import { approvals } from "./areas/approvals.ts";
import { assist } from "./areas/assist.ts";
import { common } from "./areas/common.ts";
import { customers } from "./areas/customers.ts";
import { failures } from "./areas/failures.ts";
import { fairUse } from "./areas/fair-use.ts";
import { firstRun } from "./areas/first-run.ts";
import { help } from "./areas/help.ts";
import { importing } from "./areas/import.ts";
import { inbox } from "./areas/inbox.ts";
import { mail } from "./areas/mail.ts";
import { names } from "./areas/names.ts";
import { orders } from "./areas/orders.ts";
import { products } from "./areas/products.ts";
import { rehearsal } from "./areas/rehearsal.ts";
import { reports } from "./areas/reports.ts";
import { ruleNames } from "./areas/rule-names.ts";
import { search } from "./areas/search.ts";
import { settings } from "./areas/settings.ts";
import { tasks } from "./areas/tasks.ts";
import { teamwork } from "./areas/teamwork.ts";
import { trace } from "./areas/trace.ts";
import { withdrawals } from "./areas/withdrawals.ts";
import { woocommerce } from "./areas/woocommerce.ts";

export const language = /^fr\b/i.test(preference("language") ?? navigator.language) ? "fr" : "en";

/** All that the console says. Each area has a file, with its English and its French side by side. */
export const t = {
  ...accounts[language],
  ...approvals[language],
  ...assist[language],
  ...common[language],
  ...customers[language],
  ...failures[language],
  ...fairUse[language],
  ...firstRun[language],
  ...help[language],
  ...importing[language],
  ...inbox[language],
  ...mail[language],
  ...names[language],
  ...orders[language],
  ...products[language],
  ...rehearsal[language],
  ...reports[language],
  ...ruleNames[language],
  ...search[language],
  ...settings[language],
  ...tasks[language],
  teamwork: teamwork[language],
  ...trace[language],
  ...withdrawals[language],
  woocommerce: woocommerce[language],
};

export function setLanguage(chosen: string): void {
  setPreference("language", chosen);
  location.reload();
}

/** The words for a code of the server's. One that is newer than the catalogue is shown as it is. */
export function wordFor(words: Record<string, string>, code: string, otherwise = code.replaceAll("_", " ")): string {
  return (Object.hasOwn(words, code) && words[code]) || otherwise;
}
