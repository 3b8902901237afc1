import { z } from "@hono/zod-openapi";
import type { Overrides } from "../desk/settings/fields.ts";

/** Room for the longest lists that the settings allow. */
export const MAX_OVERRIDES_BYTES = 512 * 1024;

/** A body is JSON, so whatever it holds is too. Each value is checked against its own field later. */
export const overridesSchema = z
  .record(z.string().max(200), z.unknown())
  .transform((values) => values as Overrides)
  .describe("All of the console's values, as guichet.yaml would write them, by a path such as `returns.within_days`");
