// Customers and staff. They know only what the desk shows them, and tell the auditor what they do.
import type { Desk } from "../../src/desk/desk.ts";
import { STAFF_PHRASES } from "../../src/lang/staff.ts";
import type { Turn } from "../../src/runtime/index.ts";
import type { Task } from "../../src/shop/index.ts";
import { choicesOf } from "../../src/shop/tasks/kinds.ts";
import type { Auditor } from "./auditor.ts";
import { sleep } from "./clock.ts";
import type { Cluster } from "./cluster.ts";
import type { Random } from "./random.ts";
import type { PaymentService } from "./service.ts";
import { cents, claimIn } from "./words.ts";

export interface World {
  random: Random;
  cluster: Cluster;
  service: PaymentService;
  auditor: Auditor;
}

export const CUSTOMERS = ["1", "2"];
export const SKU = "TEA";
/** Each customer has these, as `1a` and so on. No service knows the payment of `d`. */
export const ORDERS = [
  { suffix: "a", status: "delivered", amount: 150_00, isByService: true },
  { suffix: "b", status: "delivered", amount: 60_00, isByService: true },
  { suffix: "c", status: "pending", amount: 40_00, isByService: true },
  { suffix: "d", status: "delivered", amount: 30_00, isByService: false },
  // Only claims are made on this one, each for one unit.
  { suffix: "e", status: "delivered", amount: 20_00, isByService: true, units: 2 },
];

async function tryUpTo<T>(tries: number, { cluster, random }: World, request: (desk: Desk) => Promise<T>) {
  for (let tried = 0; tried < tries; tried++) {
    const reply = await cluster.ask(request);
    if (reply) return reply.answer;
    await sleep(random.between(100, 3_000));
  }
}

export class Customers {
  readonly conversations: { id: string; user: string }[] = [];
  readonly #world: World;
  readonly #orderedIn = new Set<string>();
  #messages = 0;

  constructor(world: World) {
    this.#world = world;
  }

  /** Small amounts leave room for the service to pay one twice. */
  refund(): Promise<void> {
    const { random } = this.#world;
    const amount = (random.chance(0.8) ? random.between(100, 2_000) : random.between(2_000, 12_000)) / 100;
    return this.#ask("process_refund", (user) => ({ order_id: user + random.pick([..."aaabbd"]), amount }));
  }

  claim(): Promise<void> {
    const remedy = this.#world.random.pick(["refund", "replace"]);
    const items = [{ sku: SKU, quantity: 1 }];
    return this.#ask("report_problem", (user) => ({ order_id: `${user}e`, problem: "damaged", items, remedy }));
  }

  order(): Promise<void> {
    return this.#ask("create_order", () => ({ items: [{ sku: SKU, quantity: this.#world.random.between(1, 5) }] }));
  }

  async cancel(): Promise<void> {
    const placed = await this.#recall("ordered");
    const user = placed?.user ?? this.#world.random.pick(CUSTOMERS);
    const order_id = placed && this.#world.random.chance(0.7) ? placed.order : `${user}c`;
    await this.#ask("cancel_order", () => ({ order_id }), user);
  }

  async payAtLink(): Promise<void> {
    const offer = await this.#recall("link");
    if (offer) this.#world.service.payAt(offer.link);
  }

  /** Something of that kind that a customer has been told. */
  async #recall(says: string) {
    const claims = [];
    for (const { id, user } of this.conversations.filter(({ id }) => this.#orderedIn.has(id))) {
      const view = await tryUpTo(1, this.#world, (desk) => desk.shop.conversation(id).transcript());
      claims.push(...(view?.messages ?? []).map(({ text }) => ({ user, ...claimIn(text) })));
    }
    return this.#world.random.pick(claims.filter((claim) => claim.says === says));
  }

  async #ask(tool: string, argsFor: (user: string) => object, user = this.#world.random.pick(CUSTOMERS)) {
    const { random, auditor } = this.#world;
    const id = await this.#conversationOf(user);
    if (!id) return;
    if (tool === "create_order") this.#orderedIn.add(id);
    const [args, key] = [argsFor(user), `message ${++this.#messages}`];
    const playedBy = async (turn) => {
      const outcome = await turn.call(tool, args);
      if (outcome.message) turn.say(outcome.message);
    };
    const { proposal } = (await this.#turn(id, (chat) => chat.send(tool, { key, playedBy }))) ?? {};
    if (!proposal) return;

    await sleep(random.between(1, 500));
    if (random.chance(0.1)) return void (await this.#turn(id, (chat) => chat.decline(proposal.id)));
    auditor.confirmed.set(proposal.id, cents(proposal.total ?? 0));
    const delays = [0, random.pick([0, 30, 2_000])].slice(0, random.between(1, 2));
    await Promise.all(delays.map((ms) => sleep(ms).then(() => this.#turn(id, (chat) => chat.confirm(proposal.id)))));
  }

  async #conversationOf(user: string): Promise<string | undefined> {
    const { random } = this.#world;
    const latest = this.conversations.findLast((it) => it.user === user);
    if (latest && random.chance(0.3)) return latest.id;
    const chat = await tryUpTo(2, this.#world, (desk) => desk.shop.open({ user }));
    if (chat) this.conversations.push({ id: chat.id, user });
    return chat?.id;
  }

  /** A customer may give up after an error, without knowing what became of the request. */
  async #turn(id: string, request: (chat) => Promise<Turn>): Promise<Turn | undefined> {
    const { random, auditor } = this.#world;
    const turn = await tryUpTo(random.between(1, 3), this.#world, (desk) => request(desk.shop.conversation(id)));
    auditor.heard.push(...(turn?.messages ?? []).map((message) => ({ ...message, conversation: id })));
    return turn;
  }
}

/** They do what a task says, and do not agree among themselves on approvals. */
export class Staff {
  readonly #world: World;
  readonly #taken = new Set<string>();

  constructor(world: World) {
    this.#world = world;
  }

  async decide(): Promise<void> {
    const { random, auditor } = this.#world;
    const approval = random.pick((await tryUpTo(1, this.#world, (desk) => desk.shop.approvals())) ?? []);
    if (!approval) return;
    const verdicts = Array.from({ length: random.between(1, 2) }, () => (random.chance(0.8) ? "approve" : "reject"));
    if (verdicts.includes("approve")) auditor.approved.add(approval.id);
    await Promise.all(verdicts.map((it) => tryUpTo(2, this.#world, (desk) => desk.shop[it](approval.id, "Sam"))));
  }

  async work({ all = false } = {}): Promise<void> {
    const page = await tryUpTo(1, this.#world, (desk) => desk.shop.tasks());
    const free = page?.items.filter(({ id }) => !this.#taken.has(id)) ?? [];
    for (const task of all ? free : [this.#world.random.pick(free)]) {
      const choice = task && this.#carryOut(task);
      if (!choice) continue;
      this.#taken.add(task.id);
      if (!(await this.#record(task, choice))) this.#taken.delete(task.id);
    }
  }

  /** Returns nothing for a task that has to wait. */
  #carryOut({ kind, summary, warning, orderId: order, amount, choices }: Task): string | undefined {
    const { random, service, auditor } = this.#world;
    if (kind === "fulfil_order") {
      const choice = random.pick(["paid", "not_paid"]);
      return choice === "paid" && service.collect?.(order) ? undefined : choice;
    }
    if (kind === "stop_order") return random.pick(choices).id;
    if (kind === "ship_replacement") {
      if (service.findReplacement?.(summary)) return "shipped";
      if (random.chance(0.3)) return "not_shipped";
      auditor.sentByHand.push(order);
      return "shipped";
    }
    if (warning === STAFF_PHRASES.en.warnings.stopFirst) return undefined;
    if (kind !== "pay_refund" && kind !== "settle_refund") return choices[0].id;

    service.catchUp();
    auditor.watch();
    const found = service.refunds().find(({ ours, status }) => status !== "failed" && summary.includes(` ${ours} `));
    if (found) return found.status === "paid" ? "found" : undefined;
    // The task says not to pay, until they have answered whether a refund in the shop's records is ours.
    if (!choices.some(({ id }) => id === "paid_back")) return undefined;
    if (kind === "settle_refund" && random.chance(0.3)) return "dropped";
    auditor.paidByHand.push({ order, amount: cents(amount), at: Date.now() });
    return "paid_back";
  }

  /** After an error they look at their list again, and answer again only if the task is still there, as it was. */
  async #record({ id, orderId: order, amount }: Task, choice: string): Promise<boolean> {
    const { cluster, auditor } = this.#world;
    let task;
    do {
      await cluster.ask((desk) => desk.shop.completeTask(id, { staff: "Sam", choice }));
      task = await tryUpTo(100, this.#world, (desk) => desk.store.data.task(id, Date.now()));
    } while (!task.done && choicesOf(task).includes(choice));
    if (task.done?.by !== "Sam" || task.done.choice !== choice) return false;
    if (choice === "dropped") auditor.dropped.push({ order, amount: cents(amount) });
    if (choice === "paid") auditor.collectedByHand.push({ order, amount: cents(amount) });
    return true;
  }
}
