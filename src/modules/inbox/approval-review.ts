// What staff need in order to decide on a request: who asked, on what evidence, and what the customer has had before.
import { eventsOf } from "../../db/runs.ts";
import type { Desk } from "../../desk/desk.ts";
import type { JournalEvent, Locale } from "../../runtime/index.ts";
import type { Caller } from "../../server/staff-auth.ts";
import { type StaffRequest, staffRequestIn } from "../../shop/staff/request.ts";
import { summaryOf } from "../../shop/staff/summary.ts";
import type { Review } from "./approval-schemas.ts";
import type { ListedApproval } from "./approvals.ts";
import { earlierRemedies } from "./customer-history.ts";
import { evidenceIn } from "./evidence.ts";

const QUOTED_MESSAGES = 3;
const QUOTED_CHARS = 400;

/** `request` is undefined when it is the customer's own. */
export function whyCannotApprove(
  { role, name, session }: Caller,
  { reason }: { reason: string },
  request: StaffRequest | undefined,
): Review["cannot_approve"] {
  if (role === "admin") return null;
  if (reason === "role_limit") return "needs_admin";
  const isOwn = request?.account === undefined ? request?.staff === name : request.account === session?.accountId;
  return isOwn ? "own_request" : null;
}

export async function withReviews(desk: Desk, approvals: ListedApproval[], caller: Caller, locale: Locale) {
  const { data, database } = desk.store;
  const journals = approvals.map(({ conversation_id }) => conversation_id);
  const journalOf = await eventsOf(database.sql, journals, ["opened", "proposed"]);
  const chats = journals.flatMap((id) => chatOf(id, staffRequestIn(journalOf(id))) ?? []);
  const messagesOf = await eventsOf(database.sql, chats, ["message"]);
  const filesOf = await evidenceIn(database.sql, chats);

  async function reviewOf(approval: ListedApproval): Promise<Review> {
    const { id, conversation_id: journal, customer_id: customer, status } = approval;
    const request = staffRequestIn(journalOf(journal));
    const proposed = journalOf(journal)
      .filter((event) => event.type === "proposed")
      .find(({ proposal }) => proposal.id === id);
    const isReadable = proposed && (request || !isReplacedByExtension(desk, approval.tool));
    const summary = isReadable ? await summaryOf(data, proposed.proposal, { locale, now: desk.now() }) : undefined;
    const chat = chatOf(journal, request);
    const messages = chat === undefined ? [] : lastWords(messagesOf(chat), proposed?.at ?? 0);
    return {
      summary: summary ?? approval.summary,
      asked_by: { kind: request ? "staff" : "customer", name: request?.staff ?? null },
      is_customer_told: request?.tell ?? true,
      cannot_approve: whyCannotApprove(caller, approval, request),
      evidence: chat === undefined ? null : { conversation_id: chat, messages, attachments: filesOf(chat) },
      earlier: status === "waiting" && customer !== null ? await earlierRemedies(desk, customer) : null,
    };
  }

  const reviewed = [];
  for (const approval of approvals) reviewed.push({ ...approval, review: await reviewOf(approval) });
  return reviewed;
}

/** An extension may take the name of an action that is switched off, and its terms then mean something else. */
function isReplacedByExtension({ shop }: Desk, tool: string): boolean {
  const [assistant] = shop.agents;
  return assistant.retired.has(tool) && assistant.tools.has(tool);
}

/** The conversation in which the customer spoke. A run has only the one beside which staff started it, if any. */
function chatOf(journal: string, request: StaffRequest | undefined): string | undefined {
  return request ? request.conversation : journal;
}

function lastWords(events: readonly JournalEvent[], until: number): string[] {
  const texts = events.flatMap((event) => (event.type === "message" && event.at <= until && event.text) || []);
  return texts.slice(-QUOTED_MESSAGES).map((text) => {
    const characters = [...text];
    return characters.length > QUOTED_CHARS ? `${characters.slice(0, QUOTED_CHARS).join("")}…` : text;
  });
}
