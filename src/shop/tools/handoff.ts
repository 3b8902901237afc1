import { z } from "zod";
import type { Locale } from "../../runtime/index.ts";
import { defineAction, line, paragraph } from "./kit.ts";

/** A sentence on when to expect an answer, if that is not at once. */
export type WhenStaffAnswer = (now: number, locale: Locale, languageCode?: string) => string | undefined;

const handoffInput = z.object({ reason: line(2000).describe("The problem, in a few words") });

export function transferToHuman(whenStaffAnswer?: WhenStaffAnswer) {
  return defineAction({
    name: "transfer_to_human",
    description: "Hand the conversation to staff: on request, or when no other tool can help.",
    input: handoffInput,
    guests: true,
    standing: true,
    does: "handoff",
    prepare: ({ reason }, { language }) => ({ terms: { reason }, recap: language.phrases.shop.handoff.recap }),
    async commit({ reason }, { data, user, conversation, now, locale, language }) {
      // Staff answer a conversation once, so asking again joins the ticket that waits.
      const waiting = await data.openTicketOf(conversation);
      const id = waiting?.id ?? `T-${1000 + (await data.nextNumber("ticket"))}`;
      if (!waiting)
        await data.openTicket({
          id,
          conversationId: conversation,
          customerId: user,
          reason,
          status: "open",
          openedAt: now,
        });
      const receipt = paragraph(
        language.phrases.shop.handoff.receipt(id),
        whenStaffAnswer?.(now, locale, language.code),
      );
      return { receipt, output: { ticket_id: id, ...(waiting && { added_reason: reason }) } };
    },
  });
}
