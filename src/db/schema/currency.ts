/** Whether the shop's currency was named or only assumed. A database that has one already cannot tell. */
export const CURRENCY_SCHEMA = ["alter table shop add column currency_basis text not null default 'unknown'"];

/** Null is the shop's currency. The limits on refunds add up each currency apart. */
export const ORDER_CURRENCY_SCHEMA = [
  "alter table ledger add column currency text",
  "alter table holds add column currency text",
];
