/** Whether the shop's currency was named or only assumed. A database that has one already cannot tell. */
export const CURRENCY_SCHEMA = ["alter table shop add column currency_basis text not null default 'unknown'"];
