// Under `ratings` in guichet.yaml. It is here and not in its module, because the channels ask for ratings too.
import { z } from "zod";
import type { Desk } from "../desk.ts";
import { ownSettings } from "../settings/live.ts";

export const ratingSettings = {
  /** With `ask`, the widget and the mails ask for a rating once a matter has ended. */
  ratings: z.strictObject({ ask: z.boolean().default(true) }).prefault({}),
};

export function asksForRatings(desk: Desk): boolean {
  const hasRatings = desk.modules.some(({ editable }) => editable === ratingSettings);
  return hasRatings && ownSettings(desk, ratingSettings).ratings.ask;
}
