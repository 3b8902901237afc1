import { fold } from "./text.ts";

type Written = string | null | undefined;

/** Beside a first name, "Nom" or "Name" is the last name, and the other way round, unless it holds both already. */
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
