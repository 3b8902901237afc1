import { z } from "zod";
import { type Offer, refuse } from "../../runtime/index.ts";
import { CLAIM_MEMORY_MS, type Claim, type ClaimEvidence, decideClaim, unusedPhotos } from "../decisions/claim.ts";
import { sharesOf } from "../decisions/payment.ts";
import { labelledGoods } from "../labels.ts";
import { refundedOutside } from "../ledger.ts";
import { sum, toDecimal } from "../money.ts";
import type { Policy } from "../policy.ts";
import { PROBLEMS, REMEDIES, type Remedy } from "../records.ts";
import type { Connector } from "../tasks/connector.ts";
import { bullets, type Context, defineAction, id, items, onLines, paragraph, reason, touchedByItems } from "./kit.ts";
import { guardsFor, HOLD_FOR_APPROVAL } from "./money-back.ts";
import { committing, situationOf, totalOf, type WordedSituation } from "./situation.ts";

const DOES = { refund: "refund", replace: "exchange" } as const satisfies Record<Remedy, Offer["does"]>;

export function takesClaims({ problems }: Policy): boolean {
  return PROBLEMS.some((problem) => problems[problem]);
}

const problemInput = z.object({ order_id: id, problem: z.enum(PROBLEMS), items, remedy: z.enum(REMEDIES), reason });

export function reportProblem(policy: Policy, connectors: readonly Connector[]) {
  return defineAction({
    name: "report_problem",
    description: `Replace or refund items, with nothing sent back. This shop offers: ${offeredIn(policy)}.`,
    input: problemInput,
    touches: touchedByItems,
    does: "refund",

    async prepare({ order_id, reason, ...request }, context) {
      const situation = await situationOf(context, order_id, policy);
      if ("code" in situation) return situation;
      const { order, remedies } = situation;
      const { problem, remedy } = request;
      const products = await context.data.products(request.items.map(({ sku }) => sku));
      const decision = decideClaim(situation, request, { products, ...(await evidenceIn(context)) });
      if (typeof decision === "string") return situation.refuse(decision);
      if ("lostAt" in decision) {
        const explain = order.deliveredAt === null ? remedies.claim.notLostYet : remedies.claim.mayTurnUp;
        return refuse("not_lost_yet", explain(order.id, situation.date(decision.lostAt)));
      }

      const { approval, ...claim } = decision;
      const back = remedy === "replace" ? sum(claim.goods.map(({ value }) => value)) : claim.amount;
      const upTo = policy.problems[problem]?.up_to;
      // As for any refund, one that staff make in their own system meanwhile makes this one lapse.
      const standing = { refundedBefore: refundedOutside(order), address: remedy === "replace" ? order.address : null };
      return {
        terms: { ...claim, ...standing, orderId: order.id, problem, remedy, reason: reason || undefined },
        recap: onLines(
          remedies.claim.recaps[problem](order.id),
          bullets(await labelledGoods(context.data, claim.goods)),
          outcomeOf(claim, remedy, situation),
        ),
        note: reason || undefined,
        does: DOES[remedy],
        ...totalOf(situation, claim.amount),
        ...(await guardsFor(context, situation, { back, upTo, stock: claim.stock, approval })),
      };
    },
    ...HOLD_FOR_APPROVAL,

    async commit(
      { orderId, problem, remedy, reason, goods, stock, amount, shipping, stopsGoods, needsPhoto },
      context,
    ) {
      const { order, books, currency, remedies, refund } = await committing(context, orderId, policy, connectors);
      const photos = needsPhoto ? unusedPhotos(orderId, await evidenceIn(context)).slice(0, 1) : undefined;
      const task = remedy === "replace" ? "ship_replacement" : stopsGoods ? "update_order" : undefined;
      const claim = await books.add("claim", { ground: problem, remedy, goods, stock, reason, photos, task });
      const listed = bullets(await labelledGoods(context.data, goods));
      const output = { order_id: orderId, amount: toDecimal(amount, currency), currency };
      if (remedy === "replace") return { receipt: onLines(remedies.claim.replacementBooked(orderId), listed), output };

      const purpose = { reason: reason ?? problem, goods, shipping, about: stopsGoods ? claim.id : undefined };
      const payouts = await books.payBack(sharesOf(order, amount), purpose);
      return { receipt: onLines(refund(orderId, payouts), listed), output, pending: true };
    },
  });
}

function offeredIn({ problems }: Policy): string {
  const offers = PROBLEMS.flatMap((problem) => {
    const rules = problems[problem];
    return rules ? `${problem} (${rules.remedies.join(" or ")}${rules.photo ? ", with a photo" : ""})` : [];
  });
  return offers.join(", ");
}

async function evidenceIn({ attachments = [], data, user, now }: Context): Promise<Omit<ClaimEvidence, "products">> {
  return {
    photos: attachments.filter(({ mediaType }) => mediaType.startsWith("image/")).map(({ id }) => id),
    earlier: await data.claimsOf(user, now - CLAIM_MEMORY_MS),
  };
}

function outcomeOf({ amount, shipping, stopsGoods }: Claim, remedy: Remedy, situation: WordedSituation): string {
  const { order, phrases, remedies, money, goesBack, address } = situation;
  if (remedy === "replace")
    return onLines(
      remedies.claim.replacement,
      order.address ? phrases.order.goesTo(address(order.address)) : undefined,
    );
  return paragraph(
    ...sharesOf(order, amount).map(goesBack),
    shipping > 0 && remedies.withDelivery(money(shipping)),
    stopsGoods && remedies.claim.notSent,
  );
}
