// Under `ratings` in guichet.yaml.
import { z } from "zod";

export const ratingSettings = {
  /** With `ask`, the widget and the mails ask for a rating once a matter has ended. */
  ratings: z.strictObject({ ask: z.boolean().default(true) }).prefault({}),
};
