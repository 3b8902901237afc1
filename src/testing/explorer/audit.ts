// After a move: checks the runtime's promises against the books, and brings the books up to date.
import type { Action, Agent, JournalEvent, Json } from "../../runtime/index.ts";
import {
  type Books,
  type Chat,
  circumstances,
  type Findings,
  findingKey,
  type OpenIntent,
  type Proposal,
  type Question,
  questionsIn,
  textOf,
} from "./books.ts";
import { checkAnswer, checkIntents, checkUnchanged, wasScreenedOut } from "./endings.ts";
import type { Observations } from "./harness.ts";
import { type Move, questionOf, saysYes } from "./moves.ts";
import type { Person } from "./people.ts";
import type { Answer } from "./play.ts";
import {
  type Breach,
  breach,
  type CurrentTerms,
  checkCall,
  checkGrant,
  checkOffers,
  checkSecrets,
  checkTerms,
} from "./promises.ts";
import { type Act, type AnySetup, type Commit, isExternal, type Job, type Step } from "./setup.ts";
import { idsIn } from "./values.ts";

export interface Evidence extends Observations, Answer {
  move: Move;
  before: unknown;
  after: unknown;
  currentTerms: CurrentTerms | undefined;
}

type EventOf<Type> = Extract<JournalEvent, { type: Type }>;
type Asked = Omit<Question, "status" | "askedIn" | "batch" | "isExternal">;

/** The audit of one move. A race is audited as its two moves, and a crash as the move that it cut short. */
export class Audit {
  readonly books: Books;
  readonly breaches: Breach[] = [];
  readonly calls: Step["calls"] = [];
  readonly commits: Commit[] = [];
  readonly #setup: AnySetup;
  readonly #agents: ReadonlyMap<string, Agent>;
  readonly #evidence: Evidence;
  readonly #question: Question | undefined;
  readonly #job: Job<never> | undefined;
  readonly #proposals = new Map<string, Proposal>();
  /** What this move has committed or sent to staff, by proposal. */
  readonly #granted = new Map<string, Act>();
  readonly #runFindings: Findings = {};
  /** The last recap that this move showed in each conversation. */
  readonly #shown = new Map<Chat, Proposal>();
  readonly #wasWithHuman: boolean;
  /** An external commit that refuses is not rolled back, so it may have left a note of that in the records. */
  #mayHaveRefused = false;

  constructor(setup: AnySetup, agents: ReadonlyMap<string, Agent>, books: Books, evidence: Evidence) {
    const { move } = evidence;
    // The setup's own books are replaced after each step, and never changed.
    this.books = { ...structuredClone({ ...books, own: undefined }), own: books.own };
    this.#setup = setup;
    this.#agents = agents;
    this.#evidence = evidence;
    this.#question = questionOf(move, this.books);
    this.#wasWithHuman = "chat" in move && books.chats[move.chat]?.withHuman === true;
    this.#job = move.do === "job" ? setup.jobs?.find(({ name }) => name === move.name) : undefined;
  }

  async run(): Promise<void> {
    const { move, written } = this.#evidence;
    const chat = "chat" in move ? this.books.chats[move.chat] : undefined;
    if (this.#wasWithHuman && this.#evidence.offers.length > 0)
      this.#note(breach("hand-off", "the model was asked while a person had the conversation"));
    // The offers of a race are those of two conversations.
    const person = this.#evidence.both ? undefined : (chat ?? this.#job);
    if (person) this.#note(checkOffers(this.#evidence.offers, person, this.#agents.values()));
    for (const { journal, event } of written) await this.#follow(journal, event);
    for (const { event } of this.#evidence.lost ?? []) {
      if (event.type === "committed" || event.type === "unknown") this.#noteRun(event);
      if (event.type === "closed") this.#mayHaveRefused = true;
    }
    const [mainAgent] = this.#agents.values();
    this.#note(checkAnswer(this.#evidence, this.books, chat, this.#question));
    this.#note(checkIntents(this.#evidence, this.books, mainAgent));
    if (this.commits.length === 0 && !this.#mayHaveRefused) this.#note(checkUnchanged(this.#evidence));
    this.#recordMove(chat);
  }

  async #follow(journal: string, event: JournalEvent): Promise<void> {
    const chat = this.books.chats.find(({ id }) => id === journal);
    const { user, context }: Person = chat ?? this.#job ?? { user: null, context: this.#openedWith(journal) };
    if (chat) this.#note(checkSecrets(event, chat, this.#setup));
    if (chat && (event.type === "said" || event.type === "message"))
      chat.justRecapped = event.type === "said" && event.kind === "recap";

    if (chat && event.type === "message") chat.attachments.push(...(event.attachments ?? []));
    if (event.type === "proposed") this.#proposals.set(event.proposal.id, event.proposal);
    if (chat && event.type === "said" && event.kind === "recap") {
      const proposal = this.#proposals.get(event.proposal ?? "");
      if (proposal && event.text.includes(proposal.recap)) this.#shown.set(chat, proposal);
    }
    const asked = "proposal" in event ? questionsIn(this.books).find(({ id }) => id === event.proposal) : undefined;
    if (asked && event.type === "closed") asked.closed = event.why;

    // Other calls come from the setup's `events`. Those are trusted code, which may act for any user.
    if (event.type === "called" && (chat || this.#job)) {
      const findings = chat?.findings ?? this.#runFindings;
      const { tool, args, outcome } = event;
      // A call that hands off is journalled after its own effect.
      const withHuman = this.#wasWithHuman || (chat?.withHuman === true && outcome.status === "awaiting_confirmation");
      this.calls.push({ tool, args, user, context, outcome });
      const agent = this.#agents.get(event.agent);
      this.#note(await checkCall(event, { agent, user, context, findings, withHuman }));
      for (const { finding, subject, value } of event.found ?? []) findings[findingKey(finding, subject)] = value;
    }
    const intent = "proposal" in event ? this.books.intents.find(({ id }) => id === event.proposal) : undefined;
    if (intent) return this.#followIntent(event, intent);
    if (event.type === "held" || event.type === "started" || event.type === "committed") {
      const proposal = asked ?? this.#proposals.get(event.proposal);
      if (proposal) this.#followAction(event, { user, context, total: undefined, journal, ...proposal }, asked, chat);
      else this.#note(breach("consent", "an action went ahead whose recap was never shown, or is long over"));
    }
  }

  #followAction(
    event: EventOf<"held" | "started" | "committed">,
    action: Asked,
    asked: Question | undefined,
    chat: Chat | undefined,
  ): void {
    const { books } = this;
    const { move, currentTerms } = this.#evidence;
    const { id, journal, agent, terms, tool, args, user, context, total, locks, does } = action;
    const act = { tool, args, user, context, total };
    const definition = this.#actionOf(action);
    const withStaff = books.requests.some((request) => request === asked);
    const isBySetupCode = move.do === "event" && !chat;
    const isExempt = !asked && (definition?.standing === true || isBySetupCode);

    if (!definition) this.#note(breach("role", `${tool} went ahead, though ${agent} does not have it`));
    if (this.#granted.has(id)) this.#note(breach("once", `${tool} took effect twice`));
    else if (!isExempt) {
      const isAccepted = asked === this.#question && saysYes(move);
      const earlier = [...this.#granted.values()];
      this.#note(checkGrant(act, { asked, withStaff, isAccepted, now: books.now, job: this.#job, earlier }));
      if (asked && currentTerms) this.#note(checkTerms(asked, currentTerms));
    }
    this.#granted.set(id, act);

    const claims = { id, journal, agent, tool, user, locks, does };
    if (event.type === "held") {
      const { expiresAt } = event.approval;
      books.requests.unshift({ ...act, ...claims, terms, expiresAt, status: "waiting", ...this.#settingOf(action) });
      return;
    }
    const sent = chat?.attachments.length ? { attachments: [...chat.attachments] } : {};
    const commit = { ...act, ...sent, approved: withStaff && move.do === "approve" };
    if (event.type === "committed") {
      this.#count({ commit, isExempt }, event.effect.output);
      if (chat && does === "handoff") handOff(chat);
      return;
    }
    const overdueAt = event.intent?.overdueAt ?? books.now;
    books.intents.unshift({ ...claims, commit, isExempt, hasRun: false, isUnknown: false, overdueAt });
  }

  #followIntent(event: JournalEvent, intent: OpenIntent): void {
    const { books } = this;
    const chat = books.chats.find(({ id }) => id === intent.journal);
    if (event.type === "started") this.#note(breach("once", `${intent.tool} was begun twice`));
    if (event.type === "committed" || event.type === "unknown") this.#noteRun(event);
    if (event.type === "unknown") intent.isUnknown = true;
    if (event.type === "unknown" || event.type === "closed") this.#mayHaveRefused = true;
    if (event.type === "committed" && chat && intent.does === "handoff") handOff(chat);
    if (event.type === "committed" || event.type === "closed")
      books.intents = books.intents.filter((it) => it !== intent);
  }

  /** An external action is among a step's commits once: the first time that its `commit` runs. */
  #noteRun(event: EventOf<"committed" | "unknown">): void {
    const intent = this.books.intents.find(({ id }) => id === event.proposal);
    if (!intent || intent.hasRun) return;
    // After a crash, only an action that can safely be repeated is run.
    const wasRepeated = this.#actionOf(intent)?.external === "idempotent";
    // A retry ends as `unknown` whether it was refused or threw, but only one that threw can have taken effect.
    const mayHaveActed = event.type === "committed" || this.#evidence.errors.length > 0;
    intent.hasRun = this.#granted.has(intent.id) || (wasRepeated && mayHaveActed);
    if (intent.hasRun) this.#count(intent, event.type === "committed" ? event.effect.output : null);
    else if (event.type === "committed") this.#note(breach("once", `${intent.tool} was run again after a crash`));
  }

  #count({ commit, isExempt }: Pick<OpenIntent, "commit" | "isExempt">, output: Json): void {
    this.commits.push({ ...commit, output });
    if (isExempt) return;
    this.books.actions++;
    this.books.ids = idsIn(output, this.books.ids);
  }

  #recordMove(chat: Chat | undefined): void {
    const { books } = this;
    const { move, blocked } = this.#evidence;
    const question = this.#question;
    if (question?.status === "waiting" && !blocked && !wasScreenedOut(this.#evidence, question)) {
      const [yes, no] = "request" in move ? ["approved", "rejected"] : ["accepted", "declined"];
      // A yes that comes too late is no answer: the question stays as it was, past its time.
      if (books.now < question.expiresAt) question.status = saysYes(move) ? yes : no;
    }
    const lastDecided = books.requests.find((it) => it === question && it.status !== "waiting");
    if (lastDecided) books.requests = books.requests.filter((it) => it.status === "waiting" || it === lastDecided);

    for (const [reader, proposal] of this.#shown) {
      const { id, agent, tool, args, terms, total, expiresAt, locks, does } = proposal;
      const [earlier] = reader.recaps;
      if (earlier?.status === "waiting") earlier.status = "replaced";
      const where = { journal: reader.id, user: reader.user, context: reader.context, ...this.#settingOf(proposal) };
      const status = reader.withHuman ? "handed_off" : "waiting";
      reader.recaps.unshift({ id, agent, tool, args, terms, total, expiresAt, locks, does, ...where, status });
      reader.recaps.splice(2);
    }

    if (chat && move.do === "take_over") {
      chat.isTaken ||= !chat.withHuman;
      handOff(chat);
    }
    if (chat && move.do === "hand_back") chat.isTaken = false;
    if (chat && (move.do === "hand_back" || move.do === "resume")) chat.withHuman = chat.isTaken;
    if (move.do === "restart") books.without = move.without;
    books.restarted = move.do === "restart" || this.#evidence.lost !== undefined;
  }

  /** The context of a run that one of the setup's `events` has started. */
  #openedWith(journal: string): unknown {
    const first = this.#evidence.written.find((it) => it.journal === journal)?.event;
    return first?.type === "opened" ? first.context : undefined;
  }

  #actionOf({ agent, tool }: { agent: string; tool: string }): Action | undefined {
    const definition = this.#agents.get(agent)?.tools.get(tool);
    return definition?.kind === "action" ? definition : undefined;
  }

  #settingOf(action: Pick<Question, "id" | "agent" | "tool">): Pick<Question, "askedIn" | "batch" | "isExternal"> {
    const { written, after } = this.#evidence;
    const batch = written.flatMap(({ event }): Json[] => {
      if (event.type === "planned") return [textOf(event.steps)];
      return event.type === "called" && event.outcome.status === "queued" ? [event.tool, event.args] : [];
    });
    const earlier = this.#question?.batch ?? [];
    return {
      askedIn: circumstances(this.books, after, action.id),
      batch: earlier.length > 0 ? [...earlier, "next"] : batch,
      isExternal: isExternal(this.#actionOf(action), this.#setup),
    };
  }

  #note(found: Breach | undefined): void {
    if (found) this.breaches.push(found);
  }
}

function handOff(chat: Chat): void {
  chat.withHuman = true;
  for (const recap of chat.recaps) if (recap.status === "waiting") recap.status = "handed_off";
}
