// Shapes as text, and back. Each line is a path and what can be there, and a blank line comes before each root:
//
//   guichet type Turn.state: "open"                               each string of a union has a line of its own
//   guichet type Turn.proposal.total?: string                     it is optional
//   guichet type Turn.messages[]: object = guichet type Message   its parts are listed under that other path
import { isStringLiteral } from "./shape.mjs";

const LINE = /^(?<path>(?:"(?:\\.|[^"\\])*"|[^":?])+)(?<optional>\?)?: (?<value>.+)$/;

const sorted = (map) => [...map].sort(([a], [b]) => (a < b ? -1 : 1));

export function lineFor(path, { optional, types }) {
  return `${path}${optional ? "?" : ""}: ${[...types].sort().join(" | ")}`;
}

/** The text depends only on the shapes: not on their order, nor on which of them share their parts. */
export function writeShapes(roots) {
  const numbers = numberByStructure(roots);
  const homes = homesOf(roots, numbers);

  function linesOf(path, { optional, types, parts }) {
    const isListedInPlace = isBrief(parts) || types.has("route");
    const home = isListedInPlace ? path : homes.get(numbers.get(parts));
    const literals = [...types].filter(isStringLiteral).sort();
    const others = [...types].filter((type) => !isStringLiteral(type));
    const pointer = home === path ? "" : ` = ${home}`;
    return [
      ...(others.length > 0 ? [lineFor(path, { optional, types: others }) + pointer] : []),
      ...literals.map((literal) => lineFor(path, { optional, types: [literal] })),
      ...(pointer ? [] : sorted(parts).flatMap(([step, part]) => linesOf(path + step, part))),
    ];
  }
  return sorted(roots)
    .map(([name, shape]) => `${linesOf(name, shape).join("\n")}\n`)
    .join("\n");
}

/** Parts this brief, such as a list's strings, read better in place than behind a pointer. */
function isBrief(parts) {
  return parts.size <= 1 && [...parts.values()].every((part) => part.parts.size === 0 && part.types.size <= 2);
}

/** Gives maps of parts the same number if they describe the same thing. Types can be recursive, so it works in rounds. */
function numberByStructure(roots) {
  const all = new Set([...roots.values()].map(({ parts }) => parts));
  for (const parts of all) for (const part of parts.values()) all.add(part.parts);

  let numbers = new Map();
  for (let count = 0; ; ) {
    const byDescription = new Map();
    const refined = new Map();
    for (const parts of all) {
      const description = sorted(parts)
        .map(([step, part]) => `${lineFor(step, part)} ${numbers.get(part.parts)}`)
        .join("\n");
      if (!byDescription.has(description)) byDescription.set(description, byDescription.size);
      refined.set(parts, byDescription.get(description));
    }
    if (byDescription.size === count) return refined;
    [numbers, count] = [refined, byDescription.size];
  }
}

/** Each structure is listed once, under the path that reaches it in the fewest steps. */
function homesOf(roots, numbers) {
  const homes = new Map();
  const queue = sorted(roots);
  for (const [path, { parts }] of queue) {
    if (homes.has(numbers.get(parts))) continue;
    homes.set(numbers.get(parts), path);
    queue.push(...sorted(parts).map(([step, part]) => [path + step, part]));
  }
  return homes;
}

/** Each shape that it returns also has its `path`, and the `home` under which its parts are listed. */
export function readShapes(text) {
  const roots = new Map();
  const byPath = new Map();
  for (const block of text.split(/\r?\n\r?\n/)) {
    for (const [index, line] of block.split(/\r?\n/).filter(Boolean).entries()) {
      const { path, optional, value } = LINE.exec(line)?.groups ?? {};
      if (!path) throw new Error(`This line of a snapshot cannot be read: ${line}`);
      if (!byPath.has(path)) {
        const shape = { path, home: path, optional: Boolean(optional), types: new Set(), parts: new Map() };
        if (index === 0) roots.set(path, shape);
        else attach(shape, byPath);
        byPath.set(path, shape);
      }
      addValue(byPath.get(path), value);
    }
  }
  for (const shape of byPath.values()) {
    if (!byPath.has(shape.home)) throw new Error(`${shape.path} points to ${shape.home}, which is not in the snapshot`);
    shape.parts = byPath.get(shape.home).parts;
  }
  return roots;
}

function addValue(shape, value) {
  if (isStringLiteral(value)) return void shape.types.add(value);
  const [types, home = shape.path] = value.split(" = ");
  for (const type of types.split(" | ")) shape.types.add(type);
  shape.home = home;
}

/** A shape's parent is the longest earlier path that its own continues. */
function attach(shape, byPath) {
  const { path } = shape;
  const stepStarts = [...path.matchAll(/\W/g)].map(({ index }) => index);
  const start = stepStarts.findLast((index) => byPath.has(path.slice(0, index)));
  if (start === undefined) throw new Error(`${path} has no parent in the snapshot`);
  byPath.get(path.slice(0, start)).parts.set(path.slice(start), shape);
}
