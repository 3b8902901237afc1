// Which of an order's lines the customer means by "refund the grinder" or "return 2 coffees".
import { MAX_ITEMS, type Part } from "../../desk/buttons.ts";
import { clipped, type Dialogue } from "./dialogue.ts";
import { matchLines } from "./matching.ts";
import { DETAILS } from "./reading/cues.ts";
import { wantedIn } from "./reading/items.ts";
import type { Request } from "./reading/requests.ts";
import { clausesOf, has, is, isUnknownWord, type Token } from "./reading/tokens.ts";

export const MAX_PART_BUTTONS = 8;

type OrderLine = { sku: string | null; name: string; quantity: number };

export interface NamedPart<Line> {
  /** `asked` is undefined where the customer has not said how many of several. */
  lines: (Line & { sku: string; asked: number | undefined })[];
  /** False if the words fit several lines, or fit one only loosely. */
  isSure: boolean;
  /** Whether each name points to one line, as "the handle of the mug" does, although some of its words fit none. */
  isLikely: boolean;
  /** Whether they name a product that the order does not have. */
  isElsewhere: boolean;
}

/** Words that name no product, such as a reason, give no line. */
export async function partOf<Line extends OrderLine>(
  dialogue: Dialogue,
  orderLines: readonly Line[],
  part: Part = [],
): Promise<NamedPart<Line>> {
  const candidates = orderLines.map((line) => ({ ...line, sku: line.sku ?? line.name }));
  const result: NamedPart<Line> = { lines: [], isSure: true, isLikely: true, isElsewhere: false };
  for (const { name, sku, quantity } of part) {
    const exact = candidates.filter((line) => line.sku === sku);
    const { found, isSure, isLikely, isElsewhere } = sku
      ? { found: exact, isSure: true, isLikely: true, isElsewhere: exact.length === 0 }
      : await matchLines(dialogue, name.split(" "), candidates);
    result.isLikely &&= found.length === 0 || (isLikely && found.length === 1);
    result.isElsewhere ||= isElsewhere;
    result.isSure &&= found.length === 0 || (isSure && found.length === 1);
    const earlier = new Set(result.lines.map((line) => line.sku));
    for (const line of found.filter((it) => !earlier.has(it.sku))) {
      const asked = quantity ?? (line.quantity === 1 ? 1 : undefined);
      result.lines.push({ ...line, asked: asked && asked <= line.quantity ? asked : undefined });
    }
  }
  return result;
}

export function isSettled({ lines, isSure }: NamedPart<OrderLine>): boolean {
  return lines.length > 0 && isSure && lines.every(({ asked }) => asked !== undefined);
}

/** The quantities worth a button, for a line of that many. */
export function countsUpTo(quantity: number): number[] {
  return [...new Set([1, 2, 3, 4, quantity].filter((count) => count <= quantity))];
}

/** The goods that a request names. Whether they are goods at all is found out once the order is known. */
export function partIn(request: Request): Part | undefined {
  const named: Part = wantedIn(request)
    .filter(({ words, tokens: own }) => words.length > 0 && !has(own, "not", "all"))
    .slice(0, MAX_ITEMS)
    .map(({ words, quantity, hasArticle }) => ({
      name: clipped(words.join(" ")),
      quantity: quantity || (hasArticle ? 1 : undefined),
    }));
  return named.length > 0 ? named : undefined;
}

/** The goods in a request that also says what is wrong with them, or what is to be done. */
export function goodsIn(request: Request, tokens = request.tokens): Part | undefined {
  const isAboutTheRemedy = (token: Token) => is(token, "damage", "received", "money", "shipping", ...DETAILS);
  // The "l" of "l'échanger" is no size.
  const isElided = ({ end, isStopWord }: Token) => isStopWord && /['’]/.test(request.text.charAt(end));
  const meant = clausesOf(tokens)
    .filter((clause) => !has(clause, "keep"))
    .flat();
  return partIn({ ...request, tokens: meant.filter((token) => !isAboutTheRemedy(token) && !isElided(token)) });
}

/** Whether something stands between the verb and the order, as in "refund the teapot on 0100". A reason comes later. */
export function namesWhatToRefund({ tokens, orders }: Request): boolean {
  const clause = clausesOf(tokens).find((it) => has(it, "refund")) ?? [];
  const orderAt = clause.findIndex(({ text }) => orders.includes(text));
  const beforeOrder = orderAt < 0 ? clause : clause.slice(0, orderAt);
  // Where the verb comes after the order, as it may in German, the whole start of the clause is read.
  const object = beforeOrder.slice(beforeOrder.findIndex((token) => is(token, "refund")) + 1);
  const isNoun = (at: number) => {
    const [before, word, after] = [object[at - 1], object[at], object[at + 1]];
    const isIntroduced = before?.isStopWord || before?.value !== undefined;
    // The "recent" of "my recent order" only describes it.
    return isIntroduced && !is(after, "purchase") && (isUnknownWord(word) || is(word, "shipping", "policy"));
  };
  return !has(object, "all", "money") && object.some((_, at) => isNoun(at));
}
