// What waits for staff about a customer who is about to be erased, and what becomes of it.
import type { Answer } from "../../api-types.ts";
import type { Loaded } from "../lib/data.ts";
import { useDesk } from "../lib/desk.ts";
import { money } from "../lib/format.ts";
import { t, wordFor } from "../words/index.ts";
import { When } from "./states.tsx";
import "../styles/orders.css";

export type Work = Answer<"GET /v1/admin/customers/{id}/open-work">;

const words = t.customers.erasure;

export function OpenWork({ loaded }: { loaded: Loaded<Work> }) {
  const { currency: shopCurrency } = useDesk().overview;
  return (
    <When loaded={loaded}>
      {({ tasks, task_count: taskCount, approvals, approval_count: approvalCount }) => {
        if (taskCount + approvalCount === 0) return <p class="muted">{words.nothingOpen}</p>;
        const leftOut = taskCount + approvalCount - tasks.length - approvals.length;
        return (
          <div class="open-work warn">
            <strong>{words.open(taskCount, approvalCount)}</strong>
            <ul>
              {tasks.map(({ id, summary, fate }) => (
                <li key={id}>
                  {summary} <b>{words.fates[fate]}</b>
                </li>
              ))}
              {approvals.map(({ id, tool, total, currency = shopCurrency }) => (
                <li key={id}>
                  {t.orders.toApprove(wordFor(t.orders.names, tool))}
                  {total && `, ${money(total, currency)}`}. <b>{words.approvalFate}</b>
                </li>
              ))}
            </ul>
            {leftOut > 0 && <p>{words.andMore(leftOut)}</p>}
          </div>
        );
      }}
    </When>
  );
}
