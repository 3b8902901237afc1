// Posts events to the shop's endpoints, signed as https://www.standardwebhooks.com says.

import { Webhook } from "standardwebhooks";
import { hasCredentials, parseHttpUrl } from "../../base/url.ts";
import type { ShopEvent } from "../../desk/events/data.ts";
import { GuichetError } from "../../runtime/index.ts";
import type { Endpoint } from "./endpoints.ts";
import { chatMessage } from "./team-chat.ts";

const TIMEOUT_MS = 15_000;
/** At least 24 bytes, in base 64. */
const SECRET = /^whsec_(?:[A-Za-z\d+/]{4}){8,}(?:[A-Za-z\d+/]{2}==|[A-Za-z\d+/]{3}=)?$/;

type Setting = (name: string) => string | undefined;

interface Target extends Endpoint {
  url: string;
  signers: Webhook[];
}

/** `setting` reads the environment. No error quotes a URL or a secret. */
export function webhookSender(endpoints: Record<string, Endpoint>, setting: Setting, timeoutMs = TIMEOUT_MS) {
  const targets = new Map(Object.entries(endpoints).map(([name, it]) => [name, targetOf(name, it, setting)]));
  return {
    /** Throws as a job's handler does. */
    async send(name: string, event: ShopEvent): Promise<void> {
      const failure = (what: string, code = "webhook_failed") => new GuichetError(code, `the webhook ${name} ${what}`);
      const target = targets.get(name);
      // During a deploy, a newer server may know it.
      if (!target) throw failure("is not in guichet.yaml");

      const signal = AbortSignal.timeout(timeoutMs);
      const status = await post(target, event, signal).catch((error: Error) => {
        if (!signal.aborted) throw failure(`cannot be reached (${Object(error.cause).code ?? error.name})`);
        throw failure(`gave no answer within ${timeoutMs} ms`);
      });
      if (status === 410) throw failure("answered 410, so it wants no more", "permanent_failure");
      if (status >= 400) throw failure(`answered ${status}`);
      if (status >= 300) throw failure(`answered ${status}, and redirects are not followed`);
    },
  };
}

export type WebhookSender = ReturnType<typeof webhookSender>;

async function post(target: Target, event: ShopEvent, signal: AbortSignal): Promise<number> {
  const { url, format, language, signers } = target;
  const body = JSON.stringify(format === "standard" ? event : chatMessage(event, format, language));
  const sentAt = new Date();
  const signed = signers.length > 0 && {
    "webhook-id": event.id,
    "webhook-timestamp": String(Math.floor(sentAt.getTime() / 1000)),
    "webhook-signature": signers.map((signer) => signer.sign(event.id, sentAt, body)).join(" "),
  };
  const headers = { "content-type": "application/json", "user-agent": "Guichet", ...signed };
  const response = await fetch(url, { method: "POST", headers, body, signal, redirect: "manual" });
  // The status is the whole answer. The body could be endless.
  await response.body?.cancel().catch(() => {});
  return response.status;
}

function targetOf(name: string, endpoint: Endpoint, setting: Setting): Target {
  const prefix = `GUICHET_WEBHOOK_${name.toUpperCase()}`;
  const needs = (what: string) => new GuichetError("bad_setting", `the webhook ${name} needs ${what}`);

  const url = parseHttpUrl(setting(`${prefix}_URL`) ?? endpoint.url ?? "");
  if (!url || hasCredentials(url))
    throw needs(`an http:// or https:// URL with no password, in ${prefix}_URL or as its url in guichet.yaml`);

  // Several are given while one replaces another.
  const secrets = setting(`${prefix}_SECRET`)?.trim().split(/\s+/) ?? [];
  if (!secrets.every((secret) => SECRET.test(secret)) || (secrets.length === 0 && endpoint.format === "standard"))
    throw needs(`${prefix}_SECRET, which is whsec_ and then 24 random bytes or more in base 64`);

  return { ...endpoint, url: url.href, signers: secrets.map((secret) => new Webhook(secret)) };
}
