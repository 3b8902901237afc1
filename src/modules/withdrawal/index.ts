// The right of withdrawal, around the shop's `withdraw_order`: notices, their acknowledgement, and the page.

import { type Check, ok, warning } from "../../desk/check.ts";
import { type FeatureSetup, featureOf } from "../../desk/feature.ts";
import { described } from "../../desk/job-handler.ts";
import { reportUnconfirmed, UNCONFIRMED_JOB } from "./by-mail.ts";
import { describeAcknowledgement, describeReceipt, describeTicket } from "./describe-jobs.ts";
import { addressOfNotice } from "./intake.ts";
import { ACKNOWLEDGE_JOB, acknowledge, mailReceipt, RECEIPT_JOB } from "./mail.ts";
import { erase, exportNotices } from "./privacy.ts";
import { recordNotice } from "./record.ts";
import { openTicket, TICKET_JOB } from "./tickets.ts";

/** It reacts whatever the settings say, since a program on the library may have `withdraw_order` on by itself. */
export const withdrawal = featureOf(
  {
    name: "withdrawal",
    on: recordNotice,
    jobs: {
      [ACKNOWLEDGE_JOB]: described(acknowledge, describeAcknowledgement),
      [RECEIPT_JOB]: described(mailReceipt, describeReceipt),
      [TICKET_JOB]: described(openTicket, describeTicket),
      [UNCONFIRMED_JOB]: described(reportUnconfirmed, ({ payload }) => ({
        order: typeof payload === "string" ? payload : null,
      })),
    },
    routes: async () => (await import("./routes.ts")).routes,
    replyAddress: addressOfNotice,
    guestAddresses: "withdrawals",
    erase,
    export: { customer: exportNotices },
  },
  checkWithdrawal,
);

async function checkWithdrawal({ config, env }: FeatureSetup): Promise<Check | undefined> {
  if (!config.withdrawal) return undefined;
  if (env("GUICHET_SMTP_URL") !== undefined) return ok(`${config.withdrawal.days} days; the page is at /withdraw`);
  return warning(
    "withdrawal needs mail: no notice can be acknowledged",
    "Set GUICHET_SMTP_URL and GUICHET_MAIL_FROM in .env.",
  );
}
