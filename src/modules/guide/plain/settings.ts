import { z } from "zod";

export const plainSettings = {
  /** Whether code answers what it is sure of, such as a plain "where is my order?", with no model call. */
  plain_answers: z.boolean().default(false),
};
