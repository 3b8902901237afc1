import { defineAgent, type Guide, refuse, toolsFor } from "guichet-runtime";
import { z } from "zod";
import type { Database } from "./database.ts";

export type Member = { tenant: string; role: "owner" | "manager" | "viewer" };
const { defineRead, defineAction } = toolsFor<Database, Member>();

const MONTHLY_CENTS = { solo: 3_000, team: 12_000, business: 40_000 };
const CENTS_WITHOUT_APPROVAL = 5_000;
const dollars = (cents: number) => (cents / 100).toFixed(2);
const subscriptionOf = (db: Database, tenant: string) =>
  db.selectFrom("subscriptions").select("plan").where("tenant", "=", tenant).executeTakeFirstOrThrow();
const invoicesOf = (db: Database, tenant: string) => db.selectFrom("invoices").selectAll().where("tenant", "=", tenant);

// No tool takes a tenant as an argument. It comes from the context, which the model cannot set.
const account = defineRead({
  name: "account",
  description: "Gives the account's plan and invoices.",
  input: z.object({}),
  run: async (_input, { data, context }) => ({
    ...(await subscriptionOf(data, context.tenant)),
    invoices: await invoicesOf(data, context.tenant).orderBy("id").execute(),
  }),
});

const changePlan = defineAction({
  name: "change_plan",
  description: "Moves the account to another plan.",
  input: z.object({ plan: z.enum(["solo", "team", "business"]) }),
  when: ({ role }) => role === "owner",
  does: "change",
  async prepare({ plan }, { data, context: { tenant } }) {
    const { plan: from } = await subscriptionOf(data, tenant);
    if (from === plan) return refuse("same_plan", `You are already on the ${plan} plan.`);
    const recap = `Move from ${from} to ${plan}, at $${dollars(MONTHLY_CENTS[plan])} a month.`;
    return { terms: { from, plan }, recap, locks: [`tenant:${tenant}`] };
  },
  async commit({ plan }, { data, context }) {
    await data.updateTable("subscriptions").set({ plan }).where("tenant", "=", context.tenant).execute();
    return { receipt: `You are now on the ${plan} plan.` };
  },
});

const credit = defineAction({
  name: "credit",
  description: "Credits all or part of a paid invoice back to the account.",
  // PostgreSQL's `integer` holds 32 bits.
  input: z.object({ invoice: z.string().regex(/^INV-\d+$/), cents: z.int32().positive() }),
  when: ({ role }) => role !== "viewer",
  does: "refund",
  // This runs again just before the commit, under the lock, even if the manager takes days.
  async prepare({ invoice, cents }, { data, context: { tenant } }) {
    const found = await invoicesOf(data, tenant).where("id", "=", invoice).executeTakeFirst();
    if (!found) return refuse("no_such_invoice", "Your account has no such invoice.");
    const left = found.paid_cents - found.credited_cents;
    if (cents > left) return refuse("too_much", `Only $${dollars(left)} of that invoice is left to credit.`);
    // Earlier credits count, so that a large one cannot pass in pieces.
    const approval = found.credited_cents + cents > CENTS_WITHOUT_APPROVAL ? "large_credit" : undefined;
    const recap = `Credit $${dollars(cents)} on invoice ${invoice}.`;
    return { terms: { invoice, cents }, recap, total: dollars(cents), approval, locks: [`tenant:${tenant}`] };
  },
  // `data` is the journal's own transaction here, so the credit and its receipt are stored together or not at all.
  async commit({ invoice, cents }, { data }) {
    const row = data.updateTable("invoices").where("id", "=", invoice);
    await row.set((column) => ({ credited_cents: column("credited_cents", "+", cents) })).execute();
    return { receipt: `$${dollars(cents)} is credited on invoice ${invoice}.` };
  },
});

export const billing = defineAgent({
  name: "billing",
  instructions: ({ tenant, role }) => `You help the ${role} of ${tenant} with billing. Look the account up first.`,
  tools: [account, changePlan, credit],
});

/** Answers when there is no model, or it is down. Its calls pass the same checks as a model's. */
export const guide: Guide = async ({ text, call, say }) => {
  const [tool = "", first, second] = text.trim().split(/\s+/);
  const commands = new Map([
    ["account", {}],
    ["change_plan", { plan: first }],
    ["credit", { invoice: first, cents: Number(second) || 0 }],
  ]);
  if (!commands.has(tool)) return say('Try "account", "change_plan business" or "credit INV-1001 2000".');
  const outcome = await call(tool, commands.get(tool));
  if (outcome.status === "ok") say(JSON.stringify(outcome.output));
  if (outcome.status === "refused") say(outcome.message);
  if (outcome.status === "error") say("That command is mistyped, or is not for your role.");
};
