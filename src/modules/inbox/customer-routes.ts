import { z } from "@hono/zod-openapi";
import type { Desk } from "../../desk/desk.ts";
import { writeCustomer, writeOrder } from "../../import/shop-file/write.ts";
import type { AdminRouter, ServerContext } from "../../server/context.ts";
import { paging, personSchema, queryText } from "../../server/fields.ts";
import { profileSchema } from "../../server/record-schemas.ts";
import { answers, answersPage, staffRoute } from "../../server/route.ts";
import { listCustomers } from "./customers.ts";

const LATEST_ORDERS = 20;

const params = z.object({ id: queryText });

const list = staffRoute("GET /customers", {
  summary: "Customers, by id",
  request: {
    query: paging.extend({
      search: queryText.optional().describe("Part of a name or an address, or the id of a customer or an order"),
    }),
  },
  responses: answersPage(personSchema),
});

const read = staffRoute("GET /customers/{id}", {
  summary: `A customer and their latest ${LATEST_ORDERS} orders, shaped as in the shop file`,
  request: { params },
  responses: answers(profileSchema, "`customer` is null if the shop's files do not have them"),
});

export function customerRoutes(routes: AdminRouter, { desk }: ServerContext): void {
  routes.openapi(list, async (c) => {
    const { search, ...page } = c.req.valid("query");
    return c.json(await listCustomers(desk.store.database.sql, search?.trim(), page), 200);
  });

  routes.openapi(read, async (c) => c.json(await profileOf(desk, c.req.valid("param").id), 200));
}

async function profileOf({ store: { data }, now }: Desk, id: string) {
  const currency = await data.currency();
  const customer = await data.customer(id);
  return {
    customer: customer ? writeCustomer(customer, currency) : null,
    orders: (await data.ordersOf(id, now(), LATEST_ORDERS)).map((order) => writeOrder(order, currency)),
  };
}
