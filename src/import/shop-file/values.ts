// The values of the shop file. Each message completes a sentence that starts with the bad value.
import { z } from "zod";
import { type Currency, decimalsOf, isCurrency, parseAmount } from "../../shop/money.ts";
import { LIMITS } from "../limits.ts";
import { badInput, quote } from "../report.ts";
import { oneLine, tidy } from "../text.ts";

function value<T>(expected: string, read: (input: string) => T | undefined) {
  return z.unknown().transform((input, context) => {
    const isExact = typeof input === "string" || (typeof input === "number" && Math.abs(input) < 2 ** 53);
    const output = isExact ? read(String(input)) : undefined;
    if (output !== undefined) return output;
    context.issues.push({ code: "custom", message: `is not ${expected}`, input });
    return z.NEVER;
  });
}

export const text = value("text", tidy);

export const name = value("a name", (input) => oneLine(tidy(input)) || undefined);

export const id = value(`an id of 1 to ${LIMITS.idLength} characters`, (input) =>
  input.length > LIMITS.idLength ? undefined : tidy(input) || undefined,
);

/** Text that may be absent, which `""` also says. */
export const optionalText = text.transform((input) => input || null).nullable();

export const integer = value("a whole number", (input) =>
  /^-?\d+$/.test(input) && Math.abs(Number(input)) <= LIMITS.count ? Number(input) + 0 : undefined,
);

export const count = integer.refine((input) => input >= 0, "is below zero");

const ISO_TIME = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|[+-]\d\d:?\d\d)?)?$/;

export const time = value("a time such as 2026-03-04T10:00:00Z", (input) => {
  const [, day = "", clock = "00:00", zone = "Z"] = ISO_TIME.exec(input) ?? [];
  const at = Date.parse(`${day}T${clock}${zone}`);
  // `Date.parse` takes 30 February for 2 March.
  return Number.isNaN(at) || !new Date(day).toISOString().startsWith(day) ? undefined : at;
});

export const currencyCode = value("a currency code, such as EUR", (input) => {
  const code = input.trim().toUpperCase();
  return isCurrency(code) ? code : undefined;
});

export function amount(currency: Currency) {
  return value(amountIn(currency), (input) => parseAmount(input, currency));
}

export function signedAmount(currency: Currency) {
  return value(amountIn(currency), (input) => {
    const size = parseAmount(input.replace(/^-/, ""), currency);
    return size && input.startsWith("-") ? -size : size;
  });
}

function amountIn(currency: Currency): string {
  return `an amount in ${currency}, such as ${(19).toFixed(decimalsOf(currency))}`;
}

export function oneOf<const Word extends string>(words: readonly Word[]) {
  return value(`one of ${words.join(", ")}`, (input) => words.find((word) => word === input.trim().toLowerCase()));
}

/** Throws one line that names the place and quotes the value. */
export function decode<Output>(schema: z.ZodType<Output>, input: unknown, where: string): Output {
  const result = schema.safeParse(input);
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  const path = issue?.path ?? [];
  const found = path.reduce<unknown>((parent, key) => Reflect.get(Object(parent), key), input);
  const place = where + path.map((key) => (typeof key === "number" ? `[${key}]` : `.${String(key)}`)).join("");
  if (found === undefined) throw badInput(place, "it is missing");
  const problem = issue?.code === "invalid_type" ? `is not of the type ${issue.expected}` : issue?.message;
  throw badInput(place, `${quote(found)} ${problem}`);
}
