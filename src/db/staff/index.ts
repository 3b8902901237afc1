import { sqlSpend } from "../../desk/cost/usage.ts";
import { sqlPause } from "../../desk/model-switch.ts";
import type { StaffStore } from "../../desk/staff/index.ts";
import { sqlApprovals } from "../../modules/inbox/approvals.ts";
import { sqlInbox } from "../../modules/inbox/conversations.ts";
import { sqlCustomers } from "../../modules/inbox/customers.ts";
import { sqlErasure } from "../../modules/privacy/erasure.ts";
import { sqlStats } from "../../modules/reports/tallies.ts";
import { sqlAccounts } from "../../modules/staff/account-queries.ts";
import { sqlSessions } from "../../modules/staff/session-queries.ts";
import type { Database } from "../database.ts";

export function sqlStaff(database: Database): StaffStore {
  return {
    accounts: sqlAccounts(database),
    sessions: sqlSessions(database),
    inbox: sqlInbox(database),
    approvals: sqlApprovals(database),
    customers: sqlCustomers(database),
    erasure: sqlErasure(database),
    stats: sqlStats(database),
    spend: sqlSpend(database),
    pause: sqlPause(database),
  };
}
