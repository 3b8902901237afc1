import { z } from "@hono/zod-openapi";
import type { Desk } from "../../desk/desk.ts";
import { staffLanguage } from "../../lang/languages.ts";
import type { Locale } from "../../runtime/index.ts";
import type { AdminRouter, ServerContext } from "../../server/context.ts";
import { paging, queryText } from "../../server/fields.ts";
import { answers, answersPage, staffRoute } from "../../server/route.ts";
import { labelledName } from "../../shop/labels.ts";
import { toDecimal } from "../../shop/money.ts";
import type { Product } from "../../shop/records.ts";
import { cardsOf } from "./card.ts";
import { cardSchema, productSchema } from "./card-schemas.ts";
import { pageOfOrders } from "./paging.ts";

const MAX_FOUND = 8;
const MAX_VARIANTS = 200;

const locale = z.enum(["en", "fr"]).default("en");

const list = staffRoute("GET /customers/{id}/orders", {
  summary: "A customer's orders, newest first, with what is under way on each and what can be done to it",
  request: {
    params: z.object({ id: queryText }),
    query: paging.extend({
      search: queryText.optional().describe("All or part of an order's number"),
      locale: locale.describe("Of the names of payment methods"),
    }),
  },
  responses: answersPage(cardSchema),
});

const choices = staffRoute("GET /order-actions/products", {
  summary: "The products that could be added to an order, or take the place of one of its items",
  request: {
    query: z.object({
      search: queryText.default("").describe(`A name or a SKU. Up to ${MAX_FOUND} are found`),
      variants_of: queryText.optional().describe("A SKU, whose other variants are listed instead"),
      locale: locale.describe("Of the search"),
    }),
  },
  responses: answers(z.object({ items: z.array(productSchema) }), "Those that the shop still sells"),
});

export function cardRoutes(routes: AdminRouter, { desk }: ServerContext): void {
  routes.openapi(list, async (c) => {
    const { id } = c.req.valid("param");
    const { locale, ...query } = c.req.valid("query");
    const { items, next } = await pageOfOrders(desk, id, query);
    return c.json({ items: await cardsOf(desk, id, items, { role: c.var.staff.role, locale }), next }, 200);
  });

  routes.openapi(choices, async (c) => {
    const { search, variants_of: sku, locale } = c.req.valid("query");
    const products = sku === undefined ? await found(desk, search, locale) : await otherVariants(desk, sku);
    const currency = await desk.store.data.currency();
    const items = products
      .filter(({ available }) => available)
      .map((it) => ({ sku: it.sku, name: labelledName(it), price: toDecimal(it.price, currency), in_stock: it.stock }));
    return c.json({ items }, 200);
  });
}

async function found({ store: { data }, shop }: Desk, search: string, locale: Locale): Promise<Product[]> {
  const hits = await shop.catalogue.find({ data, language: staffLanguage(locale) }, search, MAX_FOUND);
  const skus = [...new Set([search, ...hits.map(({ sku }) => sku)])];
  const products = await data.products(skus);
  return skus.flatMap((sku) => products.find((product) => product.sku === sku) ?? []).slice(0, MAX_FOUND);
}

async function otherVariants({ store: { data } }: Desk, sku: string): Promise<Product[]> {
  const [product] = await data.products([sku]);
  const variants = product?.family ? await data.variants(product.family, MAX_VARIANTS) : [];
  return variants.filter((variant) => variant.sku !== sku);
}
