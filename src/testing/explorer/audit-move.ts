// All that the explorer concludes from one move, however many conversations it touched.
import type { Agent } from "../../runtime/index.ts";
import { Audit, type Evidence } from "./audit.ts";
import type { Books } from "./books.ts";
import { checkLocks } from "./locks.ts";
import { type Move, questionOf, type Yes } from "./moves.ts";
import type { AnySetup } from "./setup.ts";

export type MoveAudit = Pick<Audit, "breaches" | "calls" | "commits"> & { books: Books };

export async function auditMove(
  evidence: Evidence,
  books: Books,
  { setup, agents }: { setup: AnySetup; agents: ReadonlyMap<string, Agent> },
): Promise<MoveAudit> {
  const overlap = checkLocks(books, evidence.written);
  const result: MoveAudit = { books, breaches: overlap ? [overlap] : [], calls: [], commits: [] };
  for (const part of plainMovesIn(evidence, books)) {
    const move = renumbered(part.move, books, result.books);
    const audit = new Audit(setup, agents, result.books, { ...part, move });
    await audit.run();
    result.books = audit.books;
    result.breaches.push(...audit.breaches);
    result.calls.push(...audit.calls);
    result.commits.push(...audit.commits);
  }
  return result;
}

function plainMovesIn(evidence: Evidence, books: Books): Evidence[] {
  const { move, both, written, after } = evidence;
  if (move.do === "crash") return [{ ...evidence, move: move.during }];
  if (move.do !== "race" || !both) return [evidence];

  const partOf = (yes: Yes, answer: (typeof both)[number]): Evidence => {
    const own = written.filter(({ journal }) => journal === questionOf(yes, books)?.journal);
    // Either move may have changed the records, so neither is blamed for a change. The invariants still see it.
    return { ...evidence, ...answer, move: yes, written: own, before: after };
  };
  const parts = [partOf(move.first, both[0]), partOf(move.second, both[1])];
  // If the first is paused at its start, the second commits before it.
  return move.at === "start" ? parts.reverse() : parts;
}

/** Requests are named by position, and the first move of a race may have shifted the one that the second names. */
function renumbered(move: Move, before: Books, now: Books): Move {
  if (move.do !== "approve") return move;
  return { ...move, request: now.requests.findIndex(({ id }) => id === before.requests[move.request]?.id) };
}
