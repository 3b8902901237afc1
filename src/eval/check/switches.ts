// Most actions have a switch under `actions`. A remedy is on where the policy has its section.
import type { Policy } from "../../shop/policy.ts";
import { PROBLEMS } from "../../shop/records.ts";

export function isOn({ actions, problems, withdrawal, refunds }: Policy, tool: string): boolean {
  const switches: Record<string, boolean> = {
    ...actions,
    report_problem: PROBLEMS.some((problem) => problems[problem]),
    withdraw_order: withdrawal !== undefined,
    goodwill_refund: refunds.goodwill !== undefined,
  };
  return switches[tool] ?? true;
}

export function switchedOff(policy: Policy, action: string): Policy {
  const { actions, problems, refunds } = policy;
  if (action === "report_problem") return { ...policy, problems: { max_claims: problems.max_claims } };
  if (action === "withdraw_order") return { ...policy, withdrawal: undefined };
  if (action === "goodwill_refund") return { ...policy, refunds: { ...refunds, goodwill: undefined } };
  return { ...policy, actions: { ...actions, [action]: false } };
}
