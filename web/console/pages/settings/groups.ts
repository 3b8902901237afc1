// Where each setting is shown. It goes in the first group that names it, or names a section that holds it.

export const GROUPS = {
  shop: { page: "shop", holds: ["name", "staff_language", "instructions"] },
  approval: { page: "policy", holds: ["refunds.approve_above", "refunds.approve_after_days", "staff_limits"] },
  actions: { page: "policy", holds: ["actions"] },
  refunds: { page: "policy", holds: ["refunds"] },
  returns: { page: "policy", holds: ["returns"] },
  problems: { page: "policy", holds: ["problems"] },
  changes: { page: "policy", holds: ["changes"] },
  withdrawal: { page: "policy", holds: ["withdrawal"] },
  orders: { page: "policy", holds: ["orders"] },
  delivery: { page: "policy", holds: ["delivery"] },
  currencies: { page: "policy", holds: ["currency_rates"] },
  hours: { page: "hours", holds: ["hours"] },
  sites: { page: "widget", holds: ["origins"] },
  widget: { page: "widget", holds: ["widget", "ratings"] },
  woocommerce: { page: "woocommerce", holds: ["woocommerce"] },
  replies: { page: "replies", holds: ["saved_replies"] },
  plain: { page: "assistant", holds: ["plain_answers"] },
  drafts: { page: "assistant", holds: ["drafts"] },
  other: { page: "shop", holds: [] },
} satisfies Record<string, { page: string; holds: string[] }>;

export type Group = keyof typeof GROUPS;
export const GROUP_NAMES = Object.keys(GROUPS) as Group[];

export function groupOf(path: string): Group {
  return GROUP_NAMES.find((group) => GROUPS[group].holds.some((held) => isWithin(path, held))) ?? "other";
}

export function isPolicy(path: string): boolean {
  return GROUPS[groupOf(path)].page === "policy";
}

export function isWithin(path: string, section: string): boolean {
  return `${path}.`.startsWith(`${section}.`);
}
