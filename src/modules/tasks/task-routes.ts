import { z } from "@hono/zod-openapi";
import { iso } from "../../base/time.ts";
import type { AdminRouter, ServerContext } from "../../server/context.ts";
import { paging, queryText, time } from "../../server/fields.ts";
import { answers, answersPage, body, staffRoute } from "../../server/route.ts";
import type { Task } from "../../shop/index.ts";

const locale = z.enum(["en", "fr"]).default("en").describe("Of the summary and the choices");

const items = z
  .array(z.object({ sku: z.string(), quantity: z.int().min(0) }))
  .optional()
  .describe("Of the task's `goods`, those that are accepted. Default: all");

const taskSchema = z
  .object({
    id: z.string(),
    kind: z.string(),
    summary: z.string(),
    warning: z.string().nullable().describe("Why to stop or wait before acting. The summary starts with it"),
    choices: z.array(z.object({ id: z.string(), label: z.string() })),
    order_id: z.string().nullable(),
    customer_id: z.string().nullable(),
    conversation_id: z.string().nullable(),
    amount: z.string().nullable(),
    currency: z.string(),
    goods: z
      .array(z.object({ sku: z.string(), name: z.string(), quantity: z.int() }))
      .describe("Of a return that may be accepted in part. Otherwise empty"),
    opened_at: time,
    done: z.object({ at: time, by: z.string(), choice: z.string() }).nullable(),
  })
  .openapi("Task");

const list = staffRoute("GET /tasks", {
  summary: "What is booked and waits for a person, oldest first; or what was done, latest first",
  request: { query: paging.extend({ status: z.enum(["open", "done"]).default("open"), locale }) },
  responses: answersPage(taskSchema),
});

const complete = staffRoute("POST /tasks/{id}/complete", {
  summary: "End a task with one of its choices. The first answer stands",
  request: {
    params: z.object({ id: queryText }),
    body: body(z.object({ choice: z.string().optional(), items, locale })),
  },
  responses: answers(taskSchema, "The task"),
});

export function taskRoutes(routes: AdminRouter, { desk }: ServerContext): void {
  routes.openapi(list, async (c) => {
    const { items, next } = await desk.shop.tasks(c.req.valid("query"));
    return c.json({ items: items.map(taskJson), next }, 200);
  });
  routes.openapi(complete, async (c) => {
    const answer = { ...c.req.valid("json"), staff: c.var.staff.name };
    return c.json(taskJson(await desk.shop.completeTask(c.req.valid("param").id, answer)), 200);
  });
}

function taskJson({ id, kind, summary, warning, choices, amount, done, ...task }: Task): z.infer<typeof taskSchema> {
  return {
    id,
    kind,
    summary,
    warning,
    choices,
    order_id: task.orderId,
    customer_id: task.customerId,
    conversation_id: task.conversationId,
    amount,
    currency: task.currency,
    goods: task.goods,
    opened_at: iso(task.openedAt),
    done: done && { ...done, at: iso(done.at) },
  };
}
