// A typed answer to a question about a remedy, or a change of mind at its recap: "the mug", "2", "a refund instead".
import { type Button, type Choice, type ChoiceOf, MAX_ITEMS } from "../../desk/buttons.ts";
import type { Cue } from "../../lang/requests.ts";
import { countryCode } from "../../shop/countries.ts";
import { changeAddress } from "./address.ts";
import type { Dialogue } from "./dialogue.ts";
import { isDraftAtHand } from "./draft.ts";
import { variantsFor } from "./exchanges.ts";
import { type AboutGoods, goodsOf } from "./goods.ts";
import { matchProducts, mentions } from "./matching.ts";
import { lookUp } from "./orders.ts";
import { goodsIn, partOf } from "./parts.ts";
import { addressIn } from "./reading/address.ts";
import type { Reading } from "./reading/cues.ts";
import { problemIn, remedyWantedIn, says } from "./reading/remedies.ts";
import { isNothingBut, isQuestion, type Request } from "./reading/requests.ts";
import { has, is, isCurrency, isUnit, isUnknownWord } from "./reading/tokens.ts";
import { changeIn } from "./remedies.ts";

const MAX_COUNT_WORDS = 5;

const ALWAYS_ELSEWHERE: readonly Cue[] = ["track", "person", "buy", "address", "account", "policy", "complaint"];

/** With one of these, a message starts a request of its own, whatever was asked. */
const ELSEWHERE: Record<AboutGoods["kind"], readonly Cue[]> = {
  problem: ["cancel", "return", "withdraw"],
  return: ["cancel", "refund", "withdraw", "exchange"],
  exchange: ["cancel", "refund", "withdraw", "return", "damage"],
  withdraw: ["cancel", "exchange"],
  change: ["cancel", "refund", "return", "withdraw", "exchange", "damage"],
};

export function isAboutGoods(choice: Choice | undefined): choice is AboutGoods {
  return choice !== undefined && Object.hasOwn(ELSEWHERE, choice.kind);
}

export function startsOtherRequest(draft: AboutGoods, { tokens, orders }: Request): boolean {
  // "Exchange it" is a word for a return, and may also ask for a replacement.
  const mayReplace = draft.kind === "problem" || draft.kind === "exchange";
  const words = tokens.filter((token) => !token.isTypo && !(mayReplace && is(token, "exchange", "replacement")));
  const namesOtherOrder = draft.order !== undefined && orders.some((id) => id !== draft.order);
  return namesOtherOrder || says(words, ...ALWAYS_ELSEWHERE, ...ELSEWHERE[draft.kind]);
}

/** The draft with what the message adds to it. Undefined if it adds nothing. `buttons` are those on offer. */
export async function amended(
  dialogue: Dialogue,
  draft: AboutGoods,
  request: Request,
  buttons: Button[],
): Promise<AboutGoods | undefined> {
  if (startsOtherRequest(draft, request)) return undefined;
  const { tokens } = request;
  if (draft.kind === "exchange") {
    const variant = await variantNamed(dialogue, draft, request);
    if (variant) return { ...draft, new_sku: variant };
  }
  if (draft.kind === "change" && has(tokens, "add", "remove")) {
    const { edit, part } = changeIn(dialogue, request);
    if (edit && edit !== draft.edit) return { ...draft, edit, part, everything: undefined };
  }
  if (draft.kind === "change" && !draft.edit) return undefined;

  const withGoods = await withOtherGoods(dialogue, draft, request, buttons);
  if (draft.kind !== "problem") return withGoods;
  const [problem, remedy] = [problemIn(tokens), remedyWantedIn(tokens)];
  if (!withGoods && !problem && !remedy) return undefined;
  const { part, everything } = withGoods ?? draft;
  return { ...draft, part, everything, problem: problem ?? draft.problem, remedy: remedy ?? draft.remedy };
}

async function withOtherGoods(
  dialogue: Dialogue,
  draft: AboutGoods,
  request: Request,
  buttons: Button[],
): Promise<AboutGoods | undefined> {
  const { tokens } = request;
  const named = goodsIn(request);
  // These name the part that is not meant, so the customer is asked for the one that is.
  const leavesOut = has(tokens, "except", "without") || (has(tokens, "remove") && draft.kind !== "change");
  if (leavesOut || (has(tokens, "keep") && !named)) return { ...draft, part: undefined, everything: undefined };
  const { part = [] } = draft;
  if (named && (await namesGoods(dialogue, draft, named))) {
    const isMore = part.every(({ sku }) => sku) && (is(tokens[0], "and") || has(tokens, "add"));
    return { ...draft, everything: undefined, part: (isMore ? [...part, ...named] : named).slice(0, MAX_ITEMS) };
  }

  const open = part.findIndex(({ sku, quantity }) => sku && !quantity);
  // Said to a recap, "that's all" asks for nothing more.
  const isAsked = buttons.length > 0 || tokens.length === 1 || has(tokens, "want", "instead", "purchase");
  if (says(tokens, "all", "both") && isAsked) {
    const most = buttons.at(-1)?.choice;
    if (open >= 0 && isAboutGoods(most)) return most;
    return { ...draft, part: undefined, everything: true };
  }
  const quantity = countIn(request, named === undefined);
  if (!quantity || says(tokens, "replacement")) return undefined;
  const lines = part.length > 0 ? part : await onlyLineOf(dialogue, draft);
  const at = lines.length === 1 ? 0 : open;
  const line = lines[at];
  return line && { ...draft, everything: undefined, part: lines.with(at, { ...line, quantity }) };
}

/** "2", "just one" or "no wait, 3". A number that counts something else, as in "2 teapots", is none. */
function countIn({ tokens, orders }: Request, namesNothing: boolean): number | undefined {
  const words = tokens.filter(({ kind }) => kind !== "break");
  // In most languages "one" is also "a", which counts nothing in "a refund".
  if (is(words.at(-1), "article") && isNothingBut(words, "article", "only")) return 1;
  const [count, another] = words.filter(
    (it) => it.value !== undefined && !is(it, "article") && !orders.includes(it.text),
  );
  if (!count || another || words.length > MAX_COUNT_WORDS) return undefined;
  const after = words[words.indexOf(count) + 1];
  const isDenied = is(tokens[tokens.indexOf(count) - 1], "not");
  return isDenied || isUnit(after) || isCurrency(after) || (after && !namesNothing) ? undefined : count.value;
}

async function onlyLineOf(dialogue: Dialogue, { order: id }: AboutGoods) {
  const order = id ? await lookUp(dialogue, id) : undefined;
  const goods = order ? goodsOf(order) : [];
  return goods.length === 1 ? goods : [];
}

/** Whether the words name lines of the order, or products of the catalogue where those are what is asked for. */
async function namesGoods(dialogue: Dialogue, draft: AboutGoods, part: NonNullable<AboutGoods["part"]>) {
  const isAdding = draft.kind === "change" && draft.edit === "add";
  // Straight after "what would you like to add?", any words are taken for a name.
  if (isAdding && draft.order && !draft.part) return true;
  if (isAdding || !draft.order) return (await matchProducts(dialogue, part[0]?.name.split(" ") ?? [])).isSure;
  const { lines = [] } = (await lookUp(dialogue, draft.order)) ?? {};
  return (await partOf(dialogue, lines, part)).lines.length > 0;
}

/** The one variant that has all the options which the message names. */
async function variantNamed(dialogue: Dialogue, { part: [line] = [] }: ChoiceOf<"exchange">, { tokens }: Request) {
  if (!line?.sku || !line.quantity || has(tokens, "not")) return undefined;
  const variants = await variantsFor(dialogue, line.sku);
  const fits = (label: string, word: string) =>
    label.toLowerCase().split(/[, ]+/).includes(word.toLowerCase()) ||
    (word.length > 2 && mentions(label, word, dialogue.turn.language));
  const words = tokens.map(({ text }) => text).filter((word) => variants.some(({ label }) => fits(label, word)));
  // The catalogue's search forgives a typo.
  const unknown = tokens.filter(isUnknownWord).map(({ text }) => text);
  const { best = [], isSure } = words.length === 0 && unknown.length > 0 ? await matchProducts(dialogue, unknown) : {};
  const [variant, another] = variants.filter(({ sku, label }) =>
    words.length > 0 ? words.every((word) => fits(label, word)) : isSure && best.some((it) => it.sku === sku),
  );
  return another ? undefined : variant?.sku;
}

/** Takes the message as the address or the country that was asked for. False if it is about something else. */
export async function answersAddress(
  dialogue: Dialogue,
  draft: ChoiceOf<"address">,
  reading: Reading,
): Promise<boolean> {
  const { text, tokens } = reading;
  if (!draft.order && !draft.account) return false;
  const country = draft.to && countryCode(text);
  const to = draft.to && country ? { ...draft.to, country } : addressIn(text);
  // "Cancel order 1001 please" has the shape of an address.
  const isRequest = has(tokens, "cancel", "refund", "return", "track", "person", "purchase") && !to?.country;
  if (isRequest || (isQuestion(tokens) && !to?.country)) return false;
  const isAwaited = isDraftAtHand(dialogue.turn.history) && !draft.to?.country;
  const isAttempt = isAwaited && tokens.some((token) => isUnknownWord(token) || token.kind === "number");
  if (!to && !isAttempt) return false;
  dialogue.intent = "address";
  if (to) await changeAddress(dialogue, { ...draft, to });
  else await changeAddress(dialogue, draft, dialogue.phrases.addressUnread);
  return true;
}
