// The right of withdrawal in English. The law prescribes the words of `open` and `confirm`.

export const withdrawal = {
  open: "Withdraw from contract here",
  confirm: "Confirm withdrawal",
};
