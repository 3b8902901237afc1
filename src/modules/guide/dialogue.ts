import { type Button, type Choice, MAX_QUERY_CHARS } from "../../desk/buttons.ts";
import type { Source } from "../../desk/sources.ts";
import type { Phrases } from "../../lang/language.ts";
import type { CodeTurn, Outcome } from "../../runtime/index.ts";
import { formatMoney, parseAmount } from "../../shop/money.ts";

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
};

type MenuItem = "menu" | "products" | "track" | "refund" | "cancel" | "return" | "person";

/** One guided turn, with the ways of answering that every topic shares. */
export class Dialogue {
  readonly turn: CodeTurn;
  readonly phrases: Phrases["guide"];

  constructor(turn: CodeTurn) {
    this.turn = turn;
    this.phrases = turn.language.phrases.guide;
  }

  say(text: string, extra: Extra = {}): void {
    this.turn.say(text, extra);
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
  explain(outcome: Outcome<unknown>): void {
    if (outcome.status === "refused") this.offer(outcome.message, "person", "menu");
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
