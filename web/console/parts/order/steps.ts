// The two requests behind an action's dialog, and what it must remember between them.
import { useState } from "preact/hooks";
import type { Schemas } from "../../../api-types.ts";
import { api, isProblem, Problem } from "../../lib/api.ts";
import { newKey } from "../../lib/keys.ts";
import { language, t } from "../../words/index.ts";
import { toast } from "../toasts.tsx";
import type { Action, Asked, Confirmed, Input, Offer, StaffOrder } from "./types.ts";

/** Terms that are on the screen. */
export interface Review {
  asked: Asked;
  offer: Offer;
  key: string;
  /** They replace terms that no longer held when they were confirmed. */
  hasChanged?: boolean;
  /** Their confirmation, if it got no answer. It is sent again exactly as it was, so that it acts once. */
  sent?: Confirmed;
}

/** By order. It outlasts the dialog, so that someone who closes that and starts over is brought back to it. */
const unanswered = new Map<string, Review>();

export function useSteps(order: StaffOrder, conversation: string | undefined, onDone: () => void) {
  const [review, setReview] = useState(unanswered.get(order.id));

  function show(asked: Asked, preview: Schemas["OrderActionPreview"], hasChanged = false): void {
    setReview(preview.status === "offered" ? { asked, offer: preview, key: newKey(), hasChanged } : undefined);
    if (preview.status === "refused") throw new Problem({ code: "refused", detail: preview.message });
  }

  async function preview(action: Action, input: Input): Promise<void> {
    const asked = { customer_id: order.customer_id, order_id: order.id, action, input, locale: language } as const;
    show(asked, await api("POST", "/order-actions/preview", asked));
  }

  async function confirm(shown: Review, tell: boolean): Promise<void> {
    const { asked, offer, key } = shown;
    const sent = shown.sent ?? {
      ...asked,
      terms: offer.terms,
      key,
      conversation_id: conversation,
      tell_customer: tell,
    };
    unanswered.set(order.id, { ...shown, sent });
    const result = await api<Schemas["OrderActionResult"]>("POST", "/order-actions", sent).catch((error) => {
      if (isProblem(error, "bad_input")) unanswered.delete(order.id);
      else setReview({ ...shown, sent });
      throw error;
    });
    unanswered.delete(order.id);
    if (result.preview) return show(asked, result.preview, true);
    toast(result.status === "booked" ? t.orders.booked : t.orders.waits);
    onDone();
  }

  function goBack(): void {
    unanswered.delete(order.id);
    setReview(undefined);
  }

  return { review, preview, confirm, goBack };
}
