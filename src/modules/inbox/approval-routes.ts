import { z } from "@hono/zod-openapi";
import { staffRequestOf } from "../../db/runs.ts";
import type { Desk } from "../../desk/desk.ts";
import { GuichetError } from "../../runtime/index.ts";
import type { AdminRouter, ServerContext } from "../../server/context.ts";
import { idParams, paging } from "../../server/fields.ts";
import { bodyText } from "../../server/limits.ts";
import { answers, answersPage, staffRoute } from "../../server/route.ts";
import type { Caller } from "../../server/staff-auth.ts";
import { whyCannotApprove, withReviews } from "./approval-review.ts";
import { approvalSchema, decisionSchema } from "./approval-schemas.ts";
import { approvalById, checkedReason, decisionJson, listApprovals, MAX_REASON_CHARS } from "./approvals.ts";

const FORBIDDEN = {
  needs_admin: "this request is past an agent's limit, so only an admin may approve it",
  own_request: "an agent may not approve their own request",
};

const locale = z.enum(["en", "fr"]);
const decided = answers(decisionSchema, "Where the request ended up");

const list = staffRoute("GET /approvals", {
  summary: "What waits for staff, oldest first; or what was decided, latest first",
  request: {
    query: paging.extend({
      status: z.enum(["waiting", "decided"]).default("waiting"),
      locale: locale.optional().describe("Adds each request's `review`, in that language"),
    }),
  },
  responses: answersPage(approvalSchema),
});

const read = staffRoute("GET /approvals/{id}", {
  summary: "A request, with what staff need to decide on it",
  request: { params: idParams, query: z.object({ locale: locale.default("en") }) },
  responses: answers(approvalSchema, "The request"),
});

const approve = staffRoute("POST /approvals/{id}/approve", {
  summary: "Approve a request. The first decision stands",
  request: { params: idParams },
  responses: decided,
});

const reject = staffRoute("POST /approvals/{id}/reject", {
  summary: "Reject a request. The first decision stands",
  request: {
    params: idParams,
    // Clients send no body under any content type, which a zod schema here would refuse. `reasonIn` reads it instead.
    body: {
      content: {
        "application/json": {
          schema: {
            type: "object",
            properties: {
              reason: {
                type: "string",
                maxLength: MAX_REASON_CHARS,
                description: "Told to the customer word for word",
              },
            },
          },
        },
      },
    },
  },
  responses: decided,
});

export function approvalRoutes(routes: AdminRouter, { desk }: ServerContext): void {
  const db = desk.store.database.sql;

  routes.openapi(list, async (c) => {
    const { status, locale, ...paging } = c.req.valid("query");
    const { items, next } = await listApprovals(db, status, desk.now(), paging);
    return c.json({ items: locale ? await withReviews(desk, items, c.var.staff, locale) : items, next }, 200);
  });

  routes.openapi(read, async (c) => {
    const approval = await approvalById(db, c.req.valid("param").id);
    const [reviewed = approval] = await withReviews(desk, [approval], c.var.staff, c.req.valid("query").locale);
    return c.json(reviewed, 200);
  });

  routes.openapi(approve, async (c) => {
    const { id } = c.req.valid("param");
    await requireApprover(desk, id, c.var.staff);
    return c.json(decisionJson(await desk.shop.approve(id, c.var.staff.name)), 200);
  });

  routes.openapi(reject, async (c) => {
    const reason = reasonIn(await bodyText(c.req));
    return c.json(decisionJson(await desk.shop.reject(c.req.valid("param").id, c.var.staff.name, { reason })), 200);
  });
}

/** Why a request waits, and who made it, never change, so this needs no lock. */
async function requireApprover({ store }: Desk, id: string, caller: Caller): Promise<void> {
  const approval = await store.approval(id);
  if (!approval) return;
  const obstacle = whyCannotApprove(caller, approval, await staffRequestOf(store.database.sql, approval.conversation));
  if (obstacle) throw new GuichetError("forbidden", FORBIDDEN[obstacle]);
}

function reasonIn(body: string): string | undefined {
  if (body.trim() === "") return undefined;
  let sent: unknown;
  try {
    sent = JSON.parse(body);
  } catch {
    throw new GuichetError("bad_input", 'send no body, or JSON such as {"reason": "…"}');
  }
  return checkedReason(Reflect.get(Object(sent), "reason"));
}
