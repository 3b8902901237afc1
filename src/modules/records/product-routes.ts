import { z } from "@hono/zod-openapi";
import type { AdminRouter, ServerContext } from "../../server/context.ts";
import { paging, queryText } from "../../server/fields.ts";
import { answers, staffRoute } from "../../server/route.ts";
import { type Currency, toDecimal } from "../../shop/money.ts";
import { type ListedProduct, ProductList } from "./product-list.ts";

const productSchema = z
  .object({
    sku: z.string(),
    name: z.string(),
    price: z.string(),
    currency: z.string(),
    stock: z.int().nullable().describe("What is left after what was sold or is held in chat. Null is not counted"),
    available: z.boolean().describe("False when the shop has stopped selling it, whatever the stock"),
    family: z.string().nullable(),
    options: z.record(z.string(), z.string()),
    variants: z.int().describe("How many products its family has, itself included"),
    image: z.string().nullable(),
    url: z.string().nullable(),
  })
  .openapi("ListedProduct");

const list = staffRoute("GET /products", {
  summary: "The products, by name",
  request: {
    query: paging.extend({ search: queryText.default("").describe("Parts of the name, the options or the SKU") }),
  },
  responses: answers(
    z.object({ items: z.array(productSchema), next: z.string().nullable(), total: z.int() }),
    "A page",
  ),
});

export function productRoutes(routes: AdminRouter, { desk: { store } }: ServerContext): void {
  const products = new ProductList(store.data);
  routes.openapi(list, async (c) => {
    const { search, ...asked } = c.req.valid("query");
    const { items, ...page } = await products.page(search, asked);
    const currency = await store.data.currency();
    return c.json({ items: items.map((product) => productJson(product, currency)), ...page }, 200);
  });
}

function productJson(product: ListedProduct, currency: Currency): z.infer<typeof productSchema> {
  const { sku, name, stock, available, family, options, variants, image = null, url = null } = product;
  const price = toDecimal(product.price, currency);
  return { sku, name, price, currency, stock, available, family, options, variants, image, url };
}
