import { wordList } from "../lists.ts";

export const personal = {
  introductions: ["ik heet", "mijn naam is", "meneer", "mevrouw", "dhr.", "mevr.", "groet,", "groeten,"],
  nameKindNumber: wordList(`straat laan weg plein gracht kade singel dijk`),
};
