import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { commandInFolder } from "../command.ts";
import { APP } from "./double.ts";

/** A folder after `guichet init`, whose Shopify is the double. */
export async function initialised(shopify, command = commandInFolder()) {
  await command.guichet(["init", "--name", "Grain", "--site", shopify.site, "--email", "sam@grain.example"]);
  writeFileSync(join(command.folder, ".env"), `GUICHET_SHOPIFY_URL=${await shopify.listen()}\n`, { flag: "a" });
  const flags = (url = "https://help.grain.example") => ["connect", "shopify", "--url", url];
  return {
    ...command,
    flags,
    connect: ({ url, shop = "grain", secret = APP.clientSecret } = {}) =>
      command.guichet([...flags(url), "--shop", shop, "--client-id", APP.clientId, "--secret-stdin"], {
        input: `${secret}\n`,
      }),
  };
}
