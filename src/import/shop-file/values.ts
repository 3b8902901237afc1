// The values of the shop file.

import { z } from "zod";
import { type Currency, decimalsOf, isCurrency, parseAmount } from "../../shop/money.ts";
import { LIMITS } from "../limits.ts";
import { type BadValue, badInput, badValue, type Place } from "../messages/index.ts";
import { oneLine, tidy } from "../text.ts";

/** Zod hands `params` back with the issue, which is how `decode` learns the problem. */
export function because(problem: BadValue) {
  return { params: { problem } };
}

function value<T>(otherwise: BadValue, read: (input: string) => T | undefined) {
  return z.unknown().transform((input, context) => {
    const isExact = typeof input === "string" || (typeof input === "number" && Math.abs(input) < 2 ** 53);
    const output = isExact ? read(String(input)) : undefined;
    if (output !== undefined) return output;
    context.issues.push({ code: "custom", input, ...because(otherwise) });
    return z.NEVER;
  });
}

export const text = value({ code: "not_text" }, tidy);

export const name = value({ code: "not_a_name" }, (input) => oneLine(tidy(input)) || undefined);

export const id = value({ code: "not_an_id", limit: LIMITS.idLength }, (input) =>
  input.length > LIMITS.idLength ? undefined : tidy(input) || undefined,
);

/** Text that may be absent, which `""` also says. */
export const optionalText = text.transform((input) => input || null).nullable();

export const integer = value({ code: "not_a_whole_number" }, (input) =>
  /^-?\d+$/.test(input) && Math.abs(Number(input)) <= LIMITS.count ? Number(input) + 0 : undefined,
);

export const count = integer.refine((input) => input >= 0, because({ code: "below_zero" }));

const ISO_TIME = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|[+-]\d\d:?\d\d)?)?$/;

export const time = value({ code: "not_a_time" }, (input) => {
  const [, day = "", clock = "00:00", zone = "Z"] = ISO_TIME.exec(input) ?? [];
  const at = Date.parse(`${day}T${clock}${zone}`);
  // `Date.parse` takes 30 February for 2 March.
  return Number.isNaN(at) || !new Date(day).toISOString().startsWith(day) ? undefined : at;
});

export const currencyCode = value({ code: "not_a_currency" }, (input) => {
  const code = input.trim().toUpperCase();
  return isCurrency(code) ? code : undefined;
});

export function amount(currency: Currency) {
  return value(notAnAmountIn(currency), (input) => parseAmount(input, currency));
}

export function signedAmount(currency: Currency) {
  return value(notAnAmountIn(currency), (input) => {
    const size = parseAmount(input.replace(/^-/, ""), currency);
    return size && input.startsWith("-") ? -size : size;
  });
}

function notAnAmountIn(currency: Currency): BadValue {
  return { code: "not_an_amount_in", currency, amount: (19).toFixed(decimalsOf(currency)) };
}

export function oneOf<const Word extends string>(words: readonly Word[]) {
  return value({ code: "not_one_of", choices: words }, (input) =>
    words.find((word) => word === input.trim().toLowerCase()),
  );
}

/** Throws one line that names the place and quotes the value. */
export function decode<Output>(schema: z.ZodType<Output>, input: unknown, where: Place): Output {
  const result = schema.safeParse(input);
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  const path = issue?.path ?? [];
  const found = path.reduce<unknown>((parent, key) => Reflect.get(Object(parent), key), input);
  const within = path.map((key) => (typeof key === "number" ? `[${key}]` : `.${String(key)}`)).join("");
  const place = { ...where, path: where.path + within };
  throw found === undefined ? badInput(place, { code: "absent" }) : badValue(place, found, problemIn(issue));
}

function problemIn(issue: z.core.$ZodIssue | undefined): BadValue {
  if (issue?.code === "invalid_type") return { code: "not_of_type", name: issue.expected };
  const ours: BadValue | undefined = issue?.code === "custom" ? issue.params?.problem : undefined;
  return ours ?? { code: "invalid", detail: issue?.message ?? "" };
}
