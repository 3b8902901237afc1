// The requests that the policy decided on, as the journal has them.
import type { DeskStore } from "../../../db/store.ts";
import type { JournalEvent } from "../../../runtime/index.ts";

const CONVERSATIONS_PER_PAGE = 200;

type Called = Extract<JournalEvent, { type: "called" }>;

export interface PastRequest {
  conversation: string;
  customer: string;
  tool: string;
  args: Called["args"];
  /** The order's number, as it was typed. */
  order: string | undefined;
  /** When it was refused, or when its customer confirmed it. */
  at: number;
  /** The code with which it was refused, if it was. */
  refusal: string | undefined;
  isByStaff: boolean;
  /** The conversation up to the call. */
  journal: JournalEvent[];
}

/** The conversations of customers that were active since then, the latest first. */
export async function* pagesOfConversations({ database: { sql: db } }: DeskStore, since: number) {
  let last: { id: string; updated_at: number } | undefined;
  do {
    const after = last;
    const page = await db
      .selectFrom("conversations")
      .select(["id", "updated_at"])
      .where("updated_at", ">=", since)
      .where("user_id", "is not", null)
      .$if(after !== undefined, (query) =>
        query.where((eb) =>
          eb(eb.refTuple("updated_at", "id"), "<", eb.tuple(after?.updated_at ?? 0, after?.id ?? "")),
        ),
      )
      .orderBy("updated_at", "desc")
      .orderBy("id", "desc")
      .limit(CONVERSATIONS_PER_PAGE)
      .execute();
    if (page.length === 0) return;
    const ids = page.map(({ id }) => id);
    const calls = await db
      .selectFrom("events")
      .select("conversation_id")
      .distinct()
      .where("conversation_id", "in", ids)
      .where("type", "=", "called")
      // Only the call of an action says what it does.
      .where("body", "like", '%"does":%')
      .execute();
    const acting = new Set(calls.map((call) => call.conversation_id));
    yield page.map(({ id, updated_at }) => ({ id, updatedAt: updated_at, hasActions: acting.has(id) }));
    last = page.length === CONVERSATIONS_PER_PAGE ? page.at(-1) : undefined;
  } while (last);
}

/** Those that were refused or confirmed, the latest first. A recap that nobody confirmed came to nothing. */
export function requestsIn(conversation: string, events: readonly JournalEvent[], assistant: string): PastRequest[] {
  const isRun = events.some((event) => event.type === "opened" && event.agent === null);
  const requests: PastRequest[] = [];
  let customer: string | null = null;
  for (const [position, event] of events.entries()) {
    if (event.type === "opened" || event.type === "signed_in") customer = event.user;
    if (event.type !== "called" || event.does === undefined || customer === null) continue;
    const decision = decisionOn(event, events);
    if (!decision) continue;
    const typed: unknown = Object(event.args).order_id;
    requests.push({
      conversation,
      customer,
      tool: event.tool,
      args: event.args,
      order: typeof typed === "string" ? typed : undefined,
      ...decision,
      isByStaff: isRun || event.agent !== assistant,
      journal: events.slice(0, position),
    });
  }
  return requests.reverse();
}

function decisionOn({ outcome, at }: Called, events: readonly JournalEvent[]) {
  if (outcome.status === "refused") return { at, refusal: outcome.code };
  const proposal = outcome.status === "done" ? outcome.effect.id : "proposal" in outcome && outcome.proposal;
  const grant = events.find((event) => event.type === "granted" && event.proposal === proposal);
  // The rules run again at the commit, and may refuse there what they had offered.
  const wentAhead = events.some(
    (event) => (event.type === "committed" || event.type === "held") && event.proposal === proposal,
  );
  return grant && wentAhead ? { at: grant.at, refusal: undefined } : undefined;
}
