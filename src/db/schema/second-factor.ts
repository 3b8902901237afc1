import type { Dialect } from "../database.ts";

export interface SecondFactorTables {
  staff_second_factors: {
    account_id: string;
    /** The authenticator app's key. It is sealed if the desk had a secret when it was stored or last used. */
    key: string;
    is_sealed: 0 | 1;
    /** The 30-second step of the last code that was accepted. Null until a first code switches the factor on. */
    last_step: number | null;
  };
  /** Those that are not yet used. Only a code's SHA-256 is kept. */
  staff_recovery_codes: { account_id: string; hash: string };
}

export function secondFactorSchema(_dialect: Dialect): string[] {
  return [
    `create table staff_second_factors (
      account_id text primary key, key text not null, is_sealed integer not null, last_step bigint)`,
    "create table staff_recovery_codes (account_id text not null, hash text not null, primary key (account_id, hash))",
  ];
}
