// What `guichet connect` has to know comes from flags, then from what is already set, then from the person at the terminal.
import { text as readAll } from "node:stream/consumers";
import * as prompts from "@clack/prompts";
import { GuichetError } from "../../runtime/index.ts";
import { answered } from "../init/answers.ts";
import { databaseLocation } from "../setup.ts";

export interface ConnectFlags {
  secretStdin?: boolean;
  url?: string;
  resync?: boolean;
}

export function requireOwnShop(): void {
  if (databaseLocation() === undefined)
    throw new GuichetError("bad_setting", "there is no shop here yet: run guichet init");
}

export function askerFor({ secretStdin }: ConnectFlags) {
  const isInteractive = process.stdin.isTTY && process.stdout.isTTY && !secretStdin;

  async function ask(given: string | undefined, flag: string, message: string, prompt = prompts.text): Promise<string> {
    const answer = (given ?? (isInteractive ? answered(await prompt({ message })) : "")).trim();
    if (answer === "") throw new GuichetError("bad_input", `connect needs ${flag}`);
    return answer;
  }

  async function askSecret(known: string | undefined, message: string): Promise<string> {
    return ask(secretStdin ? await readAll(process.stdin) : known, "--secret-stdin", message, prompts.password);
  }

  return { ask, askSecret };
}
