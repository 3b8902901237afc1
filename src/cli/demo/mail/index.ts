// The demo's mail server: what the desk sends is printed, and shown on the storefront's mailbox page.

import type { Mailer } from "../../../desk/mail.ts";
import type { Module } from "../../../desk/module.ts";
import { nodemailerFields } from "../../../modules/mail/headers.ts";
import { Mailbox } from "./mailbox.ts";

const SHOP_ADDRESS = "help@shop.example";

/** It comes last among the modules, so a mail server that is set up is used. */
export function demoMail(print: (...lines: string[]) => void): Module {
  const mailbox = new Mailbox();
  const mailer = {
    address: SHOP_ADDRESS,
    async send(mail) {
      const { to, subject, text, html, files = [] } = mail;
      const { messageId = `<${crypto.randomUUID()}@demo.example>`, references = [] } = nodemailerFields(
        mail,
        SHOP_ADDRESS,
      );
      const thread = { messageId, references: [references].flat() };
      mailbox.keep({ owner: to, isFromShop: true, subject, text, html, files, ...thread, at: Date.now() });
      print("", `E-mail to ${to}: ${subject}`, text.replace(/^/gm, "  | "));
    },
  } satisfies Mailer;
  return {
    name: "demo-mail",
    mailer,
    routes: async () => ({ open: [(await import("./routes.ts")).mailboxRoutes(mailbox, mailer)] }),
  };
}
