// The built server, killed again and again while it pays refunds. The simulation's auditor keeps the books.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { Auditor } from "../simulation/auditor.ts";
import { Random } from "../simulation/random.ts";
import type { PaymentService } from "../simulation/service.ts";
import { serviceOver } from "../simulation/stripe-service.ts";
import { cableTo } from "../support/cable.ts";
import { commandInFolder } from "../support/command.ts";
import { onPostgres } from "../support/database.ts";
import { ADMIN_TOKEN, SECRET } from "../support/server.ts";
import { type Fault, STRIPE_KEY, StripeDouble, WEBHOOK_SECRET } from "../support/stripe.ts";
import { Crowd, inParallel, type Wish } from "./crowd.ts";
import { lockFile } from "./file-lock.ts";
import { ownPostgres } from "./postgres.ts";
import { Replicas } from "./replicas.ts";

const isFull = process.env.TEST_CHAOS === "full";
const { refunds: REFUNDS, kills: KILLS } = isFull ? { refunds: 2_000, kills: 50 } : { refunds: 60, kills: 3 };
/** A server takes some 8 s to give up on its database, so the quick run on SQLite goes without. */
const STALLS = isFull || onPostgres ? 1 : 0;
const REPLICAS = onPostgres ? 3 : 2;
const ORDER_CENTS = 100_00;
/** A 500 after which nothing happens takes 23 hours to settle, so that one is left to the simulation. */
const FAULTS: Fault[] = [
  "unreachable",
  "lost_reply",
  "hang",
  "rate_limit",
  "error_but_done",
  "error_then_done",
  "slow",
  "declined",
  "pending",
];

test(
  `${REFUNDS} refunds, each confirmed twice, are paid once through ${KILLS} kills`,
  async () => {
    const started = Date.now();
    const random = new Random(Number(process.env.TEST_SEED ?? 1));
    const postgres = onPostgres ? await ownPostgres() : undefined;
    const stripe = new StripeDouble();
    const service = serviceOver(stripe, random);
    const wishes = wishesOf(random);
    const cable = postgres && (await cableTo(postgres.url));
    const { replicas, orders, folder } = await openShop(wishes, cable?.location ?? "shop.db", stripe, service, random);
    const auditor = new Auditor(service, orders);
    const crowd = new Crowd(replicas, auditor);

    const figures = { faults: 0, restarts: 0, stalls: 0 };
    stripe.fault = () => {
      if (!random.chance(0.2)) return undefined;
      figures.faults++;
      return random.pick(FAULTS);
    };
    stripe.afterRequest = () => auditor.watch();
    const stopStripe = runStripe(service, replicas, auditor, random);

    // Each round has one blow, which falls once it is well under way. The next starts when all is up again.
    const blows = Array.from({ length: KILLS }, () => () => replicas.killOne());
    if (postgres) blows.splice(KILLS / 2, 0, () => postgres.restart().then(() => figures.restarts++));
    async function stall() {
      cable?.freeze();
      const release = cable?.thaw ?? lockFile(join(folder, "shop.db"));
      await replicas.awaitRefusal().finally(release);
      figures.stalls++;
    }
    if (STALLS > 0) blows.splice(1, 0, stall);
    const round = Math.floor(REFUNDS / blows.length);
    let recovery: Promise<unknown> = Promise.resolve();
    await inParallel(wishes, async (wish, index) => {
      if (index % round < round - 1) await recovery;
      else recovery = recovery.then(() => sleep(random.between(0, 300))).then(blows.shift());
      if (isFull && index % 200 === 0) console.log(`refund ${index} of ${REFUNDS}`);
      await crowd.getRefund(wish, index);
    });
    await recovery;

    await stopStripe();
    await crowd.awaitOutcomes();
    await crowd.clearTasks();
    auditor.audit(await crowd.view(), { staffAreDone: true });
    await crowd.sayHello();

    const acknowledged = crowd.chats.filter(({ hasReceipt }) => hasReceipt).length;
    const [byStripe, byStaff] = [stripe.paidOut().length, auditor.paidByHand.length];
    const found = (rule) => auditor.findings.filter((finding) => finding.startsWith(rule)).length;
    console.table({
      "Refunds acknowledged": acknowledged,
      Confirmations: crowd.figures.confirmations,
      "Refunds asked for again, after a plain failure": crowd.figures.askedAgain,
      "Replicas killed": replicas.figures.kills,
      "Database restarts": figures.restarts,
      "Database frozen or locked": figures.stalls,
      "Requests cut short": replicas.figures.cut,
      "Requests answered 503": replicas.figures.unavailable,
      "Faults at Stripe": figures.faults,
      "Paid by Stripe": byStripe,
      "Refused or failed, and paid by staff": byStaff,
      "Paid twice": found("overpaid"),
      Lost: found("lost"),
      "Conversations that answer afterwards": crowd.figures.answering,
      "Conversations stuck": found("stuck"),
      Seconds: Math.round((Date.now() - started) / 1000),
    });
    expect(auditor.findings).toEqual([]);
    expect([acknowledged, byStripe + byStaff, replicas.figures.kills]).toEqual([REFUNDS, REFUNDS, KILLS]);
    expect(figures.stalls).toBe(STALLS);
    expect(replicas.figures.cut).toBeGreaterThan(0);
  },
  isFull ? 3_600_000 : 600_000,
);

/** Two to an order, and small enough that Stripe would pay each twice if it were asked to. */
function wishesOf(random: Random): Wish[] {
  return Array.from({ length: REFUNDS }, (_, index) => ({
    customer: `C${Math.floor(index / 10)}`,
    order: `O${Math.floor(index / 2)}`,
    amount: `${1 + (index % 10)}.${random.between(10, 99)}`,
  }));
}

async function openShop(
  wishes: Wish[],
  database: string,
  stripe: StripeDouble,
  service: PaymentService,
  random: Random,
) {
  const { folder, guichet } = commandInFolder();
  const { url, close } = await stripe.listen();
  onTestFinished(close);
  const owners = new Map(wishes.map(({ order, customer }) => [order, customer]));
  const paid = { status: "delivered", total: ORDER_CENTS / 100, paid: ORDER_CENTS / 100, lines: [] };
  const file = {
    currency: "EUR",
    customers: [...new Set(owners.values())].map((id) => ({ id, name: id })),
    orders: [...owners].map(([id, customer_id]) => ({ id, customer_id, ...paid, ...service.charge(id, ORDER_CENTS) })),
  };
  writeFileSync(join(folder, "shop.json"), JSON.stringify(file));
  writeFileSync(join(folder, "guichet.yaml"), "refunds: { approve_above: { per_shop_day: 1000000 } }");
  const env = {
    GUICHET_DB: database,
    GUICHET_SECRET: SECRET,
    GUICHET_ADMIN_TOKEN: ADMIN_TOKEN,
    GUICHET_STRIPE_KEY: STRIPE_KEY,
    GUICHET_STRIPE_URL: url,
    GUICHET_STRIPE_WEBHOOK_SECRET: WEBHOOK_SECRET,
  };
  expect(await guichet(["import", "shop.json"], { env })).toMatchObject({ code: 0 });
  const replicas = new Replicas(env, folder, random);
  await replicas.start(REPLICAS);
  return { replicas, folder, orders: [...owners.keys()].map((order) => ({ order, amount: ORDER_CENTS })) };
}

/** Stripe moves on by itself, and its webhooks come once, twice or never. Returns how to end its faults. */
function runStripe(service: PaymentService, replicas: Replicas, auditor: Auditor, random: Random) {
  async function sendWebhooks(): Promise<void> {
    auditor.watch();
    const copies = (webhook) => Array(random.pick(webhook.isOnlyWord ? [1, 2] : [0, 1, 1, 2])).fill(webhook);
    await inParallel(service.webhooks().flatMap(copies).reverse(), (webhook) => {
      const { body, headers } = webhook.request();
      return replicas.json("POST", "/v1/webhooks/stripe", { body, headers: Object.fromEntries(headers) });
    });
  }
  let isOver = false;
  const running = (async () => {
    for (; !isOver; await sleep(1_000)) {
      service.moveOn();
      await sendWebhooks();
    }
  })();
  onTestFinished(() => {
    isOver = true;
  });
  return async () => {
    isOver = true;
    await running;
    service.recover();
    await sendWebhooks();
  };
}
