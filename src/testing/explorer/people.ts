// Who is who. One user id in two contexts, such as two tenants, is two people.
import { sortedText } from "./books.ts";
import type { AnySetup, Part } from "./setup.ts";

export type Person = { user: string | null; context?: unknown };

type Entry = AnySetup["users"][number];

export function asPart(entry: Entry): Part {
  return typeof entry === "object" && entry !== null ? entry : { user: entry };
}

export function isSamePerson(a: Person, b: Person): boolean {
  return a.user === b.user && sortedText(a.context) === sortedText(b.context);
}

/** As a story tells it: `ann`, or `ann {"tenant":"acme"}`. */
export function nameOf({ user, context }: Person): string {
  const name = user ?? "a guest";
  return context === undefined ? name : `${name} ${JSON.stringify(context)}`;
}

/** Gives the first user a second conversation, unless somebody has two already. */
export function withSecondTab(users: readonly Entry[]): readonly Entry[] {
  const signedIn = users.filter((entry) => asPart(entry).user !== null);
  const people = signedIn.map(asPart);
  const hasTwo = people.some((person) => people.filter((other) => isSamePerson(person, other)).length > 1);
  return hasTwo ? users : [...users, ...signedIn.slice(0, 1)];
}

/** The secrets that are listed by user id belong to that user in the first of their contexts. */
export function secretsOf({ users, secrets = {} }: AnySetup): { owner: Person; text: string }[] {
  const parts = users.map(asPart);
  const byId = Object.entries(secrets).map(([user, texts]) => ({
    user,
    context: parts.find((part) => part.user === user)?.context,
    secrets: texts,
  }));
  return [...byId, ...parts].flatMap((owner) => owner.secrets?.map((text) => ({ owner, text })) ?? []);
}
