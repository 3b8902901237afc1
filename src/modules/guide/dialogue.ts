import { type Button, type Choice, type Intent, MAX_QUERY_CHARS } from "../../desk/buttons.ts";
import type { Desk } from "../../desk/desk.ts";
import type { Source } from "../../desk/sources.ts";
import type { Phrases } from "../../lang/language.ts";
import type { CodeTurn, Json, Outcome } from "../../runtime/index.ts";
import { formatMoney, parseAmount } from "../../shop/money.ts";
import { draftIn } from "./draft.ts";

/** One line of a list, which may be pressed. */
export type Row = { title: string; amount: string; note?: string; button?: Button };

/** What a front end shows with a guided message. */
type Extra = {
  buttons?: Button[];
  /** The text's lines after the first, for a front end that lays them out. `button` is a position among the buttons. */
  rows?: (Omit<Row, "button"> & { button?: number })[];
  sources?: Source[];
  /** The customer has to sign in, and this is what to press once they have. */
  after_sign_in?: Button;
  /** What the customer's next message may amend. Null ends an earlier draft. */
  draft?: Choice | null;
  /** The order that the message is about, so that the next one may call it "it". */
  order_id?: string;
};

interface Action {
  tool: string;
  args: Json;
  /** Said before the recap, the receipt or the refusal. */
  line: string;
  draft?: Choice;
  /** Takes the place of `draft` if the shop refuses. */
  draftIfRefused?: Choice;
}

type MenuItem = "menu" | "products" | "track" | "refund" | "refund_status" | "cancel" | "return" | "person";

/** One guided turn, with the ways of answering that every topic shares. Nothing is said or proposed before `finish`. */
export class Dialogue {
  readonly turn: CodeTurn;
  readonly desk: Desk;
  readonly phrases: Phrases["guide"];
  readonly draft: Choice | undefined;
  /** That of the message's first request. */
  intent: Intent | undefined;
  readonly #messages: { text: string; extra: Extra }[] = [];
  readonly #actions: Action[] = [];

  constructor(turn: CodeTurn, desk: Desk) {
    this.turn = turn;
    this.desk = desk;
    this.draft = draftIn(turn.history);
    this.phrases = turn.language.phrases.guide;
  }

  say(text: string, extra: Extra = {}): void {
    // Two requests may get the same answer, as a guest's do.
    if (this.#messages.at(-1)?.text !== text) this.#messages.push({ text, extra });
  }

  propose(action: Action): void {
    this.#actions.push(action);
  }

  /** Actions come last, because a typed yes only confirms a recap that is the last thing said. */
  async finish(): Promise<void> {
    const [action, another] = this.#actions;
    if (action) {
      const lines = [...this.#actions.map(({ line }) => line), ...(another ? [this.phrases.oneAtATime] : [])];
      this.say(lines.join(" "), { draft: (!another && action.draft) || null });
    }
    this.#flush({ intent: this.intent ?? "other" });

    if (another) await this.#proposeInTurn();
    else if (action) this.explain(await this.turn.call(action.tool, action.args), action.draftIfRefused);
    this.#flush();
  }

  /** The runtime takes a plan up again after each answer, so each action gets a recap of its own. */
  async #proposeInTurn(): Promise<void> {
    const steps = this.#actions.map(({ tool, args }, index) => ({ id: `request${index + 1}`, tool, args }));
    // A plan that names a tool which the shop keeps from the assistant would be rejected whole.
    const allowed = steps.filter(({ tool }) => this.desk.shop.agents[0].tools.has(tool));
    if (allowed.length < steps.length) this.offer(this.phrases.needsStaff, "person", "menu");
    this.#flush();
    if (allowed.length === 0) return;
    for (const step of Object.values((await this.turn.plan({ steps: allowed })).steps))
      if (step.status === "failed") this.offer(step.message ?? this.phrases.failed, "person", "menu");
  }

  #flush(onFirst: { intent?: Intent } = {}): void {
    for (const [index, { text, extra }] of this.#messages.splice(0).entries())
      this.turn.say(text, index === 0 ? { ...extra, ...onFirst } : extra);
  }

  /** Whether a recap has had no answer: code says something of every yes and no. */
  hasOpenRecap(): boolean {
    return this.turn.history.findLast(({ by }) => by === "code")?.kind === "recap";
  }

  button(kind: MenuItem): Button {
    return { label: this.phrases.buttons[kind], choice: { kind } };
  }

  offer(text: string, ...kinds: MenuItem[]): void {
    this.say(text, { buttons: kinds.map((kind) => this.button(kind)) });
  }

  showMenu(text: string): void {
    this.offer(text, "products", "track", "refund", "cancel", "return", "person");
  }

  /** `otherwise` is offered when no row can be pressed. */
  showList(heading: string, rows: Row[], ...otherwise: MenuItem[]): void {
    const buttons = rows.flatMap(({ button }) => button ?? []);
    this.say([heading, ...rows.map(({ title, amount, note }) => this.phrases.row(title, amount, note))].join("\n"), {
      rows: rows.map(({ button, ...row }) => ({ ...row, button: button && buttons.indexOf(button) })),
      buttons: buttons.length > 0 ? buttons : otherwise.map((kind) => this.button(kind)),
    });
  }

  /** The door would refuse a guest anyway. Asking first lets them pick up where they were. */
  requireCustomer(choice: Choice): boolean {
    if (this.turn.user !== null) return true;
    this.say(this.phrases.signIn, { after_sign_in: { label: this.phrases.buttons.signedIn, choice } });
    return false;
  }

  /** A read's output, or undefined once the customer has been told why there is none. */
  outputOf<Output>(outcome: Outcome<Output>): Output | undefined {
    this.explain(outcome);
    return outcome.status === "ok" ? outcome.output : undefined;
  }

  /** Recaps and receipts speak for themselves. A refusal has to be passed on. */
  explain(outcome: Outcome<unknown>, draft?: Choice): void {
    if (outcome.status === "refused")
      this.say(outcome.message, { buttons: [this.button("person"), this.button("menu")], ...(draft && { draft }) });
    if (outcome.status !== "error") return;
    // A shop may keep an action from the assistant.
    this.offer(outcome.code === "unknown_tool" ? this.phrases.needsStaff : this.phrases.failed, "person", "menu");
  }

  money(decimal: string, currency: string): string {
    const amount = parseAmount(decimal, currency);
    return amount === undefined ? `${decimal} ${currency}` : formatMoney(amount, currency, this.turn.language.code);
  }
}

export function clipped(text: string): string {
  return text
    .trim()
    .slice(0, MAX_QUERY_CHARS)
    .replace(/\p{Cs}$/u, "");
}
