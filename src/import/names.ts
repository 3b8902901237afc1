import { fold } from "./text.ts";

type Written = string | null | undefined;

/**
 * Joins a table's name columns. `name` is a column called "Name" or "Nom", which may hold the whole name, or only the
 * half that has no column of its own.
 */
export function fullName(first: Written, last: Written, name: Written): string | undefined {
  const half = first && last ? undefined : (first ?? last);
  const isWhole = name && (!half || (hasName(name, half) && fold(name) !== fold(half)));
  if (isWhole) return name;
  return (first ? [first, last ?? name] : [name, last]).filter(Boolean).join(" ") || undefined;
}

/** Whether a name starts or ends with these whole words: "Jean Petit" has "Jean", and "Jeanneret" does not. */
export function hasName(name: string, part: string): boolean {
  const spaced = (text: string) => ` ${text.split(" ").map(fold).join(" ")} `;
  return spaced(name).startsWith(spaced(part)) || spaced(name).endsWith(spaced(part));
}
