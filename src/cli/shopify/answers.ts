// What `guichet connect shopify` has to know: from flags, then the settings, then the person at the terminal.
import { text as readAll } from "node:stream/consumers";
import * as prompts from "@clack/prompts";
import { shopDomain, VARIABLES } from "../../modules/shopify/settings.ts";
import type { Credentials } from "../../modules/shopify/token.ts";
import { GuichetError } from "../../runtime/index.ts";
import { answered } from "../init/answers.ts";
import { setting } from "../settings.ts";

export interface Flags {
  shop?: string;
  clientId?: string;
  secretStdin?: boolean;
  url?: string;
  resync?: boolean;
}

export async function gatherAnswers(flags: Flags): Promise<{ app: Credentials; url: string }> {
  const isInteractive = process.stdin.isTTY && process.stdout.isTTY && !flags.secretStdin;
  async function ask(given: string | undefined, flag: string, message: string, prompt = prompts.text): Promise<string> {
    const answer = (given ?? (isInteractive ? answered(await prompt({ message })) : "")).trim();
    if (answer === "") throw new GuichetError("bad_input", `connect needs ${flag}`);
    return answer;
  }

  const shop = shopDomain(
    await ask(flags.shop ?? setting(VARIABLES.shop), "--shop", "The shop's myshopify.com domain"),
  );
  const clientId = await ask(flags.clientId ?? setting(VARIABLES.clientId), "--client-id", "The app's client id");
  const secret = flags.secretStdin ? await readAll(process.stdin) : setting(VARIABLES.clientSecret);
  const clientSecret = await ask(secret, "--secret-stdin", "The app's client secret", prompts.password);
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
