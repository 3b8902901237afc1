// E-mail: the desk's mailer, and the channel on which mail is answered.

import { connectorState } from "../../db/connector-state.ts";
import { customerWith } from "../../db/customers.ts";
import { MAIL } from "../../desk/channels/channel.ts";
import { defineFeature } from "../../desk/feature.ts";
import type { Mailer } from "../../desk/mail.ts";
import type { Module } from "../../desk/module.ts";
import { sendMail } from "./compose.ts";
import { addressFor } from "./reply-address.ts";
import { mailSchema } from "./settings.ts";
import { checkMailServer, mailerFrom } from "./smtp-settings.ts";

export const mail = defineFeature({
  name: "mail",
  settings: { mail: mailSchema },
  async load({ env, isServer }) {
    const mailerOn = isServer ? await mailerFrom(env) : undefined;
    return (store) => mailModule(mailerOn?.(connectorState(store.database)));
  },
  check: checkMailServer,
});

function mailModule(mailer: Mailer | undefined): Module {
  return {
    name: "mail",
    mailer,
    channel: {
      name: MAIL,
      limits: { answersPerDay: 30, quickRounds: 6 },
      isReady: (desk) => desk.mailer !== undefined,
      customerAt: (address, { store }) => customerWith(store.database.sql, address),
      send: sendMail,
      read: async (source, desk) => (await import("./intake.ts")).readFor(desk, source),
    },
    replyAddress: addressFor,
    routes: async () => (await import("./routes.ts")).routes,
  };
}
