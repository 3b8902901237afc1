import { wordList } from "../lists.ts";

export const personal = {
  introductions: ["me llamo", "mi nombre es", "Sr.", "Sra.", "señor", "señora", "saludos,", "atentamente,"],
  kindNameNumber: wordList(`calle avenida avda. plaza paseo camino carretera ronda`),
};
