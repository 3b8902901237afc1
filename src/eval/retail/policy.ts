import type { PolicyInput } from "../../shop/policy.ts";

const NO_LIMIT = 1e9;

/** The benchmark's written policy, as any shop could put it in `guichet.yaml`. */
export const RETAIL_POLICY: PolicyInput = {
  actions: { create_order: false, process_refund: false, add_or_remove_items: false },
  orders: { exact_ids: true, max_unpaid: NO_LIMIT },
  changes: {
    statuses: ["pending"],
    cancel_reasons: ["no longer needed", "ordered by mistake"],
    final_after_item_change: true,
    max_payment_changes: 1,
  },
  returns: { statuses: ["delivered"], within_days: null, once_per_order: true },
  refunds: {
    approve_above: { per_order: NO_LIMIT, per_customer_30_days: NO_LIMIT, per_shop_day: NO_LIMIT },
    returns_to: "original_or_gift_card",
    differences_to: "any",
  },
};
