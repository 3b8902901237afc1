import { InvalidArgumentError } from "commander";

export const JSON_FLAG = ["--json", "print one JSON document"] as const;

export const LOCALE_FLAG = ["--locale <language>", "en, fr, de, es, it, nl, or one that an extension adds"] as const;

export const upTo = (most: number) => (text: string) => {
  if (/^[1-9]\d*$/.test(text) && Number(text) <= most) return Number(text);
  throw new InvalidArgumentError(`It must be a whole number from 1 to ${most}.`);
};
