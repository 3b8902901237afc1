// The placeholders of guichet.yaml: ${customer.id}, ${customer.email}, ${args.NAME} and ${env.NAME}.
// A text is filled in one pass, so a value that looks like a placeholder stays as it is.

import type { FeatureSetup } from "../../desk/feature.ts";
import { GuichetError, type Json, type ToolContext } from "../../runtime/index.ts";
import type { ShopData } from "../../shop/data.ts";

const PLACEHOLDER = /\$\{([^{}]*)\}/g;

export const CUSTOMER_FIELDS = ["customer.id", "customer.email"];

/** By the name between the braces. */
export type Values = Record<string, string | number | boolean>;

export function placeholdersIn(template: Json | undefined): string[] {
  if (typeof template === "string") return [...template.matchAll(PLACEHOLDER)].map(([, name = ""]) => name);
  return template instanceof Object ? Object.values(template).flatMap(placeholdersIn) : [];
}

/** Refuses any placeholder that is not among `allowed`. "env" there allows every variable. */
export function requireOnly(allowed: readonly string[], where: string, template: Json | undefined): void {
  const isAllowed = (name: string) => allowed.includes(name.startsWith("env.") ? "env" : name) && name !== "env";
  const stray = placeholdersIn(template).find((name) => !isAllowed(name));
  if (stray === undefined) return;
  const choices = allowed.map((name) => `\${${name === "env" ? "env.NAME" : name}}`).join(", ") || "no placeholder";
  throw new GuichetError("bad_setting", `${where} cannot hold \${${stray}}: it takes ${choices}`);
}

/** A tool that is for customers must say whose data it is about, and only Guichet may say that. */
export function requireIdentity(template: Json, isForGuests: boolean): void {
  const namesCustomer = placeholdersIn(template).some((name) => CUSTOMER_FIELDS.includes(name));
  if (namesCustomer && isForGuests) throw new GuichetError("bad_setting", "a tool for guests cannot name the customer");
  if (namesCustomer || isForGuests) return;
  const ways = CUSTOMER_FIELDS.map((name) => `\${${name}}`).join(" or ");
  throw new GuichetError("bad_setting", `it must send ${ways}, unless it is a read with guests: true`);
}

/** The variables that the template names. They are read once, so that one which is missing stops the start. */
export function secretsFor(template: Json, env: FeatureSetup["env"]): Values {
  const names = placeholdersIn(template).filter((name) => name.startsWith("env."));
  return Object.fromEntries(
    names.map((name) => {
      const variable = name.slice("env.".length);
      const value = env(variable);
      if (value === undefined) throw new GuichetError("bad_setting", `the variable ${variable} is not set`);
      return [name, value];
    }),
  );
}

/** What the template needs of the signed-in customer. Undefined if that is an address, and the shop has none for them. */
export async function customerValues(
  template: Json,
  { user, data }: ToolContext<ShopData, string | null>,
): Promise<Values | undefined> {
  if (user === null) return {};
  if (!placeholdersIn(template).includes("customer.email")) return { "customer.id": user };
  const email = (await data.customer(user))?.email;
  return email ? { "customer.id": user, "customer.email": email } : undefined;
}

export function fillText(
  template: string,
  values: Values,
  encode: (value: string, name: string) => string = (value) => value,
): string {
  return template.replace(PLACEHOLDER, (_, name: string) => encode(String(values[name]), name));
}

/** A text that is only a placeholder takes its value's type, so that a number stays a number. */
export function fillJson(template: Json, values: Values): Json {
  if (Array.isArray(template)) return template.map((item) => fillJson(item, values));
  if (template instanceof Object)
    return Object.fromEntries(Object.entries(template).map(([key, item]) => [key, fillJson(item, values)]));
  if (typeof template !== "string") return template;
  const [first] = placeholdersIn(template);
  return first !== undefined && template === `\${${first}}` ? (values[first] ?? null) : fillText(template, values);
}
