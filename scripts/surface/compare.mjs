// Tells what would break a program from what only adds. It follows the pointers in a snapshot, so a type that is now
// listed under another path is no change.
import { lineFor, readShapes } from "./lines.mjs";
import { isStringLiteral, readVariantStep } from "./shape.mjs";

/** A program reads a result and writes an input. `known` is for a type that was already compared where it is used. */
const OPPOSITE = { result: "input", input: "result", known: "known" };

const isTypeExport = (name) => / type \w+$/.test(name);

/** Returns `broken` and `added`, each a list of sentences. */
export function compareShapes(snapshot, present) {
  const recorded = readShapes(snapshot);
  const [broken, added] = [new Map(), new Map()];
  const compared = new Map();

  function compare(before, now, role) {
    const { path } = before;
    const difference = judge(before, now, role);
    if (difference) (difference.breaks ? broken : added).set(path, difference.text);

    const partsRole = now.isMadeByGuichet ? "result" : role;
    if (!isFirstTime(before.parts, now.parts, partsRole)) return;
    const roleOf = (part) => (part.isArgument ? OPPOSITE[partsRole] : partsRole);

    for (const [step, part] of before.parts) {
      const successor = successorOf(step, now.parts, partsRole);
      if (successor) compare(part, successor, roleOf(successor));
      else broken.set(part.path, `Gone: ${lineFor(part.path, part)}`);
    }
    for (const [step, part] of now.parts) {
      if (before.parts.has(step)) continue;
      const isDemanded = roleOf(part) === "input" && !part.optional && mustBeWritten(step, before);
      const partPath = before.home + step;
      if (isDemanded) broken.set(partPath, `New, and required: ${lineFor(partPath, part)}`);
      else added.set(partPath, `New: ${lineFor(partPath, part)}`);
    }
  }

  function isFirstTime(before, now, role) {
    const earlier = compared.get(before) ?? [];
    if (earlier.some((it) => it.now === now && it.role === role)) return false;
    compared.set(before, [...earlier, { now, role }]);
    return true;
  }

  // Values come first, because only its uses tell whether a type is a result or an input.
  for (const [name, before] of [...recorded].sort(([a], [b]) => isTypeExport(a) - isTypeExport(b))) {
    const isKnown = isTypeExport(name) && compared.has(before.parts);
    if (present.has(name)) compare(before, present.get(name), isKnown ? "known" : "result");
    else broken.set(name, `Gone: ${name}`);
  }
  for (const name of present.keys()) if (!recorded.has(name)) added.set(name, `New: ${name}`);

  for (const path of broken.keys()) added.delete(path);
  return { broken: [...broken.values()].sort(), added: [...added.values()].sort() };
}

function successorOf(step, parts, role) {
  // A member that only some variants had is still there when all of them have it.
  const inAll = parts.get(readVariantStep(step)?.member ?? step.replace(/^\[some\]/, ""));
  // An input that may now also be another object still takes the old one.
  const inSome = role === "result" ? undefined : parts.get(`[some]${step}`);
  return parts.get(step) ?? inAll ?? inSome;
}

/** Compares one place, without its parts. Undefined if nothing differs. */
function judge(before, now, role) {
  const lost = [...before.types].filter((type) => !now.types.has(type));
  const gained = [...now.types].filter((type) => !before.types.has(type));
  const becameRequired = before.optional && !now.optional;
  const becameOptional = !before.optional && now.optional;
  if (lost.length + gained.length === 0 && !becameRequired && !becameOptional) return undefined;

  const onlyExtendsStrings = gained.every(isStringLiteral) && [...before.types].some(isStringLiteral);
  const resultWidened = role === "result" && (becameOptional || (gained.length > 0 && !onlyExtendsStrings));
  const inputDemanded = role === "input" && becameRequired;
  const breaks = lost.length > 0 || resultWidened || inputDemanded;

  const isPlainAddition = !breaks && before.optional === now.optional;
  if (isPlainAddition) return { breaks, text: `New: ${lineFor(before.path, { ...now, types: gained })}` };
  return { breaks, text: `Changed: ${lineFor(before.path, before)}, now ${lineFor("it", now)}` };
}

/** Whether a program that wrote the recorded shape would have to write this new part too. */
function mustBeWritten(step, { parts, types }) {
  const variant = readVariantStep(step);
  if (variant) return parts.get(`.${variant.tag}`)?.types.has(variant.value) ?? false;
  // Otherwise it may belong to an alternative that is itself new, as when a string may now be a list of strings.
  if (step.startsWith("[some]")) return [...parts.keys()].some((it) => it.startsWith("[some]"));
  if (step.startsWith(".")) return types.has("object");
  const isParameter = /^( new)?\(\d+\)$/.test(step);
  if (isParameter) return types.has("function") || types.has("class");
  const isTypeParameter = /^<\d+>$/.test(step);
  return isTypeParameter || types.has("route");
}
