// The right of withdrawal in Dutch. The law prescribes the words of `open` and `confirm`.
import type { withdrawal as english } from "../en/withdrawal.ts";

export const withdrawal: typeof english = {
  open: "Hier de overeenkomst herroepen",
  confirm: "Herroeping bevestigen",
};
