import { createRoute, z } from "@hono/zod-openapi";
import type { Desk } from "../../desk/desk.ts";
import { writeCustomer, writeOrder } from "../../import/shop-file/write.ts";
import type { ServerContext } from "../../server/context.ts";
import { router } from "../../server/openapi.ts";
import {
  answers,
  answersPage,
  forAdmins,
  forStaff,
  paging,
  personSchema,
  queryText,
  time,
} from "../../server/staff.ts";
import type { AdminEnv } from "../../server/staff-auth.ts";
import { customerExport } from "../privacy/export.ts";

const LATEST_ORDERS = 20;

const params = z.object({ id: queryText });
const records = z.array(z.looseObject({ id: z.string() }));
const profileSchema = z.object({ customer: z.looseObject(personSchema.shape).nullable(), orders: records });

const list = createRoute({
  ...forStaff,
  method: "get",
  path: "/customers",
  summary: "Customers, by id",
  request: {
    query: paging.extend({
      search: queryText.optional().describe("Part of a name or an address, or the id of a customer or an order"),
    }),
  },
  responses: answersPage(personSchema),
});

const read = createRoute({
  ...forStaff,
  method: "get",
  path: "/customers/{id}",
  summary: `A customer and their latest ${LATEST_ORDERS} orders, shaped as in the shop file`,
  request: { params },
  responses: answers(profileSchema, "`customer` is null if the shop's files do not have them"),
});

const exportAll = createRoute({
  ...forAdmins,
  method: "get",
  path: "/customers/{id}/export",
  summary: "All that is stored about a customer",
  request: { params },
  responses: answers(
    profileSchema.extend({
      exported_at: time,
      currency: z.string(),
      record_under_email: profileSchema.shape.customer.describe("A second record, from a file that had no ids"),
      ledger: z.array(z.unknown()),
      conversations: records,
    }),
    "Their record, orders, ledger entries and conversations",
  ),
});

const erase = createRoute({
  ...forAdmins,
  method: "delete",
  path: "/customers/{id}",
  summary: "Erase a customer and their conversations. Orders and the ledger stay, anonymised",
  request: { params },
  responses: answers(
    z.object({
      customers: z.int(),
      conversations: z.int(),
      anonymised_orders: z.int(),
      anonymised_entries: z.int(),
      scrub_pending: z
        .boolean()
        .describe("The erased bytes are still in the SQLite file. Removing them is tried each minute"),
    }),
    "How many records were deleted, and how many anonymised",
  ),
});

export function customerRoutes({ desk }: ServerContext) {
  const { customers } = desk.store.staff;
  const routes = router<AdminEnv>();

  routes.openapi(list, async (c) => {
    const { search, ...page } = c.req.valid("query");
    return c.json(await customers.list(search?.trim(), page), 200);
  });

  routes.openapi(read, async (c) => c.json(await profileOf(desk, c.req.valid("param").id), 200));

  routes.openapi(exportAll, async (c) => {
    const exported = await customerExport(desk, c.req.valid("param").id);
    c.header("content-disposition", 'attachment; filename="customer.json"');
    return c.json(exported, 200);
  });

  routes.openapi(erase, async (c) => {
    const erasure = await desk.staff.eraseCustomer(c.req.valid("param").id);
    const { anonymisedOrders, anonymisedEntries, isScrubPending, ...deleted } = erasure;
    const anonymised = { anonymised_orders: anonymisedOrders, anonymised_entries: anonymisedEntries };
    return c.json({ ...deleted, ...anonymised, scrub_pending: isScrubPending }, 200);
  });
  return routes;
}

async function profileOf({ store: { data }, now }: Desk, id: string) {
  const currency = await data.currency();
  const customer = await data.customer(id);
  return {
    customer: customer ? writeCustomer(customer, currency) : null,
    orders: (await data.ordersOf(id, now(), LATEST_ORDERS)).map((order) => writeOrder(order, currency)),
  };
}
