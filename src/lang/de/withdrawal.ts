// The right of withdrawal in German. The law prescribes the words of `open` and `confirm`.
import type { withdrawal as english } from "../en/withdrawal.ts";

export const withdrawal: typeof english = {
  open: "Vertrag widerrufen",
  confirm: "Widerruf bestätigen",
};
