import { wordList } from "../lists.ts";

export const personal = {
  introductions: ["my name is", "Mr", "Mr.", "Mrs", "Mrs.", "Ms", "Ms.", "Dr", "Dr.", "regards,"],
  numberNameKind: wordList(`street st road rd avenue ave lane drive boulevard way court row close`),
};
