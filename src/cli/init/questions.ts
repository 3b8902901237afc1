// The questions of `guichet init`, and what each accepts.
import { parseConfig } from "../../app/features.ts";
import { urlSetting } from "../../app/server-settings.ts";
import { emailSchema } from "../../desk/mail.ts";
import { modelByName } from "../../models/index.ts";
import { parseMailboxUrl } from "../../modules/mail/imap/settings.ts";
import { smtpMailer } from "../../modules/mail/smtp.ts";
import { GuichetError } from "../../runtime/index.ts";
import { isCurrency } from "../../shop/money.ts";

/** `faultIn` says what is wrong with an answer. One that accepts an empty answer makes the question optional. */
export type Question = {
  flag: string;
  message: string;
  placeholder: string;
  faultIn(answer: string): string | undefined;
};

export const QUESTIONS = {
  name: {
    flag: "--name",
    message: "What is your shop called?",
    placeholder: "Grain & Fève",
    faultIn: (name) => thrownBy(() => parseConfig({ name })),
  },
  currency: {
    flag: "--currency",
    message: "Which currency are your prices in?",
    placeholder: "a code such as EUR or USD, or leave empty to settle it at the first import",
    faultIn: (code) => (code === "" ? undefined : currencyFault(code)),
  },
  site: {
    flag: "--site",
    message: "Which site will show the widget?",
    placeholder: "https://shop.example",
    faultIn: (site) => thrownBy(() => parseConfig({ origins: [site] })),
  },
  url: {
    flag: "--url",
    message: "At which address will browsers reach Guichet?",
    placeholder: "https://help.shop.example, or leave empty for this computer only",
    faultIn: (url) =>
      url !== "" && thrownBy(() => urlSetting(() => url)) ? "it must look like https://help.shop.example" : undefined,
  },
  email: {
    flag: "--email",
    message: "Your e-mail address, to sign in to the console",
    placeholder: "you@shop.example",
    faultIn: (email) => emailSchema.safeParse(email).error?.issues[0]?.message,
  },
  adminName: {
    flag: "--admin-name",
    message: "Your name, as customers will see it",
    placeholder: "leave empty for Support",
    faultIn: (name) => (/^\P{Cc}{0,60}$/u.test(name) ? undefined : "a name has at most 60 characters, on one line"),
  },
  model: {
    flag: "--model",
    message: "Which model, as PROVIDER:NAME? (anthropic, openai, google, ollama or compatible)",
    placeholder: "leave empty for guided mode",
    // Only the name is checked here: the address and the key come later, in .env.
    faultIn: (model) =>
      model === "" ? undefined : thrownBy(() => modelByName(model, { url: "http://localhost/v1", key: "later" })),
  },
  smtp: {
    flag: "--smtp",
    message: "Which mail server sends your e-mail? (its password is asked next)",
    placeholder: "smtp://help@shop.example@smtp.example:587, or leave empty to send none",
    faultIn: (url) => (url === "" ? undefined : thrownBy(() => smtpMailer(url, "later@shop.example"))),
  },
  mailFrom: {
    flag: "--mail-from",
    message: "Who is that e-mail from?",
    placeholder: "Shop <help@shop.example>",
    faultIn: (from) => thrownBy(() => smtpMailer("smtp://localhost", from)),
  },
  imap: {
    flag: "--imap",
    message: "Which mailbox should Guichet answer? (its password is asked next)",
    placeholder: "imaps://help@shop.example@imap.example, or leave empty for none",
    faultIn: (url) => (url === "" ? undefined : thrownBy(() => parseMailboxUrl(url))),
  },
} satisfies Record<string, Question>;

export type Topic = keyof typeof QUESTIONS;

export function currencyFault(code: string): string | undefined {
  return isCurrency(code.toUpperCase()) ? undefined : "it must be a currency's code, such as EUR or USD";
}

function thrownBy(check: () => unknown): string | undefined {
  try {
    check();
    return undefined;
  } catch (error) {
    if (error instanceof GuichetError) return error.message.replace(/^[\w.]+ cannot be .*?": /, "");
    throw error;
  }
}
