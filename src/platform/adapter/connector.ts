// A platform as a connector: it takes the tasks that the platform has a method for.
import type { TaskKind } from "../../shop/records.ts";
import type { Connector, NewTask, TaskReport } from "../../shop/tasks/connector.ts";
import type { Platform } from "../platform.ts";
import { planChange } from "../tasks/changes.ts";
import { moneyRequest, planRefund } from "../tasks/money.ts";
import { afterDenial } from "../tasks/send.ts";
import { type Connection, type PlatformTask, refIn } from "./connection.ts";
import { attemptPlatformChange } from "./tasks/change.ts";
import { attemptChatOrder } from "./tasks/chat-order.ts";
import { attemptRefund } from "./tasks/refund.ts";
import { attemptReplacement } from "./tasks/replacement.ts";
import { attemptReturn } from "./tasks/return.ts";

type Work = { method: keyof Platform; attempt(task: PlatformTask): Promise<TaskReport> };

const WORK: Partial<Record<TaskKind, Work>> = {
  pay_refund: { method: "refund", attempt: attemptRefund },
  stop_order: { method: "cancel", attempt: attemptPlatformChange },
  update_order: { method: "changeAddress", attempt: attemptPlatformChange },
  receive_return: { method: "openReturn", attempt: attemptReturn },
  ship_replacement: { method: "replace", attempt: attemptReplacement },
  fulfil_order: { method: "createOrder", attempt: attemptChatOrder },
};

export function connectorFor(platform: Platform, connection: () => Connection): Connector {
  function workOn({ kind }: NewTask): Work | undefined {
    const work = WORK[kind];
    return work && platform[work.method] ? work : undefined;
  }

  return {
    name: platform.name,

    plan(task) {
      const { kind, order } = task;
      if (!workOn(task)) return undefined;
      if (kind === "fulfil_order") return {};
      const id = order.paymentRef;
      if (id === null || refIn(platform, id) === undefined) return undefined;
      if (kind === "pay_refund") return order.isRefundedByHand ? undefined : planRefund(id, task);
      const isChange = kind === "stop_order" || kind === "update_order";
      return isChange ? planChange(id, task) : moneyRequest(id, order);
    },

    attempt(given, { markSent, unmarkSent }) {
      const work = workOn(given);
      if (!work) throw new Error(`${platform.name} no longer does the task ${given.kind}`);
      const task = { ...given, link: connection(), markSent, unmarkSent };
      return work.attempt(task).catch((error) => afterDenial(task, error));
    },
  };
}
