// A saved story comes from a file, so its moves are checked before they are played.
import { GuichetError } from "../../runtime/index.ts";
import type { Move } from "./moves.ts";
import type { AnySetup } from "./setup.ts";

/** Throws if the value, which lies at that path, is not as it should be. */
type Check = (value: unknown, path: string) => void;
type Fields = Record<string, Check>;

/** A story that names a user or a job which the setup no longer has would pass without testing anything. */
export function checkMoves(moves: unknown, { users, jobs = [] }: AnySetup): void {
  const position = expecting("a whole number from 0", (it) => Number.isSafeInteger(it) && Number(it) >= 0);
  const chat = oneOf([...users.keys()]);
  const text = expecting("a text", (it) => typeof it === "string");
  const calls = listOf(objectWith({ tool: text, args: expecting("arguments", (it) => it !== undefined) }));
  const replies = listOf(calls);
  const yeses = { confirm: { chat, recap: position }, approve: { request: position } };
  const yes = moveAmong(yeses);
  const move = moveAmong({
    ...yeses,
    call: { chat, replies },
    probe: { chat, calls },
    type: { chat, text: expecting("a text that is not blank", (it) => typeof it === "string" && it.trim() !== "") },
    decline: yeses.confirm,
    attach: { chat, file: text },
    take_over: { chat },
    hand_back: { chat },
    resume: { chat },
    reject: yeses.approve,
    wait: { ms: position },
    expire_approvals: {},
    restart: { without: expecting("an action's name", (it) => it === undefined || typeof it === "string") },
    race: { first: yes, second: yes, at: oneOf(["start", "intent", "effect", "together"]) },
    crash: { during: yes, at: oneOf(["intent", "effect"]) },
    sweep: {},
    settle: { intent: position },
    job: { name: oneOf(jobs.map((job) => job.name)), replies },
    event: { name: text },
  } satisfies Record<Move["do"], Fields>);

  listOf(move)(moves, "moves");
  if (Array.isArray(moves) && moves.length === 0) throw badStory("moves", "at least one move");
}

function expecting(what: string, isSo: (value: unknown) => boolean): Check {
  return (value, path) => {
    if (!isSo(value)) throw badStory(path, what);
  };
}

function oneOf(choices: readonly unknown[]): Check {
  return expecting(`one of ${JSON.stringify(choices)}`, (it) => choices.includes(it));
}

function listOf(check: Check): Check {
  return (value, path) => {
    if (!Array.isArray(value)) throw badStory(path, "a list");
    for (const [index, item] of value.entries()) check(item, `${path}.${index}`);
  };
}

function objectWith(fields: Fields): Check {
  return (value, path) => {
    if (typeof value !== "object" || value === null) throw badStory(path, "an object");
    for (const [name, check] of Object.entries(fields)) check(Reflect.get(value, name), `${path}.${name}`);
  };
}

function moveAmong(kinds: Record<string, Fields>): Check {
  return (value, path) => {
    objectWith({ do: oneOf(Object.keys(kinds)) })(value, path);
    objectWith(kinds[Object(value).do] ?? {})(value, path);
  };
}

function badStory(path: string, expected: string): GuichetError {
  return new GuichetError("bad_input", `the story cannot be played: ${path}: expected ${expected}`);
}
