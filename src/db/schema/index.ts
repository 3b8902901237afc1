// Nearly all statements run unchanged on SQLite and PostgreSQL. JSON is stored as text, times and amounts as bigint.
import type { Dialect } from "../database.ts";
import { ACCESS_SCHEMA, type AccessTables } from "./access.ts";
import { ASSIST_SCHEMA, type AssistTables } from "./assist.ts";
import { type AttachmentTables, attachmentSchema } from "./attachments.ts";
import type { ChannelTables } from "./channels.ts";
import { CURRENCY_SCHEMA, ORDER_CURRENCY_SCHEMA } from "./currency.ts";
import { CUSTOMER_ACCESS_SCHEMA, type CustomerAccessTables } from "./customer-access.ts";
import { ERASURE_SCHEMA } from "./erasure.ts";
import { EXTENSION_SCHEMA, type ExtensionTables } from "./extensions.ts";
import { type HelpTables, helpSchema } from "./help.ts";
import { INTENT_SCHEMA, type IntentTables } from "./intents.ts";
import { JOURNAL_SCHEMA, type JournalTables } from "./journal.ts";
import { HELD_GOODS_SCHEMA, LEDGER_SCHEMA, type LedgerTables } from "./ledger.ts";
import { LIVE_SCHEMA, type LiveTables } from "./live.ts";
import { MIRROR_SCHEMA, type MirrorTables, PRODUCT_CHANGES_SCHEMA } from "./mirror.ts";
import { jobClockSchema, jobFailureSchema, type OutboxTables } from "./outbox.ts";
import { type RehearsalTables, rehearsalSchema } from "./rehearsals.ts";
import { type ReportTables, reportSchema } from "./reports.ts";
import { SCRUB_SCHEMA, type ScrubTables } from "./scrubs.ts";
import { type SearchTables, searchSchema } from "./search.ts";
import { type SecondFactorTables, secondFactorSchema } from "./second-factor.ts";
import { SETTING_SCHEMA, type SettingTables } from "./settings.ts";
import { SHARE_SCHEMA, type ShareTables } from "./shares.ts";
import { STAFF_SCHEMA, type StaffTables } from "./staff.ts";
import { type TeamTables, teamSchema } from "./team.ts";
import type { VolatileTables } from "./volatile.ts";
import { WEBHOOK_SCHEMA, type WebhookTables } from "./webhooks.ts";
import { WITHDRAWAL_SCHEMA, type WithdrawalTables } from "./withdrawals.ts";

export type Tables = VolatileTables &
  JournalTables &
  IntentTables &
  ExtensionTables &
  MirrorTables &
  LedgerTables &
  LiveTables &
  AccessTables &
  CustomerAccessTables &
  OutboxTables &
  ScrubTables &
  StaffTables &
  WebhookTables &
  AttachmentTables &
  ChannelTables &
  SettingTables &
  ShareTables &
  TeamTables &
  SearchTables &
  SecondFactorTables &
  HelpTables &
  ReportTables &
  RehearsalTables &
  AssistTables &
  WithdrawalTables;

export const FORMAT_1: readonly string[] = [
  ...JOURNAL_SCHEMA,
  ...MIRROR_SCHEMA,
  ...LEDGER_SCHEMA,
  ...LIVE_SCHEMA,
  ...ACCESS_SCHEMA,
  ...STAFF_SCHEMA,
  ...WEBHOOK_SCHEMA,
];

export const FORMAT_2: readonly string[] = [...INTENT_SCHEMA, ...SCRUB_SCHEMA, ...CURRENCY_SCHEMA];

export const FORMAT_3: readonly string[] = EXTENSION_SCHEMA;

export function format4(dialect: Dialect): readonly string[] {
  return [
    ...ORDER_CURRENCY_SCHEMA,
    ...HELD_GOODS_SCHEMA,
    ...attachmentSchema(dialect),
    ...WITHDRAWAL_SCHEMA,
    ...CUSTOMER_ACCESS_SCHEMA,
  ];
}

export function format6(dialect: Dialect): readonly string[] {
  return [
    ...SETTING_SCHEMA,
    ...jobFailureSchema(dialect),
    ...teamSchema(dialect),
    ...searchSchema(dialect),
    ...secondFactorSchema(dialect),
    ...helpSchema(dialect),
    ...reportSchema(dialect),
    ...rehearsalSchema(dialect),
    ...ASSIST_SCHEMA,
  ];
}

export function format7(dialect: Dialect): readonly string[] {
  return [...SHARE_SCHEMA, ...jobClockSchema(dialect), ...PRODUCT_CHANGES_SCHEMA, ...ERASURE_SCHEMA];
}
