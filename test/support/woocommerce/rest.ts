// What all of the double's routes share, as WordPress does it: errors, the checking of parameters, and paging.
import { z } from "zod";

/** An answer that is an error. One that `isBug` goes into the double's `invalid` list. */
export class RestError extends Error {
  status: number;
  body: object;
  isBug: boolean;

  constructor(status, code, message, { data = { status }, isBug = false } = {}) {
    super(message);
    Object.assign(this, { status, body: { code, message, data }, isBug });
  }
}

export const badRequest = (code, message) => new RestError(400, code, message, { isBug: true });
export const noRoute = (isBug = false) =>
  new RestError(404, "rest_no_route", "No route was found matching the URL and request method.", { isBug });

export function badParameter(name, why) {
  const data = { status: 400, params: { [name]: why } };
  return new RestError(400, "rest_invalid_param", `Invalid parameter(s): ${name}`, { data, isBug: true });
}

export function found(record, code, { status = 404, message = "Invalid ID." } = {}) {
  if (!record) throw new RestError(status, code, message);
  return record;
}

export const integer = z
  .union([z.number(), z.string().regex(/^-?\d+$/)])
  .transform(Number)
  .pipe(z.int());
export const boolean = z.union([z.boolean(), z.stringbool({ truthy: ["true", "1"], falsy: ["false", "0"] })]);
export const listOf = (item) =>
  z.preprocess((it) => (typeof it === "string" ? it.split(/[\s,]+/).filter(Boolean) : it), z.array(item));
export const metaData = z.array(z.object({ id: integer.optional(), key: z.string(), value: z.unknown() }));
/** Every field is optional. */
export const fields = (shape) => z.object(shape).partial();

/** WordPress drops a parameter that it does not know without a word, so the double reports each. */
export function checked(schema, input, ignore: (path: string) => void) {
  const { data, error } = schema.safeParse(input);
  if (error) throw badParameter(error.issues[0].path[0], z.prettifyError(error));
  const compare = (given, kept, path) => {
    if (!given || typeof given !== "object" || given === kept) return;
    for (const key of Object.keys(given))
      if (key in kept) compare(given[key], kept[key], `${path}${key}.`);
      else ignore(path + key);
  };
  compare(input, data, "");
  return data;
}

export const PAGING = {
  page: integer.pipe(z.number().min(1)),
  per_page: integer.pipe(z.number().min(1).max(100)),
  offset: integer.pipe(z.number().min(0)),
  order: z.enum(["asc", "desc"]),
  include: listOf(integer),
  exclude: listOf(integer),
  search: z.string(),
};

const dateTime = z.string().regex(/^\d{4}-\d\d-\d\d[Tt ]\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d)?$/);
export const POST_PAGING = {
  ...PAGING,
  ...{ after: dateTime, before: dateTime, modified_after: dateTime, modified_before: dateTime, dates_are_gmt: boolean },
  orderby: z.enum(["date", "id", "include", "modified"]),
};

/** The instant that a date in a query comes to. Any fraction of a second is dropped. */
function instant(site, text, areGmt) {
  const hasZone = /(Z|[+-]\d\d:\d\d)$/.test(text);
  const read = Date.parse(text.replace(/\.\d+/, "").replace(/[t ]/, "T") + (hasZone ? "" : "Z"));
  const offset = site.gmtOffset * 3_600_000;
  if (!areGmt) return hasZone ? read : read - offset;
  return hasZone && !site.isRecent ? read + offset : read;
}

/** Both ends of a range of dates are left out. */
function matcher(site, query) {
  const bound = (name, otherwise) => (query[name] ? instant(site, query[name], query.dates_are_gmt) : otherwise);
  const [after, before] = [bound("after", -Infinity), bound("before", Infinity)];
  const [changedAfter, changedBefore] = [bound("modified_after", -Infinity), bound("modified_before", Infinity)];
  const [included, excluded] = [new Set(query.include), new Set(query.exclude)];
  return ({ id, created, modified = created }) => {
    const isInRange = created > after && created < before && modified > changedAfter && modified < changedBefore;
    return isInRange && (included.size === 0 || included.has(id)) && !excluded.has(id);
  };
}

/** One page, by offset into the records as they are now. `defaults` has the route's own `orderby` and `order`. */
export function page(site, records, query, show, defaults = {}) {
  const { per_page = 10, page = 1, offset, orderby = "date", order = "desc" } = { ...defaults, ...query };
  const start = offset || (page - 1) * per_page;
  const sortKeys = {
    id: (it) => it.id,
    date: (it) => it.created,
    registered_date: (it) => it.created,
    modified: (it) => it.modified ?? it.created,
    include: (it) => query.include?.indexOf(it.id) ?? 0,
    name: (it) => it.username,
  };
  const key = sortKeys[orderby];
  // Where no second column breaks a tie, MySQL may break it differently for each page.
  const hasLooseTies = orderby === "modified" && !site.isRecent;
  const tieKey = hasLooseTies ? ({ id }) => Math.imul(id + start, 2_654_435_761) : ({ id }) => id;
  const direction = order === "asc" || orderby === "include" ? 1 : -1;
  const compare = (a, b) => Number(key(a) > key(b)) - Number(key(a) < key(b)) || tieKey(a) - tieKey(b);
  const matching = records.filter(matcher(site, query)).sort((a, b) => direction * compare(a, b));
  const headers = { "x-wp-total": matching.length, "x-wp-totalpages": Math.ceil(matching.length / per_page) };
  return { body: matching.slice(start, start + per_page).map(show), headers };
}

export const mentions = (texts, search) => texts.some((text) => text.toLowerCase().includes(search.toLowerCase()));

/** Keeps what `_fields` names. A dotted name reaches into an object, but not into a list. */
export function onlyFields(body, names: string[]) {
  if (Array.isArray(body)) return body.map((it) => onlyFields(it, names));
  const kept = Object.entries(body).flatMap(([key, value]) => {
    if (names.includes(key)) return [[key, value]];
    const inner = names.filter((name) => name.startsWith(`${key}.`)).map((name) => name.slice(key.length + 1));
    if (inner.length === 0) return [];
    return [[key, Array.isArray(value) || !value || typeof value !== "object" ? [] : onlyFields(value, inner)]];
  });
  return Object.fromEntries(kept);
}

/** PHP escapes slashes and all but ASCII, so JSON that was parsed and written again has another signature. */
export const phpJson = (value) =>
  JSON.stringify(value).replace(/[/\u0080-\uffff]/g, (it) =>
    it === "/" ? "\\/" : `\\u${it.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
