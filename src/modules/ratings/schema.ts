import { z } from "@hono/zod-openapi";
import { RATINGS } from "../../db/schema/reports.ts";
import { time } from "../../server/fields.ts";

export const ratingSchema = z
  .object({ value: z.enum(RATINGS), comment: z.string().nullable(), rated_at: time })
  .openapi("Rating");

export const ratingOrNull = z.union([ratingSchema, z.null()]);
