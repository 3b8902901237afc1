import { wordList } from "../lists.ts";

export const personal = {
  introductions: ["mi chiamo", "il mio nome è", "Sig.", "Sig.ra", "signor", "signora", "saluti,"],
  kindNameNumber: wordList(`via viale piazza corso vicolo largo strada`),
};
