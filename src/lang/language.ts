import type { ClaimWords } from "./claims.ts";
import type { desk } from "./en/desk.ts";
import type { guide } from "./en/guide.ts";
import type { mcp } from "./en/mcp.ts";
import type { remedies } from "./en/remedies.ts";
import type { runtime } from "./en/runtime.ts";
import type { shop } from "./en/shop.ts";
import type { widget } from "./en/widget.ts";
import type { withdrawal } from "./en/withdrawal.ts";
import type { HelpWords } from "./help.ts";
import type { PlainPhrases } from "./plain.ts";
import type { Requests } from "./requests.ts";
import type { Words } from "./words.ts";

/** French, or else English. It never has another value: a customer's own language is in `languageCode`. */
export type Locale = "en" | "fr";

/** All that customers read. The English files give each part its shape. */
export interface Phrases {
  runtime: typeof runtime;
  mcp: typeof mcp;
  shop: typeof shop;
  remedies: typeof remedies;
  desk: typeof desk;
  guide: typeof guide;
  widget: typeof widget;
  withdrawal: typeof withdrawal;
}

export interface Language {
  /** Such as `de`. `Intl` takes it, for amounts and dates. */
  readonly code: string;
  readonly phrases: Phrases;
  readonly words: Words;
  /** Takes a word in lower case, with its accents. */
  stem(word: string): string;
  readonly help: HelpWords;
  readonly requests: Requests;
  readonly plain: PlainPhrases;
  /** Undefined if the reply check cannot read this language. */
  readonly claims: ClaimWords | undefined;
}

export function localeOf(code: string | undefined): Locale {
  return code === "fr" ? "fr" : "en";
}
