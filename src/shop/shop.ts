import { createRuntime, type Runtime, type RuntimeOptions, type Store } from "../runtime/index.ts";
import { type AssistantOptions, shopAgents } from "./agents.ts";
import { checkRequest, coordinateRefund, type RefundRequest, type RefundResult } from "./coordinator.ts";
import type { ShopData, ShopRecords } from "./data.ts";
import { type PolicyInput, parsePolicy } from "./policy.ts";
import { CatalogueSearch } from "./search.ts";
import { OrderActions } from "./staff/actions.ts";
import type { Connector } from "./tasks/connector.ts";
import { type StaffWork, staffWork } from "./tasks/index.ts";
import { exactOrderIds } from "./tools/kit.ts";

export interface ShopOptions extends Omit<RuntimeOptions<ShopData>, "agents" | "store">, AssistantOptions {
  /** From `openStore` in `guichet/store`. */
  store: Store<ShopData>;
  policy?: PolicyInput;
}

/** A runtime whose conversations are with the order assistant, their `user` being a customer's id. */
export interface Shop extends Runtime<ShopData>, StaffWork {
  /** Runs the refund coordinator. The request stands for the customer's consent, so only staff's code should call it. */
  refund(request: RefundRequest): Promise<RefundResult>;
  /** @internal */
  readonly catalogue: CatalogueSearch;
  /** @internal */
  readonly orderActions: OrderActions;
}

/** What a new shop takes over from another. */
export interface Inherited {
  catalogue: CatalogueSearch;
  /** @internal */
  kept: ShopOptions["kept"];
}

/**
 * `connectors` are offered each task in turn. Only a desk has them, since only a desk runs their jobs. A shop that
 * replaces an `earlier` one, with another policy, takes over its indexes and its queue of turns.
 */
export function buildShop(
  options: Omit<ShopOptions, "store"> & { store: Store<ShopRecords> },
  connectors: readonly Connector[],
  earlier?: Inherited,
): Shop {
  const policy = parsePolicy(options.policy);
  const catalogue = earlier?.catalogue ?? new CatalogueSearch(() => runtime.meaning);
  const agents = shopAgents(policy, connectors, options, catalogue);
  const now = () => options.clock?.now?.() ?? Date.now();
  const onError: NonNullable<ShopOptions["onError"]> =
    options.onError ?? ((error, { source }) => console.error(`guichet: ${source} failed:`, error));
  const runtime: Runtime<ShopRecords> = createRuntime<ShopRecords>({
    ...options,
    kept: earlier?.kept,
    hooks: [...(policy.orders.exact_ids ? [exactOrderIds] : []), ...(options.hooks ?? [])],
    agents: [agents.assistant, agents.verifier, agents.refundProcessor, agents.staff, ...Object.values(agents.byRole)],
  });

  return {
    ...runtime,
    catalogue,
    orderActions: new OrderActions({ runtime, agents, store: options.store, now }),
    ...staffWork({ runtime, agents, store: options.store, policy, now, onError }),
    async refund({ key, locale = "en", ...request }) {
      await checkRequest({ ...request, key }, options.store.data, now());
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
