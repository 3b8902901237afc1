// The shop's records, in and out over HTTP.

import { ok, warning } from "../../desk/check.ts";
import type { Feature } from "../../desk/feature.ts";

export const records: Feature = {
  name: "catalogue",
  load: () => ({ name: "records", routes: async () => (await import("./routes.ts")).routes }),
  async check({ store, hasDatabase }) {
    if (!hasDatabase) return undefined;
    const { value: products = [] } = await store.data.catalogue()[Symbol.asyncIterator]().next();
    return products.length > 0 ? ok("imported") : warning("no products", "Run: guichet import FILE");
  },
};
