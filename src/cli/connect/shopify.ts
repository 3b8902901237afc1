// What `guichet connect shopify` has to know.
import { shopDomain, VARIABLES } from "../../modules/shopify/settings.ts";
import type { Credentials } from "../../modules/shopify/token.ts";
import { GuichetError } from "../../runtime/index.ts";
import { setting } from "../settings.ts";
import { askerFor, type ConnectFlags } from "./ask.ts";

export interface Flags extends ConnectFlags {
  shop?: string;
  clientId?: string;
}

export async function gatherAnswers(flags: Flags): Promise<{ app: Credentials; url: string }> {
  const { ask, askSecret } = askerFor(flags);
  const shop = shopDomain(
    await ask(flags.shop ?? setting(VARIABLES.shop), "--shop", "The shop's myshopify.com domain"),
  );
  const clientId = await ask(flags.clientId ?? setting(VARIABLES.clientId), "--client-id", "The app's client id");
  const clientSecret = await askSecret(setting(VARIABLES.clientSecret), "The app's client secret");
  // They go into .env as they are.
  if (!/^[\w-]+$/.test(clientId + clientSecret))
    throw new GuichetError("bad_input", "a client id and a secret hold only letters, digits, - and _");

  const url = URL.parse(
    await ask(flags.url, "--url", "Where Shopify will reach Guichet, such as https://help.shop.example"),
  );
  if (!url || !(url.protocol === "https:" || (url.protocol === "http:" && setting("GUICHET_SHOPIFY_URL"))))
    throw new GuichetError(
      "bad_input",
      "--url must look like https://help.shop.example: Shopify calls nothing but https",
    );
  return { app: { shop, clientId, clientSecret }, url: url.origin + url.pathname.replace(/\/$/, "") };
}
