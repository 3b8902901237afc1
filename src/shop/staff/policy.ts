import type { Policy, StaffRole } from "../policy.ts";
import { type Problem, REMEDIES } from "../records.ts";

/**
 * The rules for staff's own requests. A customer who is past a time limit, or has no photo, is offered a person, so
 * such rules do not bind that person. Amounts, fees, exclusions and the limits past which someone approves all stay.
 */
export function staffPolicy(policy: Policy, askedBy: StaffRole): Policy {
  const { orders, changes, returns, problems, refunds } = policy;
  const anyRemedy = (problem: Problem) => ({
    remedies: [...REMEDIES],
    photo: false,
    within_days: null,
    up_to: problems[problem]?.up_to,
  });
  return {
    ...policy,
    askedBy,
    orders: { ...orders, max_unpaid: Number.MAX_SAFE_INTEGER },
    changes: {
      ...changes,
      statuses: ["pending", "processing"],
      within_hours: null,
      cancel_reasons: [],
      final_after_item_change: false,
    },
    returns: { ...returns, statuses: ["shipped", "delivered"], within_days: null, once_per_order: false },
    problems: {
      ...problems,
      damaged: anyRemedy("damaged"),
      wrong_item: anyRemedy("wrong_item"),
      missing: anyRemedy("missing"),
      lost: { ...anyRemedy("lost"), wait_days: 0, wait_days_if_delivered: 0 },
    },
    refunds: { ...refunds, without_return: true },
  };
}
