export interface WithdrawalTables {
  /** Notices of withdrawal, as they were given. */
  withdrawals: { id: string; conversation_id: string; given_at: number };
}

export const WITHDRAWAL_SCHEMA = [
  "create table withdrawals (id text primary key, conversation_id text not null, given_at bigint not null)",
];
