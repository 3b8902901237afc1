// The shape of each route's request and responses, read from an OpenAPI document.
import { memberStep, membersOfUnion } from "./shape.mjs";

export function routeShapes(document) {
  const resolve = (it) => {
    if (!it.$ref) return it;
    const [, ...keys] = it.$ref.split("/");
    return resolve(keys.reduce((parent, key) => parent[key], document));
  };

  /** A schema as a list of schemas that each have one type and no reference. */
  function alternativesOf(given) {
    const schema = resolve(given);
    if (schema.allOf) return schema.allOf.map(alternativesOf).reduce(intersect);
    const choices = schema.anyOf ?? schema.oneOf;
    if (choices) return choices.flatMap(alternativesOf);
    return [schema.type].flat().map((type) => ({ ...schema, type }));
  }

  function literalsOf(schema) {
    const values = alternativesOf(schema).map(valuesOf);
    return values.every(Boolean) ? values.flat() : undefined;
  }

  // Remembering the parts of each list of schemas is what lets a recursive schema end.
  const known = new Map();

  function shapeOf(schemas, optional = false) {
    const alternatives = schemas.flatMap(alternativesOf);
    const types = new Set(alternatives.flatMap((it) => valuesOf(it) ?? nameOf(it)));
    const key = JSON.stringify(alternatives);
    if (!known.has(key)) {
      known.set(key, new Map());
      addParts(known.get(key), alternatives);
    }
    return { types, optional, parts: known.get(key) };
  }

  function addParts(parts, alternatives) {
    const items = alternatives.filter(({ type }) => type === "array").map(({ items = {} }) => items);
    if (items.length > 0) parts.set("[]", shapeOf(items));

    const objects = alternatives.filter(({ type }) => type === "object");
    const values = objects.map((it) => it.additionalProperties).filter((it) => typeof it === "object");
    if (values.length > 0) parts.set("[string]", shapeOf(values));
    for (const [step, { types, optional }] of membersOfUnion(objects.map(fieldsOf), literalsOf))
      parts.set(step, shapeOf(types, optional));
  }

  function routeShape({ parameters = [], requestBody = {}, responses = {} }) {
    const parts = new Map();
    const addInput = (step, schema, required) => parts.set(step, { ...shapeOf([schema], !required), isArgument: true });
    for (const { in: place, name, schema, required } of parameters.map(resolve))
      addInput(` ${place}${memberStep(name)}`, schema, required);
    const body = resolve(requestBody);
    for (const [type, { schema = {} }] of Object.entries(body.content ?? {}))
      addInput(` body(${type})`, schema, body.required);

    for (const [status, response] of Object.entries(responses)) {
      const contents = Object.entries(resolve(response).content ?? {});
      if (contents.length === 0) parts.set(` ${status}`, shapeOf([{ type: "empty" }]));
      for (const [type, { schema = {} }] of contents) parts.set(` ${status}(${type})`, shapeOf([schema]));
    }
    return { types: new Set(["route"]), optional: false, parts };
  }

  return new Map(
    Object.entries(document.paths).flatMap(([path, methods]) =>
      Object.entries(methods).map(([method, route]) => [`${method.toUpperCase()} ${path}`, routeShape(route)]),
    ),
  );
}

function valuesOf(schema) {
  if (schema.type === "null") return undefined;
  const values = "const" in schema ? [schema.const] : schema.enum;
  return values?.map((value) => JSON.stringify(value));
}

function nameOf({ type = "unknown", format }) {
  return format && type !== "null" ? `${type} (${format})` : type;
}

function fieldsOf({ properties = {}, required = [] }) {
  return new Map(
    Object.entries(properties).map(([name, type]) => [name, { type, optional: !required.includes(name) }]),
  );
}

/** `allOf` is how the generator writes an object that extends a component, and a component that may be null. */
function intersect(bases, extensions) {
  return bases.flatMap((base) =>
    extensions.map((extension) => ({
      ...base,
      ...extension,
      type: extension.type ?? base.type,
      properties: { ...base.properties, ...extension.properties },
      required: [...(base.required ?? []), ...(extension.required ?? [])],
    })),
  );
}
