import { wordList } from "../lists.ts";

export const personal = {
  introductions: [
    "ich heiße",
    "ich heisse",
    "mein Name ist",
    "Herr",
    "Herrn",
    "Frau",
    "Grüße",
    "Grüße,",
    "Grüßen",
    "Grüßen,",
  ],
  nameKindNumber: wordList(`straße strasse str. weg platz gasse allee damm ufer`),
};
