import type { Schemas } from "../../../../api-types.ts";

/** A fact's values, each ready to go into a sentence: quoted, translated or joined. */
export type Shown = Record<Exclude<keyof Schemas["ImportFact"], "code" | "place" | "examples">, string>;

export type Sentence = string | ((it: Shown) => string);

export type Sentences = Partial<Record<Schemas["ImportFact"]["code"], Sentence>>;

export type InAnotherLanguage<English> = Record<keyof English, Sentence>;
