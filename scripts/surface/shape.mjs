// The one form in which both TypeScript declarations and routes are recorded and compared.

/**
 * @typedef {object} Shape What can be at one place, such as an export, a parameter or a field.
 * @property {Set<string>} types Its alternatives, such as `string`, `null`, `"open"` or `object`.
 * @property {boolean} optional
 * @property {Map<string, Shape>} parts By the step that reaches each, such as `.id` or `(0)`. Shapes may share one map.
 * @property {boolean} [isArgument] It travels against its parent, as a parameter or a request does.
 * @property {boolean} [isMadeByGuichet] A program may pass it on, but never writes one.
 */

const USUAL_TAGS = ["type", "kind", "status", "event"];

export const isStringLiteral = (type) => type.startsWith('"');

export const memberStep = (name) => (/^\w+$/.test(name) ? `.${name}` : `.${JSON.stringify(name)}`);

/** Splits a step such as `[kind="order"].items`. Undefined for any other step. */
export function readVariantStep(step) {
  const [, tag, value, member] = /^\[(\w+)=(.+?)\](\..+)$/.exec(step) ?? [];
  return tag ? { tag, value, member } : undefined;
}

/**
 * The members of a union of objects, as `[step, { types, optional }]`. A member that every object has is described by
 * what reading it gives, so splitting a type into variants changes nothing. The others are listed under their tag.
 *
 * Each object is a map from a member's name to `{ type, optional }`. `literalsOf` gives a type's values, or undefined
 * if it is not made of literals.
 */
export function membersOfUnion(objects, literalsOf) {
  const isCommon = (name) => objects.every((object) => object.has(name));
  const valuesOf = (object, name) => literalsOf(object.get(name).type);
  const isTag = (name) => {
    const values = objects.map((object) => valuesOf(object, name));
    return values.every(Boolean) && new Set(values.map(String)).size > 1;
  };
  const names = [...(objects[0]?.keys() ?? [])].sort();
  const tag = [...USUAL_TAGS, ...names].find((name) => isCommon(name) && isTag(name));

  const members = new Map();
  for (const object of objects) {
    const variants = tag ? valuesOf(object, tag).map((value) => `[${tag}=${value}]`) : ["[some]"];
    for (const [name, { type, optional }] of object) {
      for (const variant of isCommon(name) ? [""] : variants) {
        const step = variant + memberStep(name);
        const earlier = members.get(step) ?? { types: [], optional: false };
        members.set(step, { types: [...earlier.types, type], optional: earlier.optional || optional });
      }
    }
  }
  return members;
}
