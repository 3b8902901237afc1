// The right of withdrawal in Italian. The law prescribes the words of `open` and `confirm`.
import type { withdrawal as english } from "../en/withdrawal.ts";

export const withdrawal: typeof english = {
  open: "Recedere dal contratto qui",
  confirm: "Conferma recesso",
};
