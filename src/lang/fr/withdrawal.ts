// The right of withdrawal in French. The law prescribes the words of `open` and `confirm`.
import type { withdrawal as english } from "../en/withdrawal.ts";

export const withdrawal: typeof english = {
  open: "Renoncer au contrat ici",
  confirm: "Confirmer la rétractation",
};
