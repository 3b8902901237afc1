// Fills the demo with a week of conversations, each tagged as a sample, so that the console has something to show.
import { randomBytes } from "node:crypto";
import { loadFeatures } from "../../../app/features.ts";
import { HOUR_MS } from "../../../base/time.ts";
import { createDesk, type Desk } from "../../../desk/desk.ts";
import type { Mailer } from "../../../desk/mail.ts";
import { importRecords } from "../../../import/index.ts";
import { prepareRehearsal, startRehearsal } from "../../../modules/rehearsal/rehearsals.ts";
import { recountRound } from "../../../modules/reports/recount.ts";
import { type Account, createAccount } from "../../../modules/staff/accounts.ts";
import { GuichetError } from "../../../runtime/index.ts";
import { demoConfig } from "../shop.ts";
import { addressOf, sampleCustomers, sampleOrders } from "./records.ts";
import type { Stage } from "./scene.ts";
import { WEEK } from "./week.ts";

const COLLEAGUE = { email: "sam@sample.example", name: "Sam (sample)", role: "admin" } as const;

const PAST_TICKETS = [
  { sender: "alice@example.com", message: "Where is my order 0103?" },
  { sender: "alice@example.com", message: "Please refund order 0102" },
  { sender: "alice@example.com", message: "Annulez la commande 0105" },
  { sender: "bob@example.com", message: "I want to speak to a person" },
  { sender: "visitor@sample.example", message: "How long does delivery take?" },
];

/** It delivers nothing. One mailbox is full, so that there is a failed send to look at. */
const nowhere: Mailer = {
  address: "help@shop.example",
  async send({ to }) {
    if (to === addressOf("mateo")) throw new GuichetError("permanent_failure", "552 This sample mailbox is full");
  },
};

/**
 * The week is played on a desk of its own, with no model, no service and no real mail, whatever the demo is given.
 * That desk also runs every job that the week leaves, so call this before the server starts.
 */
export async function addSamples({ store, secret, now, onError }: Desk, owner: Account): Promise<void> {
  const end = now();
  const clock = { time: end };
  const config = demoConfig({ isOwn: true });
  const features = await loadFeatures({ config, env: () => undefined, isServer: false, isDemo: true });
  try {
    const settings = {
      config,
      secret,
      url: () => "https://sample.example",
      now: () => clock.time,
      onError: unlessRefusedMail(onError),
    };
    const desk = createDesk({
      store,
      settings,
      modules: [...features.modulesOn(store), { name: "nowhere", mailer: nowhere }],
    });
    await importRecords(store, "customers", sampleCustomers());
    await importRecords(store, "orders", sampleOrders(end));
    const colleague = await createAccount(
      store.database,
      { ...COLLEAGUE, password: randomBytes(16).toString("hex") },
      end,
    );
    const stage: Stage = { desk, clock, owner, colleague };

    for (const [hoursAgo, play] of WEEK) {
      clock.time = end - hoursAgo * HOUR_MS;
      await play(stage);
    }
    clock.time = end;
    const tickets = PAST_TICKETS.map((ticket) => ({ ...ticket, channel: "mail" }));
    const source = { kind: "csv" as const, tickets, reading: { left_out: [] } };
    await startRehearsal(desk, await prepareRehearsal(desk, source, colleague.name, "sample-tickets.csv"));
    await desk.outbox.drain();
    await recountRound(desk);
  } finally {
    await features.close();
  }
}

function unlessRefusedMail(onError: Desk["onError"]): Desk["onError"] {
  return (error, where) => {
    if (!(error instanceof GuichetError && error.code === "permanent_failure")) onError(error, where);
  };
}
