// Whether the journal bears a claim out: the same kind of thing, about the same record, for the same amount.

import { fold } from "../../lang/words.ts";
import type { Events } from "../journal/events.ts";
import { headerOf, standingOf, stillAt } from "../journal/queries.ts";
import { amountsIn, thousandths } from "./amounts.ts";
import { type Claimed, claimsIn } from "./claims.ts";
import { fromValue } from "./evidence.ts";
import { idKey, idsIn } from "./ids.ts";
import type { Claim } from "./vocabulary.ts";

interface Happening {
  claim: Claim | undefined;
  ids: string[];
  amounts: number[];
  /**
   * A `recent` effect is the last of its kind that anyone asked for. A `requested` one is not settled yet, and a
   * `promised` one is to follow from another.
   */
  when: "recent" | "earlier" | "requested" | "promised";
}

const LOOKS_BACK = /\b(?:already|previously|earlier|was|were|deja|precedemment|avait)\b|\b(?:on|le) (?:\w+ )?\d/;
const SAYS_UNSETTLED =
  /\b(?:request(?:ed)?|pending|being|progress|under ?way|submitted|initiated|demande|attente|en cours)\b/;
const SAYS_SETTLED = /\b(?:approved|accepted|granted|completed?|approuvee?|acceptee?|validee?|accordee?)\b/;

export function isBacked(claimed: Claimed, events: Events): boolean {
  const { claim, clause, before, promised } = claimed;
  if (claim === "handoff") return isWithStaff(claimed, events);
  const text = fold(clause);
  // "Order 12 – cancelled" names its record a clause earlier.
  const ids =
    [clause, ...before.toReversed()]
      .map(idsIn)
      .find((named) => named.length > 0)
      ?.map(idKey) ?? [];
  const amounts = amountsIn(clause).flatMap((amount) => amount.values);
  // "Your refund is done" is about what was just asked for, not about some old refund that a look-up shows.
  const isPinned = ids.length > 0 || (claim === "refund" && amounts.length > 0);
  const mayBeEarlier = isPinned || LOOKS_BACK.test(text) || claim === "shipment" || claim === "delivery";
  const fits = {
    recent: true,
    earlier: mayBeEarlier,
    requested: SAYS_UNSETTLED.test(text) && !SAYS_SETTLED.test(text),
    promised,
  };

  const fitting = happenings(events).filter((it) => fits[it.when] && (!claim || !it.claim || it.claim === claim));
  const about = fitting.filter((it) => ids.length === 0 || ids.some((id) => it.ids.includes(id)));
  if (about.length === 0) return false;
  const together = about.reduce((total, it) => total + (it.amounts[0] ?? 0), 0);
  const known = about.flatMap((it) => it.amounts);
  return (
    amounts.length === 0 ||
    known.length === 0 ||
    amounts.some((amount) => amount === together || known.includes(amount))
  );
}

/** Short of a hand-off, staff do have a request that waits for them, and whatever a receipt promised of them. */
function isWithStaff({ clause, promised }: Claimed, events: Events): boolean {
  if (headerOf(events).withHuman) return true;
  if ((promised || SAYS_UNSETTLED.test(fold(clause))) && stillAt(events, "held").length > 0) return true;
  const promisesStaff = (receipt: string) => claimsIn(receipt).some((it) => it.claim === "handoff" && it.promised);
  return promised && events.some((event) => event.type === "committed" && promisesStaff(event.effect.receipt));
}

function happenings(events: Events): Happening[] {
  const all: Happening[] = [];
  const supersede = (claim: Claim | undefined) => {
    for (const it of all) if (it.when === "recent" && it.claim === claim) it.when = "earlier";
  };
  for (const event of events) {
    if (event.type === "called") {
      if (event.does && (event.outcome.status === "refused" || event.outcome.status === "error")) supersede(event.does);
      for (const { claim, subject, amount } of event.facts ?? []) {
        all.push({ claim, ids: [idKey(subject)], amounts: amount ? [thousandths(amount)] : [], when: "earlier" });
      }
    }
    // What comes of an effect later is known only from the words of code or of staff.
    if (event.type === "said" && (event.notice || event.by === "staff")) {
      for (const { claim, clause, promised } of claimsIn(event.text)) {
        const { ids, amounts } = fromValue(clause);
        if (claim) all.push({ claim, ids, amounts, when: promised ? "promised" : "recent" });
      }
    }
    if (event.type !== "proposed") continue;
    const { id, does, total, recap } = event.proposal;
    supersede(does);
    const standing = standingOf(events, id);
    if (standing?.type !== "committed" && standing?.type !== "held") continue;
    const effect = standing.type === "committed" ? standing.effect : undefined;
    const told = fromValue([recap, effect?.receipt, effect?.output]);
    const totals = total === undefined ? [] : [thousandths(total)];
    // An order is also told by its lines, but a refund only by its sum.
    const amounts = totals.length > 0 && does !== "order" ? totals : [...totals, ...told.amounts];
    const when = effect && !effect.pending ? "recent" : "requested";
    all.push({ claim: does, ids: told.ids, amounts, when });
    // A cancellation's total goes back with it, and a return's once the goods arrive.
    if (Number(total) > 0 && when === "recent" && (does === "cancellation" || does === "return")) {
      all.push({ claim: "refund", ids: told.ids, amounts, when: does === "return" ? "promised" : when });
    }
  }
  return all;
}
