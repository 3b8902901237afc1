// What `guichet init` is to set: from flags, and from the person at the terminal for what is still missing.
import { text as readAll } from "node:stream/consumers";
import * as prompts from "@clack/prompts";
import { urlSetting } from "../../app/server-settings.ts";
import { MIN_PASSWORD_CHARS } from "../../modules/staff/accounts.ts";
import { GuichetError } from "../../runtime/index.ts";
import { lacksMeaningModel } from "../meaning.ts";
import { columns, print, remark } from "../output.ts";
import { setting } from "../settings.ts";
import { type Present, withoutPassword } from "./present.ts";
import { currencyFault, QUESTIONS, type Question, type Topic } from "./questions.ts";

export type Flags = Partial<Record<Topic | "port", string>> & { passwordStdin?: boolean; pull?: boolean };

/** What was not given is undefined, and stays as it is. */
export interface Answers {
  name: string | undefined;
  currency: string | undefined;
  site: string | undefined;
  admin: { email: string; name: string | undefined; password: string | undefined } | undefined;
  /** For .env. */
  variables: Variables;
  pull: boolean;
}

export type Variables = Partial<
  Record<
    "GUICHET_URL" | "PORT" | "GUICHET_MODEL" | "GUICHET_SMTP_URL" | "GUICHET_MAIL_FROM" | "GUICHET_IMAP_URL",
    string
  >
>;

export const DEFAULT_PORT = "8080";

export async function gatherAnswers(flags: Flags, present: Present): Promise<Answers> {
  const isInteractive = process.stdin.isTTY && process.stdout.isTTY && !flags.passwordStdin;
  const isReviewing = isInteractive && (await wantsToReview(flags, present));

  /** Undefined if there is nothing new. */
  async function ask(topic: Topic): Promise<string | undefined> {
    const { flag, faultIn, ...question }: Question = QUESTIONS[topic];
    const given = flags[topic]?.trim();
    if (given !== undefined) {
      const fault = faultIn(given);
      if (fault === undefined) return given || undefined;
      throw new GuichetError("bad_input", `${flag}: ${fault}`);
    }
    const initialValue = present[topic] && withoutPassword(present[topic]);
    // With nobody to ask, it is left for later.
    if (!isInteractive || (initialValue && !isReviewing)) return undefined;
    const validate = (typed = "") => faultIn(typed.trim());
    const answer = answered(await prompts.text({ ...question, initialValue, validate })).trim();
    return answer === "" || answer === initialValue ? undefined : answer;
  }

  async function askPassword(): Promise<string | undefined> {
    if (flags.passwordStdin) return (await readAll(process.stdin)).replace(/\r?\n$/, "");
    if (!isInteractive) return undefined;
    const validate = (typed = "") =>
      typed === "" || typed.length >= MIN_PASSWORD_CHARS ? undefined : `at least ${MIN_PASSWORD_CHARS} characters`;
    return (
      answered(await prompts.password({ message: "Your password (empty: one is made up)", validate })) || undefined
    );
  }

  async function askPull(): Promise<boolean> {
    if (flags.pull !== undefined || !isInteractive || !lacksMeaningModel()) return flags.pull ?? false;
    return confirmed(
      "Download the meaning model (128 MB)? With it, customers are understood in their own words.",
      true,
    );
  }

  async function askAdmin(): Promise<Answers["admin"]> {
    const email = flags.email !== undefined || present.accounts.length === 0 ? await ask("email") : undefined;
    if (!email) {
      if (flags.passwordStdin || flags.adminName) throw new GuichetError("bad_input", "the admin needs --email");
      return undefined;
    }
    const isNew = !present.accounts.includes(email.toLowerCase());
    const name = isNew || flags.adminName ? await ask("adminName") : undefined;
    return { email, name, password: isNew ? await askPassword() : undefined };
  }

  /** The password is asked apart, so that it is neither shown nor left to be percent-encoded by hand. */
  async function askServer(topic: "smtp" | "imap"): Promise<string | undefined> {
    const answer = await ask(topic);
    const url = URL.parse(answer ?? "");
    if (!isInteractive || !url?.username || url.password) return answer;
    const message = `The password of ${decodeURIComponent(url.username)} at ${url.hostname} (empty: OAuth)`;
    url.password = encodeURIComponent(answered(await prompts.password({ message })));
    return url.href;
  }

  /** A question is left out if its answer would be of no use. */
  async function askMail(hasUrl: boolean): Promise<Variables> {
    const smtp = await askServer("smtp");
    const hasSmtp = Boolean(smtp ?? present.smtp);
    const from = flags.mailFrom || hasSmtp ? await ask("mailFrom") : undefined;
    if (smtp && !from && !present.mailFrom) throw new GuichetError("bad_input", "--smtp needs --mail-from");
    if (flags.imap && !(hasSmtp && hasUrl)) throw new GuichetError("bad_input", "--imap needs --smtp and --url");
    const imap = hasSmtp && hasUrl ? await askServer("imap") : undefined;
    return { GUICHET_SMTP_URL: smtp, GUICHET_MAIL_FROM: from, GUICHET_IMAP_URL: imap };
  }

  /** What the console sets wins over the file, so it is not asked for, and a flag gets a warning. */
  async function askUnlessInConsole(topic: "name" | "site", path: string): Promise<string | undefined> {
    if (!present.setInConsole.includes(path)) return ask(topic);
    const isNew = flags[topic] !== undefined && flags[topic] !== present[topic];
    if (isNew)
      remark(`warning: ${QUESTIONS[topic].flag} has no effect while the console sets ${path}: change it there`);
    return flags[topic] === undefined ? undefined : ask(topic);
  }

  const name = await askUnlessInConsole("name", "name");
  const currency = await ask("currency");
  const site = URL.parse((await askUnlessInConsole("site", "origins")) ?? "")?.origin;
  const typedUrl = await ask("url");
  const url = urlSetting(() => typedUrl);
  const keepsPort = setting("PORT") !== undefined && (url === undefined || url === present.url);
  const port = portFor(flags.port, keepsPort ? undefined : (url ?? present.url));
  const admin = await askAdmin();
  const model = await ask("model");
  const mail = await askMail(Boolean(url ?? present.url));
  const variables = { GUICHET_URL: url, PORT: port, GUICHET_MODEL: model, ...mail };
  return { name, currency, site, admin, variables, pull: await askPull() };
}

/** Shows what is set, and is not about to be changed by a flag. */
async function wantsToReview(flags: Flags, present: Present): Promise<boolean> {
  const kept = (Object.keys(QUESTIONS) as Topic[]).flatMap((topic) => {
    const value = flags[topic] === undefined && present[topic];
    return value ? [[`  ${QUESTIONS[topic].flag.slice(2)}`, withoutPassword(value)]] : [];
  });
  if (kept.length === 0) return false;
  print("Already set:", ...columns(kept));
  return confirmed("Change any of these?", false);
}

/** The port of an address with TLS or a path is a proxy's. Any other is the one on which Guichet must listen. */
function portFor(given: string | undefined, address: string | undefined): string | undefined {
  if (given !== undefined) {
    if (/^[1-9]\d*$/.test(given) && Number(given) <= 65_535) return given;
    throw new GuichetError("bad_input", "--port: it must be a number from 1 to 65535");
  }
  const url = URL.parse(address ?? "");
  const isDirect = url?.protocol === "http:" && url.pathname === "/";
  return (isDirect && url.port) || undefined;
}

async function confirmed(message: string, initialValue: boolean): Promise<boolean> {
  const answer = await prompts.confirm({ message, initialValue });
  return typeof answer === "boolean" ? answer : Boolean(answered(answer));
}

/** For a first import whose files do not name the currency. */
export async function askCurrency(guess: string): Promise<string> {
  const message = "The files do not name their currency. Which is it?";
  const validate = (typed = "") => currencyFault(typed.trim());
  return answered(await prompts.text({ message, initialValue: guess, validate })).trim();
}

export function answered(answer: string | symbol | undefined): string {
  if (typeof answer === "symbol") throw new GuichetError("bad_input", "stopped, and nothing was written");
  return answer ?? "";
}
