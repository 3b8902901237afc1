import { wordList } from "../lists.ts";

export const personal = {
  introductions: ["je m'appelle", "mon nom est", "Mme", "M.", "monsieur", "madame", "cordialement,"],
  numberKindName: wordList(`rue avenue av av. boulevard bd chemin impasse allée allee place quai route cours`),
};
