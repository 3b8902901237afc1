import { createRuntime, type Runtime, type RuntimeOptions, type Store } from "../runtime/index.ts";
import { type AssistantOptions, shopAgents } from "./agents.ts";
import { checkRequest, coordinateRefund, type RefundRequest, type RefundResult } from "./coordinator.ts";
import type { ShopData } from "./data.ts";
import { type PolicyInput, parsePolicy } from "./policy.ts";
import { staffAgent } from "./tasks/complete.ts";
import { type StaffWork, staffWork } from "./tasks/index.ts";
import { exactOrderIds } from "./tools/kit.ts";

export type { Task } from "./tasks/describe.ts";
export type { TaskAnswer, TaskPage, TaskQuery } from "./tasks/index.ts";
export type { PolicyInput as Policy, RefundRequest, RefundResult, ShopData };

export interface ShopOptions extends Omit<RuntimeOptions<ShopData>, "agents" | "store">, AssistantOptions {
  /** From `openStore` in `guichet/store`. */
  store: Store<ShopData>;
  policy?: PolicyInput;
}

/** A runtime whose conversations are with the order assistant, their `user` being a customer's id. */
export interface Shop extends Runtime<ShopData>, StaffWork {
  /** Runs the refund coordinator. The request stands for the customer's consent, so only staff's code should call it. */
  refund(request: RefundRequest): Promise<RefundResult>;
}

export function createShop(options: ShopOptions): Shop {
  const policy = parsePolicy(options.policy);
  const agents = shopAgents(policy, options);
  const now = () => options.clock?.now?.() ?? Date.now();
  const onError: NonNullable<ShopOptions["onError"]> =
    options.onError ?? ((error, { source }) => console.error(`guichet: ${source} failed:`, error));
  const runtime = createRuntime({
    ...options,
    hooks: [...(policy.orders.exact_ids ? [exactOrderIds] : []), ...(options.hooks ?? [])],
    agents: [agents.assistant, agents.verifier, agents.refundProcessor, staffAgent],
  });

  return {
    ...runtime,
    ...staffWork({ runtime, store: options.store, policy, now, onError }),
    async refund({ key, locale = "en", ...request }) {
      await checkRequest({ ...request, key }, options.store.data);
      const asked = {
        ...request,
        amount: request.amount === undefined ? undefined : Number(String(request.amount).replace(",", ".")),
      };
      const model = options.model && !request.staff ? `${options.model.provider}:${options.model.modelId}` : null;
      return runtime.coordinate({ key, locale, request: asked }, (run) =>
        coordinateRefund({ run, agents, request: { ...request, locale }, model, now: now() }),
      );
    },
  };
}
