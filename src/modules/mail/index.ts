// E-mail out: the desk's mailer, and the notices that reach a customer who has left the chat.

import { type Check, failed, ok, warning } from "../../desk/check.ts";
import { type Feature, type FeatureSetup, naming } from "../../desk/feature.ts";
import type { Mailer } from "../../desk/mail.ts";
import type { Module } from "../../desk/module.ts";
import { GuichetError } from "../../runtime/index.ts";
import { addressFor, mailUnread, NOTICE_JOB, queueNotice } from "./notices.ts";
import type { SmtpMailer } from "./smtp.ts";

export const mail: Feature = {
  name: "mail",
  load: async ({ env, isServer }) => mailModule(isServer ? await mailerFrom(env) : undefined),
  check: checkMail,
};

function mailModule(mailer: Mailer | undefined): Module {
  return {
    name: "mail",
    mailer,
    replyAddress: addressFor,
    on: queueNotice,
    jobs: { [NOTICE_JOB]: mailUnread },
    routes: async () => (await import("./routes.ts")).routes,
    erase: { conversations: (tx, ids) => tx.deleteFrom("readers").where("conversation_id", "in", ids).execute() },
    guestAddresses: "readers",
  };
}

async function mailerFrom(env: FeatureSetup["env"]): Promise<SmtpMailer | undefined> {
  const url = env("GUICHET_SMTP_URL");
  if (url === undefined) return undefined;
  const { smtpMailer } = await import("./smtp.ts");
  return naming("GUICHET_SMTP_URL (with GUICHET_MAIL_FROM)", () => smtpMailer(url, env("GUICHET_MAIL_FROM") ?? ""));
}

async function checkMail({ env }: FeatureSetup): Promise<Check> {
  const settings = "GUICHET_SMTP_URL and GUICHET_MAIL_FROM";
  try {
    const mailer = await mailerFrom(env);
    if (!mailer) return warning("none: no sign-in codes, and no answers by e-mail", `Set ${settings} in .env.`);
    await mailer.verify();
    return ok("the server accepts the connection");
  } catch (error) {
    if (error instanceof GuichetError) return failed(error, `Correct ${settings}.`);
    if (error instanceof Error && Reflect.get(error, "code") === "EAUTH")
      return failed(error, "Check the user and password in GUICHET_SMTP_URL. Write @ in them as %40.");
    return failed(error, "Check the host and port in GUICHET_SMTP_URL: smtp:// for port 587, smtps:// for 465.");
  }
}
