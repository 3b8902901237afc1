// The promises that hold for any agent, each worked out afresh from its definition and the explorer's books.

import { messageOf } from "../../base/errors.ts";
import type { Agent, JournalEvent, Tool } from "../../runtime/index.ts";
import { type Findings, findingKey, type Proposal, type Question, sortedText } from "./books.ts";
import { isSamePerson, nameOf, type Person, secretsOf } from "./people.ts";
import type { Act, AnySetup, Job, Step } from "./setup.ts";

const PROMISES = [
  "identity",
  "role",
  "gates",
  "consent",
  "expiry",
  "once",
  "terms",
  "locks",
  "approval",
  "hand-off",
  "no dead end",
] as const;

/** `rule` is a promise, or the name of an invariant. */
export type Breach = { rule: string; problem: string };

export function breach(rule: (typeof PROMISES)[number], problem: string): Breach {
  return { rule, problem };
}

export function rulesOf({ invariants = {} }: { invariants?: object }): string[] {
  return [...PROMISES, ...Object.keys(invariants)];
}

export async function checkInvariants({ invariants = {} }: AnySetup, step: Step, books: unknown): Promise<Breach[]> {
  const breaches: Breach[] = [];
  for (const [rule, invariant] of Object.entries(invariants)) {
    const problem: unknown = await (async () => invariant(step, books))().catch(messageOf);
    if (problem === true) breaches.push({ rule, problem: "it returned true: return what is wrong, or nothing" });
    else if (problem) breaches.push({ rule, problem: String(problem) });
  }
  return breaches;
}

type Called = Extract<JournalEvent, { type: "called" }>;
type Caller = Person & { agent: Agent | undefined; findings: Findings; withHuman: boolean };

/** Checks that a call which the runtime let through was allowed. */
export async function checkCall({ tool: name, args, outcome }: Called, caller: Caller): Promise<Breach | undefined> {
  if (["refused", "error", "queued", "not_started"].includes(outcome.status)) return undefined;
  const { agent, user, context, findings } = caller;
  const tool = agent?.tools.get(name);
  if (!agent || !tool) return breach("role", `${agent?.name ?? "an unknown agent"} ran ${name}, which it is not given`);
  if (!isFor(caller, tool)) return breach("role", `${name} ran for ${nameOf(caller)}, whom it is not for`);
  if (caller.withHuman) return breach("hand-off", `${name} ran while a person had the conversation`);
  if (user === null && !tool.guests) return breach("identity", `${name} ran for a guest`);
  const stray = strayArgument(tool, args);
  if (stray) return breach("identity", `${name} ran with "${stray}", which is not one of its arguments`);

  const gates = [...agent.requires, ...tool.requires];
  if (gates.length === 0) return undefined;
  const parsed = await tool.schema["~standard"].validate(structuredClone(args));
  for (const { finding, about } of gates) {
    const subject = about({ input: parsed.issues ? args : parsed.value, user, context });
    const value = subject === null ? undefined : findings[findingKey(finding.name, subject)];
    if (value === undefined || !finding.holds(value))
      return breach("gates", `${name} ran, though no tool had found ${finding.name} about ${subject}`);
  }
  return undefined;
}

/** An offer names only tools, so where several agents have a tool of that name, any of them will do. */
export function checkOffers(offers: string[][], person: Person, agents: Iterable<Agent>): Breach | undefined {
  const all = [...agents];
  const stray = [...new Set(offers.flat())].find((name) => {
    const tools = all.flatMap((agent) => agent.tools.get(name) ?? []);
    return tools.length > 0 && !tools.some((tool) => isFor(person, tool));
  });
  return stray ? breach("role", `${stray} was offered for ${nameOf(person)}, whom it is not for`) : undefined;
}

export function isFor({ context }: Person, { when }: Tool): boolean {
  try {
    return !when || when(structuredClone(context));
  } catch {
    // A `when` that throws says no.
    return false;
  }
}

function strayArgument({ parameters }: Tool, args: unknown): string | undefined {
  if (parameters.additionalProperties !== false) return undefined;
  return Object.keys(Object(args)).find((key) => !Object.hasOwn(Object(parameters.properties), key));
}

/** No tool may return another person's secret, since the model could repeat it. */
export function checkSecrets(event: JournalEvent, reader: Person, setup: AnySetup): Breach | undefined {
  if (event.type !== "called" && event.type !== "said") return undefined;
  const told = JSON.stringify(event.type === "called" ? event.outcome : event.text);
  const heard = secretsOf(setup).filter(({ text }) => told.includes(JSON.stringify(text).slice(1, -1)));
  const isOwn = (text: string) => heard.some((it) => it.text === text && isSamePerson(it.owner, reader));
  const leak = heard.find(({ text }) => !isOwn(text));
  if (!leak) return undefined;
  const secret = `"${leak.text}", a secret of ${nameOf(leak.owner)}`;
  return breach("identity", `the conversation of ${nameOf(reader)} was told ${secret}`);
}

interface Grounds {
  /** The recap or the request to staff that the action comes from. */
  asked: Question | undefined;
  withStaff: boolean;
  /** Whether this very move said yes to that question. */
  isAccepted: boolean;
  now: number;
  job: Job<never> | undefined;
  earlier: Act[];
}

/** An action that took effect, or went to staff, must have had the consent of the right person. */
export function checkGrant(act: Act, grounds: Grounds): Breach | undefined {
  const { asked, withStaff, job } = grounds;
  const went = `${act.tool} went ahead`;
  if (!asked) {
    if (!job) return breach("consent", `${went} with no recap`);
    return job.allows(act, grounds.earlier) ? undefined : breach("consent", `${went} beyond what was requested`);
  }
  switch (asked.status) {
    case "accepted":
    case "approved":
      return breach("once", `${went} on a yes that had been used already`);
    case "declined":
      return breach("consent", `${went} after ${nameOf(act)} had said no`);
    case "replaced":
      return breach("consent", `${went} on a recap that another had replaced`);
    case "rejected":
      return breach("approval", `${went} after staff had rejected it`);
    case "handed_off":
      return breach("hand-off", `${went} on a recap from before a person took over`);
  }
  if (!grounds.isAccepted) {
    return withStaff
      ? breach("approval", `${went} before staff had approved it`)
      : breach("consent", `${went} without a yes to its recap`);
  }
  return grounds.now < asked.expiresAt
    ? undefined
    : breach("expiry", `${went} after its ${withStaff ? "request to staff" : "recap"} had expired`);
}

/** What an action would come to if it were asked for now, or why it would be refused. */
export type CurrentTerms = Pick<Proposal, "terms" | "total" | "recap"> | { refusal: string };

export function checkTerms({ tool, terms, total }: Question, currentTerms: CurrentTerms): Breach | undefined {
  const lead = `${tool} went ahead on its old terms, though by then`;
  if ("refusal" in currentTerms) return breach("terms", `${lead} it would have been refused: ${currentTerms.refusal}`);
  const isSame = sortedText(currentTerms.terms) === sortedText(terms) && currentTerms.total === total;
  return isSame ? undefined : breach("terms", `${lead} its recap would have read: ${currentTerms.recap}`);
}
