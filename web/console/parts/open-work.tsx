// What waits for staff about a customer who is about to be erased, and what becomes of it.

import type { Answer } from "../../api-types.ts";
import type { Loaded } from "../lib/data.ts";
import { useDesk } from "../lib/desk.ts";
import { money } from "../lib/format.ts";
import { t } from "../words/index.ts";
import { actionName } from "../words/names.ts";
import { When } from "./states.tsx";
import "../styles/orders.css";

export type Work = Answer<"GET /v1/admin/customers/{id}/open-work">;

const words = t.customers.erasure;

const FATES = ["kept_without_address", "kept", "deleted"] as const;

export function OpenWork({ loaded }: { loaded: Loaded<Work> }) {
  return <When loaded={loaded}>{(work) => <Lists {...work} />}</When>;
}

function Lists({ tasks, task_count: taskCount, approvals, approval_count: approvalCount }: Work) {
  const { currency: shopCurrency } = useDesk().overview;
  if (taskCount + approvalCount === 0) return <p class="muted">{words.nothingOpen}</p>;
  const leftOut = taskCount + approvalCount - tasks.length - approvals.length;
  const requests = approvals.map(({ tool, total, currency = shopCurrency }) =>
    [actionName(tool), total && money(total, currency)].filter(Boolean).join(" · "),
  );
  return (
    <div class="open-work warn">
      <p>{words.open(taskCount, approvalCount)}</p>
      {FATES.map((fate) => (
        <Group
          key={fate}
          title={words.fates[fate]}
          lines={tasks.flatMap((it) => (it.fate === fate ? it.summary : []))}
        />
      ))}
      <Group title={words.approvalFate} lines={requests} />
      {leftOut > 0 && <p>{words.andMore(leftOut)}</p>}
    </div>
  );
}

function Group({ title, lines }: { title: string; lines: string[] }) {
  if (lines.length === 0) return null;
  return (
    <div>
      <strong>{title}</strong>
      <ul class="points">
        {lines.map((line, index) => (
          <li key={index}>{line}</li>
        ))}
      </ul>
    </div>
  );
}
