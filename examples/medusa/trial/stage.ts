// Everything that the trial runs: a bank, Medusa with a small shop in it, a proxy, and Guichet.
import { mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { after } from "node:test";
import { medusa as connectorTo } from "../src/platform.ts";
import { setUpGuichet } from "./guichet.ts";
import { freePort } from "./loopback.ts";
import { startMedusa } from "./medusa.ts";
import { startProxy } from "./proxy.ts";
import { openShop } from "./shop.ts";

/** The logs and Guichet's database stay in generated/medusa/NAME until the next run. */
export function emptyFolder(name: string): string {
  const folder = join(import.meta.dirname, "../../../generated/medusa", name);
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  return folder;
}

/** Guichet is not started yet. */
export async function setStage() {
  const [folder, port] = [emptyFolder("trial"), await freePort()];
  const medusa = await startMedusa({ folder, hintsTo: `http://127.0.0.1:${port}` });
  const proxy = await startProxy(medusa.url);
  const env = { MEDUSA_URL: proxy.url, MEDUSA_KEY: medusa.key, MEDUSA_HINT_SECRET: medusa.secret };
  const guichet = await setUpGuichet({ folder, port, env });
  after(async () => {
    await guichet.kill();
    proxy.close();
    await medusa.close();
  });
  return { bank: medusa.bank, shop: await openShop(medusa), proxy, guichet, connector: connectorTo(medusa) };
}
