import { type TraceStep, traceOf } from "../../desk/trace.ts";
import { listConversations } from "../../modules/inbox/conversations.ts";
import { GuichetError } from "../../runtime/index.ts";
import { columns, dollars, print, printJson } from "../output.ts";
import { readConfig } from "../settings.ts";
import { withStore } from "../setup.ts";

const LISTED = 20;
const MAX_DETAIL_CHARS = 160;

export function run(id: string | undefined, { json }: { json?: boolean }): Promise<void> {
  return withStore(async (store) => {
    const { items: latest } = await listConversations(store.database.sql, {}, { limit: LISTED });
    if (id === undefined) {
      const items = latest.map((it) => ({
        id: it.id,
        kind: it.status === "run" ? "refund" : "conversation",
        refund_status: it.refund?.status ?? null,
        customer_id: it.customer?.id ?? null,
        updated_at: it.updated_at,
      }));
      if (json) return printJson({ items });
      return print(
        ...(items.length > 0
          ? columns(items.map((it) => [it.id, it.updated_at, it.kind, it.customer_id ?? "-", it.refund_status ?? ""]))
          : ["Nothing has happened yet."]),
      );
    }

    const events = await store.read(id === "last" ? (latest[0]?.id ?? id) : id);
    if (events.length === 0)
      throw new GuichetError("not_found", `there is no conversation "${id}": guichet trace lists them`);
    const steps = await traceOf(events, readConfig().prices);
    return json ? printJson({ steps, events }) : print(...timeline(steps));
  });
}

export function timeline(steps: readonly TraceStep[]): string[] {
  const start = steps[0]?.at ?? 0;
  return columns(
    steps.map(({ at, agent, plan_step: planStep, label, detail, stopped, tokens, usd = null, ms }) => {
      const text = detail.replace(/\s+/g, " ");
      const cost = tokens ? ` [${tokens.input} + ${tokens.output} tokens, ${dollars(usd)}, ${ms} ms]` : "";
      const short = text.length > MAX_DETAIL_CHARS ? `${text.slice(0, MAX_DETAIL_CHARS)}…` : text;
      return [
        `${((at - start) / 1000).toFixed(2)}s`,
        stopped ? "✗" : " ",
        [agent, planStep, label].filter(Boolean).join(": "),
        short + cost,
      ];
    }),
  );
}
