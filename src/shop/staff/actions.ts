// Staff act on an order in two steps. A trial shows them the terms, and a run commits those terms or nothing.
import { createHash } from "node:crypto";
import { STAFF_PHRASES } from "../../lang/staff.ts";
import { GuichetError, type Locale, type Run, type Runtime, type Store } from "../../runtime/index.ts";
import type { ShopAgents } from "../agents.ts";
import type { ShopRecords } from "../data.ts";
import type { PresentOrder } from "../ledger.ts";
import type { StaffRole } from "../policy.ts";
import type { OrderAction, StaffRequest } from "./request.ts";
import { summaryOf } from "./summary.ts";

interface Asked {
  customer: string;
  order: string;
  action: OrderAction;
  /** The action's arguments, but for `order_id`. */
  input: object;
  role: StaffRole;
  locale: Locale;
}

interface Confirmed extends Asked, Pick<StaffRequest, "account" | "conversation" | "tell"> {
  staff: string;
  /** From the preview. */
  terms: string;
  /** The same key again returns the first result. */
  key: string;
}

type Refused = { status: "refused"; reason: string; message: string };

/** `terms` stands for all that was shown. `approval` is why someone would have to approve it. */
export type Preview =
  { status: "offered"; summary: string; terms: string; total?: string; currency?: string; approval?: string } | Refused;

/** What a run stores as its result. */
type Result = { run: string } & ({ status: "booked" | "awaiting_approval"; id: string } | Refused);

interface Parts {
  runtime: Runtime<ShopRecords>;
  agents: ShopAgents;
  store: Store<ShopRecords>;
  now(): number;
}

export class OrderActions {
  readonly #parts: Parts;

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  /** Changes nothing, and leaves no journal. */
  async preview({ customer, order, action, input, role, locale }: Asked): Promise<Preview> {
    const { runtime, store, now } = this.#parts;
    const { agent } = this.#toolFor(role, action);
    const args = { ...input, order_id: order };
    const offer = await runtime.trial.call({ agent, user: customer, language: locale, tool: action, args });
    if (!("terms" in offer)) return inStaffWords(refusalIn(offer), locale);

    const summary = (await summaryOf(store.data, offer, { locale, now: now() })) ?? offer.recap;
    const terms = digestOf(offer.terms, await store.data.orderOf(customer, order, now()));
    return {
      status: "offered",
      summary,
      terms,
      total: offer.total,
      currency: offer.currency,
      approval: offer.approval,
    };
  }

  /** If the terms are no longer those of the preview, it is refused as `terms_changed`. */
  async confirm(confirmed: Confirmed): Promise<Result> {
    const { runtime, store, now } = this.#parts;
    const { key, role: _role, locale, ...request } = confirmed;
    const { customer, conversation, tell } = request;
    // A run stores its request, which would bring back the id and the address of a customer who has just been erased.
    if (!(await store.data.orderOf(customer, request.order, now())))
      throw new GuichetError("bad_input", `order_id: customer ${customer} has no order ${request.order}`);
    const chat = tell && conversation !== undefined ? runtime.conversation(conversation) : undefined;
    const language = (await chat?.transcript())?.language ?? locale;

    // Two colleagues who confirm at once take turns, so the second finds that the order has changed.
    const result = await store.exclusive(`orders of ${customer}`, () =>
      runtime.coordinate({ key: `order action ${key}`, request, language }, async (run) =>
        this.#carryOut(run, confirmed, await run.data.orderOf(customer, request.order, now())),
      ),
    );
    return result.status === "refused" ? { ...result, ...inStaffWords(result, locale) } : result;
  }

  async #carryOut(run: Run<ShopRecords>, confirmed: Confirmed, order: PresentOrder | undefined): Promise<Result> {
    const { customer, action, input, role, staff, terms } = confirmed;
    const { agent, tool } = this.#toolFor(role, action);
    // After a crash, this runs again on a journal that may already hold its effect.
    const earlier = resultIn(run);
    if (earlier) return earlier;

    run.as(customer).grant(tool, { scope: { staff, terms }, covers: (offered) => digestOf(offered, order) === terms });
    const outcome = await run.caller(agent)(action, { ...input, order_id: confirmed.order });
    return resultIn(run) ?? { run: run.id, ...refusalIn(outcome) };
  }

  #toolFor(role: StaffRole, action: OrderAction) {
    const agent = this.#parts.agents.byRole[role];
    const tool = agent.tools.get(action);
    if (tool?.kind !== "action") throw new GuichetError("conflict", `this shop does not offer ${action}`);
    return { agent, tool };
  }
}

function resultIn(run: Run<ShopRecords>): Result | undefined {
  const [[effect], [approval]] = [run.effects(), run.approvals()];
  if (effect) return { run: run.id, status: "booked", id: effect.id };
  return approval && { run: run.id, status: "awaiting_approval", id: approval.id };
}

/** It also covers what else has been booked or asked on the order, so two people cannot each make the same refund. */
function digestOf(terms: unknown, order: PresentOrder | undefined): string {
  const read = [terms, order?.entries.map(({ id }) => id), order?.requests];
  return createHash("sha256").update(JSON.stringify(read)).digest("base64url");
}

function refusalIn(outcome: { status: string } | { status: string; code: string; message: string }): Refused {
  if (!("code" in outcome)) throw new Error(`an order's action ended as ${outcome.status}`);
  const { code, message } = outcome;
  if (code === "invalid_arguments") throw new GuichetError("bad_input", message);
  return { status: "refused", reason: code === "not_granted" ? "terms_changed" : code, message };
}

function inStaffWords({ status, reason, message }: Refused, locale: Locale): Refused {
  const own = Object.entries(STAFF_PHRASES[locale].refusals).find(([code]) => code === reason);
  return { status, reason, message: own?.[1] ?? message };
}
