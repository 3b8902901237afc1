// All that the explorer concludes from one move, however many conversations it touched.
import type { Agent } from "../../runtime/index.ts";
import { Audit, type Evidence } from "./audit.ts";
import type { Books } from "./books.ts";
import { checkLocks } from "./locks.ts";
import { type Move, questionOf, type Yes } from "./moves.ts";
import type { AnySetup } from "./setup.ts";

export type Verdict = Pick<Audit, "breaches" | "calls" | "commits"> & { books: Books };

export async function verdictOn(
  evidence: Evidence,
  books: Books,
  { setup, agents }: { setup: AnySetup; agents: ReadonlyMap<string, Agent> },
): Promise<Verdict> {
  const overlap = checkLocks(books, evidence.written);
  const verdict: Verdict = { books, breaches: overlap ? [overlap] : [], calls: [], commits: [] };
  for (const part of plainMovesIn(evidence, books)) {
    const move = renumbered(part.move, books, verdict.books);
    const audit = new Audit(setup, agents, verdict.books, { ...part, move });
    await audit.run();
    verdict.books = audit.books;
    verdict.breaches.push(...audit.breaches);
    verdict.calls.push(...audit.calls);
    verdict.commits.push(...audit.commits);
  }
  return verdict;
}

function plainMovesIn(evidence: Evidence, books: Books): Evidence[] {
  const { move, both, written, after } = evidence;
  if (move.do === "crash") return [{ ...evidence, move: move.during }];
  if (move.do !== "race" || !both) return [evidence];

  const partOf = (yes: Yes, answer: (typeof both)[number]): Evidence => {
    const own = written.filter(({ journal }) => journal === questionOf(yes, books)?.journal);
    // A change of the records may be the other's doing, so neither answers for it. The invariants see it.
    return { ...evidence, ...answer, move: yes, written: own, before: after };
  };
  const parts = [partOf(move.first, both[0]), partOf(move.second, both[1])];
  // At its start the first has decided nothing yet, so the second gets in ahead of it.
  return move.at === "start" ? parts.reverse() : parts;
}

/** The first of a race may have added a request or decided one, which moves the second's along. */
function renumbered(move: Move, before: Books, now: Books): Move {
  if (move.do !== "approve") return move;
  return { ...move, request: now.requests.findIndex(({ id }) => id === before.requests[move.request]?.id) };
}
