// How the type of a store's data reaches a runtime, a shop and their runs.
import { type Agent, createRuntime, defineAgent, memoryStore, type Runtime, type Store, toolsFor } from "guichet";
import { importFiles } from "guichet/import";
import { createShop, type RefundResult, type Shop, type ShopData } from "guichet/shop";
import { openStore, type SqlStore } from "guichet/store";
import { withTelemetry } from "guichet/telemetry";
import { expectTypeOf } from "vitest";
import { z } from "zod";

type Bank = { balance: number };

const getBalance = toolsFor<Bank>().defineRead({
  name: "get_balance",
  description: "The balance.",
  input: z.object({}),
  run: (_, { data }) => data.balance,
});
const teller = defineAgent({ name: "teller", instructions: "Help.", tools: [getBalance] });
expectTypeOf(teller).toEqualTypeOf<Agent<Bank>>();

// A runtime takes its data's type from its store, and hands it to its runs.
expectTypeOf(memoryStore()).toEqualTypeOf<Store<undefined>>();
expectTypeOf(createRuntime({ agents: [] })).toEqualTypeOf<Runtime<undefined>>();

const bank = createRuntime({ agents: [teller], store: memoryStore({ balance: 0 }) });
expectTypeOf(bank).toEqualTypeOf<Runtime<Bank>>();
expectTypeOf(await bank.coordinate({}, async (run) => run.data)).toEqualTypeOf<Bank>();

// @ts-expect-error The store does not hold what the tools need.
createRuntime({ agents: [teller], store: memoryStore({ books: [] }) });

// A shop runs on an opened store, and on no store of other data.
const store = await openStore(":memory:");
const shop = createShop({ store });
expectTypeOf(store.data).toEqualTypeOf<ShopData>();
expectTypeOf(shop).toEqualTypeOf<Shop>();
expectTypeOf(await shop.coordinate({}, async (run) => run.data)).toEqualTypeOf<ShopData>();
expectTypeOf(await shop.refund({ customer: "1", order: "1" })).toEqualTypeOf<RefundResult>();

// @ts-expect-error A bank is no shop.
createShop({ store: memoryStore({ balance: 0 }) });

// Telemetry keeps the store's whole type, so the store can still be closed and imported into.
const watched = withTelemetry(store);
expectTypeOf(watched).toEqualTypeOf<SqlStore>();
expectTypeOf(withTelemetry(memoryStore({ balance: 0 }))).toEqualTypeOf<Store<Bank>>();
await importFiles(watched, ["shop.json"]);

// @ts-expect-error It takes only a store.
withTelemetry(shop);
