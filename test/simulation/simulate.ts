// One seed's story: people and faults, then calm, then the audit.
import { text } from "node:stream/consumers";
import { exportShop, importRecords } from "guichet/import";
import { offlineModules } from "../../src/app/features.ts";
import { DAY_MS, HOUR_MS, iso } from "../../src/base/time.ts";
import type { DeskStore } from "../../src/db/store.ts";
import { deskStoreOn } from "../../src/db/store.ts";
import { sendMessage } from "../../src/desk/chat.ts";
import { receiveWebhook } from "../../src/desk/tasks/updates.ts";
import { resolveConversation } from "../../src/modules/inbox/conversations.ts";
import { Auditor, type Finding, type View } from "./auditor.ts";
import { jump, onFakeClock, START, sleep } from "./clock.ts";
import { Cluster, type ClusterOptions, simulatedDatabase } from "./cluster.ts";
import { CUSTOMERS, Customers, ORDERS, SKU, Staff, type World } from "./people.ts";
import { Random } from "./random.ts";
import type { PaymentService, ServiceMaker, Webhook } from "./service.ts";
import { claimIn } from "./words.ts";

const STEPS = 20;
const PAUSES_MS = [0, 10, 100, 1_000, 6_000];
/** Past a retry, a proposal, a key's life, an approval and the patience for a pending refund. */
const JUMPS_MS = [60_000, HOUR_MS, HOUR_MS, 12 * HOUR_MS, 23 * HOUR_MS, 25 * HOUR_MS, 8 * DAY_MS, 31 * DAY_MS];
/** By then every retry has come round, and every link has expired. */
const CALM_MS = [60_000, HOUR_MS, HOUR_MS, DAY_MS, HOUR_MS, HOUR_MS];

interface Outcome {
  findings: Finding[];
  /** How often each fault struck, and each thing was said or done. */
  tally: Record<string, number>;
  /** All that customers were told, with when. */
  story: string[];
}

export async function simulate(seed: number, maker: ServiceMaker, tamper?: ClusterOptions["tamper"]): Promise<Outcome> {
  const tally = {};
  const count = (what: string) => {
    tally[what] = (tally[what] ?? 0) + 1;
  };
  const random = new Random(seed);
  const service = maker(random, count);
  const database = await simulatedDatabase();
  const store = deskStoreOn(database);
  const auditor = new Auditor(service, await stock(store, service));
  const afterCall = () => auditor.watch();
  const onSurprise = (error) => auditor.find("error", error.stack.split("\n", 2).join(""));
  const builtIn = await offlineModules(store);
  const modules = builtIn.filter(({ name }) => name !== "shopify" && name !== "woocommerce");
  const jobsLeft = () => database.sql.selectFrom("jobs").select("id").execute();

  const { said } = await onFakeClock(async () => {
    const cluster = new Cluster({ database, random, service, modules, count, afterCall, onSurprise, tamper });
    const story = new Story({ random, cluster, service, auditor }, store, jobsLeft);
    await story.storm();
    const view = await story.aftermath();
    for (const { id } of await database.sql.selectFrom("holds").select("id").execute())
      auditor.find("stuck", `${id} still holds money, though nothing waits for staff`);
    return view;
  }).finally(database.close);

  for (const misuse of service.misuses?.() ?? []) auditor.find("error", misuse);
  for (const claim of said.flatMap(({ text }) => claimIn(text) ?? [])) count(`told: ${claim.says}`);
  for (const { status } of service.refunds()) count(`refunds at the service: ${status}`);
  for (const _ of service.replacements?.() ?? []) count("replacements at the service");
  for (const _ of auditor.sentByHand) count("replacements by staff");
  for (const _ of auditor.paidByHand) count("refunds by staff");
  const story = said.map(({ at, conversation, text }) => `${new Date(at).toISOString()} ${conversation} ${text}`);
  return { findings: [...new Set(auditor.findings)], tally, story };
}

async function stock(store: DeskStore, service: PaymentService) {
  const orders = CUSTOMERS.flatMap((customer_id) =>
    ORDERS.map(({ suffix, status, amount, isByService, units = 1 }) => {
      const id = customer_id + suffix;
      const payment = isByService && service.charge(id, amount, { customer: customer_id, status, units });
      const lines = [{ sku: SKU, name: "Tea", quantity: units, unit_price: amount / units / 100 }];
      const dates = status === "delivered" && { delivered_at: iso(START) };
      return { id, customer_id, status, total: amount / 100, paid: amount / 100, lines, ...dates, ...payment };
    }),
  );
  const customers = CUSTOMERS.map((id) => ({ id, name: id }));
  await importRecords(store, "customers", customers);
  await importRecords(store, "products", [{ sku: SKU, name: "Tea", price: "7.77", stock: 1_000, ...service.product }]);
  await importRecords(store, "orders", orders);
  return orders.map(({ id, paid, lines }) => ({ order: id, amount: paid * 100, units: lines[0].quantity }));
}

class Story {
  readonly #world: World;
  readonly #store: DeskStore;
  readonly #jobsLeft: () => Promise<{ id: string }[]>;
  readonly #customers: Customers;
  readonly #staff: Staff;
  readonly #underWay: Promise<unknown>[] = [];
  #webhooks: Webhook[] = [];

  constructor(world: World, store: DeskStore, jobsLeft: () => Promise<{ id: string }[]>) {
    this.#world = world;
    this.#store = store;
    this.#jobsLeft = jobsLeft;
    this.#customers = new Customers(world);
    this.#staff = new Staff(world);
  }

  /** Nobody waits for anybody else, so all of this overlaps. */
  async storm(): Promise<void> {
    const { random, cluster, service, auditor } = this.#world;
    const weighted: [number, () => unknown][] = [
      [5, () => this.#customers.refund()],
      [3, () => this.#customers.claim()],
      [2, () => this.#customers.order()],
      [1, () => this.#customers.cancel()],
      [3, () => this.#customers.payAtLink()],
      [2, () => this.#staff.decide()],
      [3, () => this.#staff.work()],
      [3, () => service.moveOn()],
      [1, () => cluster.ask((desk) => desk.shop.chores())],
      [1, () => cluster.restart()],
    ];
    const steps = weighted.flatMap(([weight, step]) => Array(weight).fill(step));
    const [lossRate, deliveryRate] = [random.pick([0, 0.3, 1]), random.pick([0.1, 0.5, 0.9])];

    for (let step = 0; step < STEPS; step++) {
      this.#underWay.push(random.pick(steps)());
      auditor.watch();
      this.#webhooks.push(...service.webhooks());
      for (const webhook of this.#webhooks.filter(() => random.chance(deliveryRate))) {
        if (!webhook.isOnlyWord && random.chance(lossRate)) this.#forget(webhook);
        else this.#underWay.push(this.#deliver(webhook, random.chance(0.2)));
      }
      if (random.chance(0.5)) this.#underWay.push(cluster.ask((desk) => desk.outbox.drain()));
      await sleep(random.pick(PAUSES_MS));
      if (random.chance(0.12)) await this.#skip(random.pick(JUMPS_MS));
    }
  }

  /** The desk has to catch up alone first. Then staff clear their lists, and nothing may be left. */
  async aftermath(): Promise<View> {
    const { cluster, service, auditor } = this.#world;
    cluster.recover();
    await this.#skip(0);
    service.recover();
    auditor.watch();
    this.#webhooks = [...this.#webhooks, ...service.webhooks()].filter(({ isOnlyWord }) => isOnlyWord);
    for (const webhook of this.#webhooks) await this.#deliver(webhook, false);
    await this.#runJobs();
    auditor.audit(await this.#view(), { staffAreDone: false });

    const { data } = this.#store;
    const left = async () => (await data.countTasks({ status: "open" })) + (await this.#store.approvals()).length;
    await cluster.ask((desk) => desk.shop.chores());
    for (let round = 0; round < 2 * STEPS && (await left()) > 0; round++) {
      await this.#staff.decide();
      await this.#staff.work({ all: true });
      await this.#catchUp();
      await cluster.idle();
    }
    await this.#runJobs();
    if ((await left()) > 0) auditor.find("stuck", "staff cannot clear their lists");
    const view = await this.#view();
    auditor.audit(view, { staffAreDone: true });

    for (const { id } of this.#customers.conversations) {
      const reply = await cluster.ask(async (desk) => {
        const turn = await sendMessage(desk, id, { text: "Hello" });
        if (turn.state !== "with_human") return turn;
        await resolveConversation(desk, id, "Sam");
        return sendMessage(desk, id, { text: "Hi" });
      });
      if (!reply?.answer.reply) auditor.find("stuck", `${id} does not answer`);
    }
    return view;
  }

  async #deliver(webhook: Webhook, willRepeat: boolean): Promise<void> {
    const { cluster } = this.#world;
    const wasTaken = await cluster.ask((desk) => receiveWebhook(cluster.serviceName, webhook.request(), desk));
    if (wasTaken && !willRepeat) this.#forget(webhook);
  }

  /** A live shop is read now and then, which makes up for its webhooks that were lost. */
  async #catchUp(): Promise<void> {
    const { cluster, service } = this.#world;
    if (!service.sync) return;
    service.catchUp();
    await cluster.ask(service.sync);
  }

  #forget(webhook: Webhook): void {
    this.#webhooks = this.#webhooks.filter((it) => it !== webhook);
  }

  /** A jump waits for what is under way: no request hangs in the air for a day. */
  async #skip(ms: number): Promise<void> {
    await Promise.all(this.#underWay.splice(0));
    await this.#world.cluster.idle();
    jump(ms);
  }

  async #runJobs(): Promise<void> {
    const { cluster, auditor } = this.#world;
    for (const wait of CALM_MS) {
      await this.#skip(wait);
      await this.#catchUp();
      for (let before = "", left = "?"; left !== before; ) {
        await cluster.ask((desk) => desk.outbox.drain());
        await cluster.idle();
        if (this.#world.service.sync) this.#world.service.catchUp();
        [before, left] = [left, JSON.stringify(await this.#jobsLeft())];
      }
      if ((await this.#jobsLeft()).length === 0) return;
    }
    // A link that does not expire, or the refund of a cancellation that is in doubt, waits for staff's answer.
    const tasks = await this.#store.data.tasks({ status: "open", limit: 200 }, Date.now());
    const awaited = tasks.filter(({ kind }) => kind === "fulfil_order" || kind === "settle_change");
    const waiting = awaited.flatMap(({ entry, order }) => [
      entry,
      ...order.entries.filter((it) => it.about === entry.id),
    ]);
    for (const { id } of await this.#jobsLeft()) {
      if (!waiting.some((entry) => id.includes(` ${entry.id} `))) auditor.find("stuck", `the job ${id} never ends`);
    }
  }

  async #view(): Promise<View> {
    const { answer } = await this.#world.cluster.ask(async ({ shop }) => {
      const said = [];
      for (const { id } of this.#customers.conversations) {
        const { messages } = await shop.conversation(id).transcript();
        said.push(...messages.map((message) => ({ ...message, conversation: id })));
      }
      return { said: said.sort((a, b) => a.at - b.at), tasks: (await shop.tasks({ limit: 200 })).items };
    });
    return { ...JSON.parse(await text(exportShop(this.#store))), ...answer };
  }
}
