// The settings that the console may change, and what its values make of those in guichet.yaml.
import { z } from "zod";
import type { Json } from "../../runtime/index.ts";
import type { Config } from "../config.ts";

/** The console's values, written as in guichet.yaml, by a path such as `refunds.approve_above.per_order`. */
export type Overrides = Readonly<Record<string, Json>>;

/** By path. */
export type Fields = ReadonlyMap<string, z.ZodType>;

export interface SettingFault {
  /** The field's path, followed by the place within its value. */
  path: string;
  code: string;
  message: string;
}

/**
 * A section that is always there is divided into its fields. One that may be left out, such as `hours`, is a single
 * field, so that the file and the console never each give half of it.
 */
export function fieldsOf(shape: z.ZodRawShape, prefix = ""): Fields {
  return new Map(
    Object.entries(shape).flatMap(([key, schema]) => {
      const section = schema instanceof z.ZodPrefault ? schema.unwrap() : undefined;
      if (section instanceof z.ZodObject) return [...fieldsOf(section.shape, `${prefix}${key}.`)];
      return schema instanceof z.ZodType ? [[prefix + key, schema] as const] : [];
    }),
  );
}

export function faultsIn(overrides: Overrides, fields: Fields): SettingFault[] {
  return Object.entries(overrides).flatMap(([path, value]): SettingFault[] => {
    const field = fields.get(path);
    if (!field) return [{ path, code: "unknown_setting", message: "the console cannot change this setting" }];
    const issues = parseField(field, value).error?.issues ?? [];
    return issues.map(({ code, message, path: within }) => ({ path: [path, ...within].join("."), code, message }));
  });
}

/** The console's value wins, field by field. A field that only a newer release knows is left out. */
export function overridden<Whole extends Config>(file: Whole, overrides: Overrides, fields: Fields): Whole {
  return Object.entries(overrides).reduce((config, [path, value]) => {
    const field = fields.get(path);
    if (!field) return config;
    const { data, error } = parseField(field, value);
    // Going by the file instead could loosen a limit that the owner has tightened.
    if (error) throw new Error(`the saved setting ${path} is not valid: ${error.issues[0]?.message}`);
    return withValue(config, path.split("."), data);
  }, file);
}

/** What guichet.yaml says for a field, as it is written there. Undefined if it says nothing. */
export function writtenIn({ written }: Config, path: string): unknown {
  return path.split(".").reduce((section: unknown, key) => Reflect.get(Object(section), key), written);
}

/** Null switches off what the file sets, unless the field gives null a meaning of its own. */
function parseField(field: z.ZodType, value: Json) {
  const isUnset = value === null && !field.safeParse(null).success;
  return field.safeParse(isUnset ? undefined : value);
}

function withValue<Section extends object>(section: Section, [key = "", ...rest]: string[], value: unknown): Section {
  return { ...section, [key]: rest.length === 0 ? value : withValue(Object(Reflect.get(section, key)), rest, value) };
}
