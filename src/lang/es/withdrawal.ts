// The right of withdrawal in Spanish. The law prescribes the words of `open` and `confirm`.
import type { withdrawal as english } from "../en/withdrawal.ts";

export const withdrawal: typeof english = {
  open: "Desistir del contrato aquí",
  confirm: "Confirmar desistimiento",
};
