// Changes to a basket that is not ordered yet: "make it 4 coffees", "remove the chocolate", "tea instead of coffee".
import { type Button, type Item, MAX_ITEMS } from "../../desk/buttons.ts";
import { described, order, showBasket } from "./basket.ts";
import type { Dialogue } from "./dialogue.ts";
import { type Line, linesOf } from "./draft.ts";
import { matchLines, matchProducts } from "./matching.ts";
import type { Reading } from "./reading/cues.ts";
import { itemIn, type Wanted } from "./reading/items.ts";
import { isQuestion } from "./reading/requests.ts";
import { has, is, isUnknownWord } from "./reading/tokens.ts";
import { itemOf, productsWantedIn } from "./shopping.ts";

type Verb = "add" | "remove" | "set" | "only" | "instead";
/** `target` names a line of the basket. For `add` and `set`, it may name a new product instead. */
type Edit = { verb: Verb; target: Wanted } | { verb: "replace"; target: Wanted; by: Wanted };

type Named = Line & { name: string };

/** False if the message is no amendment. */
export async function amend(dialogue: Dialogue, reading: Reading): Promise<boolean> {
  const { phrases, draft } = dialogue;
  const edits = await editsIn(dialogue, reading);
  if (edits.length === 0) return false;
  const lines = await described(dialogue, linesOf(draft));
  const isOrdering = draft?.kind === "order" && !isQuestion(reading.tokens);
  let items: Item[] = linesOf(draft);
  let doubt: { edit: Edit; candidates: Named[] } | undefined;

  for (const asked of edits) {
    const { edit, candidates } = await placed(dialogue, asked, lines);
    const [line, another] = candidates ?? [];
    if (!candidates) items = [...(edit.verb === "only" ? [] : items), itemOf(edit.target)];
    else if (line && !another) items = applied(edit, line, items);
    else doubt ??= { edit, candidates };
  }

  if (!doubt || items.length > MAX_ITEMS) {
    await (isOrdering ? order(dialogue, items) : showBasket(dialogue, items));
  } else if (doubt.candidates.length > 0) {
    const { edit, candidates } = doubt;
    const buttons = candidates.map((line): Button => {
      const edited = applied(edit, line, items);
      return {
        label: line.name,
        choice: { kind: isOrdering && edited.length > 0 ? "order" : "basket", items: edited },
      };
    });
    dialogue.say(phrases.whichInBasket, { buttons });
  } else {
    // "I do not know" has a "not" and a word that is in no basket.
    if (edits.length === 1 && !has(reading.tokens, "remove", "replace", "insteadOf")) return false;
    dialogue.say(phrases.notInBasket);
    await showBasket(dialogue, items);
  }
  return true;
}

/** The lines that an edit may be about. It has none to choose from if it brings a new product. */
async function placed(dialogue: Dialogue, edit: Edit, lines: Named[]): Promise<{ edit: Edit; candidates?: Named[] }> {
  const { verb, target } = edit;
  if (target.words.length === 0) {
    // "4 instead of 2" names its line by the quantity.
    const counted = verb === "replace" ? lines.filter(({ quantity }) => quantity === target.quantity) : [];
    return { edit, candidates: counted.length > 0 ? counted : lines };
  }
  const { found, isSure } = await matchLines(dialogue, target.words, lines);
  if (verb === "remove" || verb === "replace" || (isSure && found.length > 0)) return { edit, candidates: found };
  return verb === "instead" ? { edit: { verb: "replace", target, by: target }, candidates: lines } : { edit };
}

function applied(edit: Edit, { sku, quantity }: Line, items: Item[]): Item[] {
  const stated = edit.target.quantity ?? (edit.target.hasArticle ? 1 : undefined);
  const isLine = (item: Item) => "sku" in item && item.sku === sku;
  const withInPlace = (next: Item) =>
    items.flatMap((item) => (!isLine(item) ? [item] : next.quantity > 0 ? [next] : []));
  switch (edit.verb) {
    case "add":
      return withInPlace({ sku, quantity: quantity + (stated ?? 1) });
    case "remove":
      return withInPlace({ sku, quantity: quantity - (stated ?? quantity) });
    case "replace": {
      const wanted = edit.by.quantity ?? (edit.by.hasArticle ? 1 : quantity);
      return withInPlace(
        edit.by.words.length > 0 ? itemOf({ ...edit.by, quantity: wanted }) : { sku, quantity: wanted },
      );
    }
    default:
      // "Only the coffee" drops the rest, and "only 2 coffees" is about the coffee alone.
      if (edit.verb === "only" && stated === undefined) return items.filter(isLine);
      return withInPlace({ sku, quantity: stated ?? quantity });
  }
}

async function editsIn(dialogue: Dialogue, reading: Reading): Promise<Edit[]> {
  const clauses = (await productsWantedIn(dialogue, reading)).slice(0, MAX_ITEMS + 1);
  const verbs = clauses.map(verbOf);
  const edits: Edit[] = [];
  for (let at = 0; at < clauses.length; at++) {
    const [target, next] = [clauses[at], clauses[at + 1]];
    if (!target || (has(target.tokens, "not") && has(target.tokens, "remove", "add", "change"))) continue;
    const swap = swapIn(target, reading);
    const lacksNew = swap && swap.by.words.length === 0 && swap.by.quantity === undefined;
    // "Instead of the coffee, a tea" has its new product in the next clause.
    if (swap && lacksNew && next) at++;
    if (swap) {
      edits.push({ verb: "replace", target: swap.target, by: lacksNew && next ? next : swap.by });
      continue;
    }
    const isCounted = target.quantity !== undefined || target.hasArticle;
    const isJoined = is(target.tokens[0], "and");
    // One verb may serve a whole list, and some languages put it last.
    const shared = verbs.slice(0, at).findLast(Boolean) ?? verbs.find(Boolean);
    const verb = verbs[at] ?? (isCounted && shared !== "add" ? "set" : shared) ?? (isJoined ? "set" : undefined);
    const isSmallTalk =
      !verbs[at] && target.quantity === undefined && !(await matchProducts(dialogue, target.words)).isSure;
    if (verb && !isSmallTalk) edits.push({ verb: at > 0 && verb === "only" ? "set" : verb, target });
  }
  return edits;
}

function verbOf({ tokens, quantity }: Wanted): Verb | undefined {
  const at = tokens.findIndex((token) => is(token, "add", "remove", "without", "cancel"));
  // "A coffee without sugar" removes nothing, and "one coffee less" does.
  const describes =
    is(tokens[at], "without") && [tokens.slice(0, at), tokens.slice(at)].every((side) => side.some(isUnknownWord));
  if (at >= 0 && !describes) return is(tokens[at], "add") ? "add" : "remove";
  if (has(tokens, "not") && quantity === undefined) return "remove";
  if (has(tokens, "only")) return "only";
  return has(tokens, "instead") ? "instead" : undefined;
}

/** "Tea instead of coffee", or "replace the coffee with tea". */
function swapIn({ tokens }: Wanted, reading: Reading): { target: Wanted; by: Wanted } | undefined {
  const around = (at: number) => ({
    before: itemIn(tokens.slice(0, at), reading),
    after: itemIn(tokens.slice(at + 1), reading),
  });
  const insteadOf = tokens.findLastIndex((token) => is(token, "insteadOf"));
  if (insteadOf >= 0) {
    const { before, after } = around(insteadOf);
    return { target: after, by: before };
  }
  const link = tokens.findIndex((token, at) => is(token, "with") && around(at).before.words.length > 0);
  if (link < 0 || !has(tokens, "replace")) return undefined;
  const { before, after } = around(link);
  return { target: before, by: after };
}
