import { existsSync, writeFileSync } from "node:fs";
import { basename, dirname, extname, relative } from "node:path";
import { stringify } from "yaml";
import { newestVersion } from "../../desk/settings/versions.ts";
import type { ShopRecords } from "../../eval/save/records.ts";
import { scenarioFrom } from "../../eval/save/scenario.ts";
import { writeCustomer, writeOrder, writeProduct } from "../../import/shop-file/write.ts";
import { listConversations } from "../../modules/inbox/conversations.ts";
import { GuichetError } from "../../runtime/index.ts";
import { policyIn } from "../../shop/policy.ts";
import { checkWritable } from "../eval/results.ts";
import { remark } from "../output.ts";
import { inForce } from "../saved-settings.ts";
import { readConfig } from "../settings.ts";
import { withStore } from "../setup.ts";

export function run(id: string, file: string): Promise<void> {
  if (existsSync(file)) throw new GuichetError("bad_input", `${file} already exists`);
  checkWritable(file);
  const written = readConfig();
  return withStore(async (store) => {
    const config = inForce(written, await newestVersion(store.database.sql));
    const [latest] = id === "last" ? (await listConversations(store.database.sql, {}, { limit: 1 })).items : [];
    const events = await store.read(latest?.id ?? id);
    if (events.length === 0)
      throw new GuichetError("not_found", `there is no conversation "${id}": guichet trace lists them`);
    const scenario = await scenarioFrom(events, {
      name: `saved/${basename(file, extname(file))
        .replace(/[^\p{L}\p{N}._]+/gu, "-")
        .slice(0, 60)}`,
      data: store.data,
      policy: policyIn(config),
      help: config.help === undefined ? undefined : relative(dirname(file), config.help) || ".",
      toShopFile,
    });
    writeFileSync(file, stringify(scenario, { lineWidth: 120, aliasDuplicateObjects: false }), { flag: "wx" });
    remark(`Wrote ${file}. It expects what happened: change that where it was wrong.`);
    remark("Personal details were replaced where they could be recognised. Read it before you share it.");
  });
}

function toShopFile({ currency, customers, products, orders }: ShopRecords): object {
  return {
    currency,
    customers: customers.map((customer) => writeCustomer(customer, currency)),
    products: products.map((product) => writeProduct(product, 0, currency)),
    orders: orders.map((order) => writeOrder(order, currency)),
  };
}
