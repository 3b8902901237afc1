// What staff work from: conversations, approvals and customers.
import { DAY_MS } from "../../base/time.ts";
import { featureOf } from "../../desk/feature.ts";
import { updateInbox } from "./projection.ts";
import { eraseDocuments, eraseParcelKeys } from "./search/erasure.ts";
import { compact } from "./search/full-text.ts";

/** A search first indexes what has changed, so this only keeps that work small. */
const INDEX_EVERY_MS = 10_000;

export const inbox = featureOf({
  name: "inbox",
  on: updateInbox,
  periodic: {
    index_for_search: {
      everyMs: INDEX_EVERY_MS,
      run: async ({ store }, stopping) => (await import("./search/indexing.ts")).indexAll(store.database, stopping),
    },
    compact_search_index: { everyMs: DAY_MS, run: ({ store }) => compact(store.database) },
  },
  erase: { conversations: eraseDocuments, customer: eraseParcelKeys },
  routes: async () => (await import("./routes.ts")).routes,
  export: { conversation: async (id, desk) => (await import("./json.ts")).conversationJson(desk, id) },
});
