// The `shares` of guichet.yaml.
import { z } from "zod";

const fraction = z.number().positive().max(1, "expected a fraction of the day's budget, such as 0.1");
const count = z.int().min(1);

export const sharesSchema = z
  .strictObject({
    /** Fractions of `budget.day`. What `guests` leaves is the reserve for customers who are signed in. */
    model_spend: z
      .strictObject({ customer: fraction.default(0.1), address: fraction.default(0.1), guests: fraction.default(0.5) })
      .prefault({}),
    /** How many may be opened in the chat in a day. */
    tickets: z.strictObject({ customer: count.default(20), address: count.default(20) }).prefault({}),
  })
  .prefault({});
