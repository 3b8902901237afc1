import { pagesOf } from "../../db/paging.ts";
import { checkedReason, decisionJson, listApprovals } from "../../modules/inbox/approvals.ts";
import { GuichetError } from "../../runtime/index.ts";
import { columns, print, printJson } from "../output.ts";
import { setting } from "../settings.ts";
import { withDesk } from "../setup.ts";

const OUTCOMES = {
  approved: "Approved.",
  rejected: "Rejected, and the customer is told.",
  expired: "It waited too long, and has lapsed.",
  void: "It can no longer be carried out as the customer confirmed it, and is void.",
  unknown: "It was approved, and its outcome is unknown.",
};

export async function run(
  verdict: "approve" | "reject" | undefined,
  id: string | undefined,
  options: { as?: string; reason?: string; json?: boolean },
): Promise<void> {
  if (verdict && !id) throw new GuichetError("bad_input", `${verdict} which? Give an id that guichet approvals lists`);
  const reason = checkedReason(options.reason);
  if (reason !== undefined && verdict !== "reject") throw new GuichetError("bad_input", "--reason goes with reject");
  await withDesk(async ({ shop, store, now }) => {
    await shop.expireApprovals();
    if (verdict && id) {
      const staff = options.as ?? setting("USER") ?? "command line";
      const decision = decisionJson(
        await (verdict === "approve" ? shop.approve(id, staff) : shop.reject(id, staff, { reason })),
      );
      if (options.json) return printJson(decision);
      const cameTooLate = decision.status === (verdict === "approve" ? "rejected" : "approved");
      const outcome = cameTooLate ? `It was already ${decision.status}, and that stands.` : OUTCOMES[decision.status];
      return print([outcome, decision.receipt ?? ""].join(" ").trim());
    }
    const items = [];
    const pages = pagesOf((paging) => listApprovals(store.database.sql, "waiting", now(), paging));
    for await (const page of pages) items.push(...page);
    if (options.json) return printJson({ items });
    if (items.length === 0) return print("Nothing waits for approval.");
    print(...columns(items.map((it) => [it.id, it.customer_id ?? "-", it.reason, it.summary.replace(/\s+/g, " ")])));
  });
}
