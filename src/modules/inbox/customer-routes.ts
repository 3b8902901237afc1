import { createRoute, z } from "@hono/zod-openapi";
import type { Desk } from "../../desk/desk.ts";
import { writeCustomer, writeOrder } from "../../import/shop-file/write.ts";
import type { ServerContext } from "../../server/context.ts";
import { router } from "../../server/openapi.ts";
import { profileSchema } from "../../server/record-schemas.ts";
import { answers, answersPage, forStaff, paging, personSchema, queryText } from "../../server/staff.ts";
import type { AdminEnv } from "../../server/staff-auth.ts";
import { listCustomers } from "./customers.ts";

const LATEST_ORDERS = 20;

const params = z.object({ id: queryText });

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

export function customerRoutes({ desk }: ServerContext) {
  const routes = router<AdminEnv>();

  routes.openapi(list, async (c) => {
    const { search, ...page } = c.req.valid("query");
    return c.json(await listCustomers(desk.store.database.sql, search?.trim(), page), 200);
  });

  routes.openapi(read, async (c) => c.json(await profileOf(desk, c.req.valid("param").id), 200));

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
