// What a front end may show with a message's text.

import { z } from "@hono/zod-openapi";
import { buttonSchema, choiceSchema, intentSchema } from "../desk/buttons.ts";
import { orderCardSchema } from "../desk/order-cards.ts";
import { productCardSchema } from "../desk/product-cards.ts";
import { sourceSchema } from "../desk/sources.ts";

const button = z
  .object({
    ...buttonSchema.shape,
    text: buttonSchema.shape.text.describe("What a press sends as the customer's message. Default: the label"),
  })
  .openapi("Button");

const row = z
  .object({
    title: z.string(),
    amount: z.string(),
    note: z.string().optional(),
    button: z.int().optional().describe("A position among the message's buttons"),
  })
  .openapi("Row");

const source = z.object(sourceSchema.shape).openapi("Source");
const orderCard = z.object(orderCardSchema.shape).openapi("OrderCard");
const productCard = z.object(productCardSchema.shape).openapi("ProductCard");

/** Its TypeScript type is left open because the journal stores `extra` as plain JSON. A test holds real answers to it. */
export const extraSchema: z.ZodType = z
  .object({
    buttons: z.array(button).optional(),
    rows: z.array(row).optional().describe("The text's lines after the first, for a front end that lays them out"),
    sources: z.array(source).optional(),
    orders: z.array(orderCard).optional().describe("The orders that were read in this turn, as they stood then"),
    products: z
      .array(productCard)
      .optional()
      .describe("Up to 4 of the products that the model read, or those in `rows`"),
    after_sign_in: button.optional(),
    intent: intentSchema
      .optional()
      .describe("On guided mode's first message in a turn, and on a plain answer from code: what the customer wants"),
    order_id: z.string().optional().describe("The order that a guided message is about"),
    draft: choiceSchema.nullish().describe("The basket or request that the customer's next message may amend"),
  })
  .openapi("Extra");
