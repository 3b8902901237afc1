// What the console needs to draw a control for each setting.
import { z } from "zod";
import type { Desk } from "../../desk/desk.ts";
import { countryCode } from "../../shop/countries.ts";
import { USUAL_WINDOW_DAYS } from "../../shop/decisions/return.ts";

const LETTERS = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];

/** The defaults that a decision applies, where the schema has none. */
const IMPLIED_DEFAULTS: Record<string, unknown> = { "returns.within_days": USUAL_WINDOW_DAYS };

export function jsonSchemaOf(path: string, field: z.ZodType) {
  const schema = z.toJSONSchema(field, {
    io: "input",
    unrepresentable: "any",
    // Zod leaves out the default of a value that it transforms, such as an amount.
    override({ zodSchema, jsonSchema }) {
      if (zodSchema instanceof z.ZodDefault) jsonSchema.default = zodSchema.def.defaultValue;
    },
  });
  return { default: IMPLIED_DEFAULTS[path], ...schema };
}

/** What can be picked, where a schema takes any name. */
export function choicesOn({ modules, shop }: Desk) {
  const pairs = LETTERS.flatMap((first) => LETTERS.map((second) => first + second));
  return {
    channels: ["chat", ...modules.flatMap(({ channel }) => channel?.name ?? [])],
    countries: pairs.filter((code) => countryCode(code) === code),
    languages: shop.languages.all.map(({ code }) => code),
  };
}
