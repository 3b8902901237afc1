import { webhookSender } from "../../modules/webhooks/sender.ts";
import { CONFIG_FILE, ENV_FILE, readConfig, setting } from "../settings.ts";
import { failed, ok, type Verdict } from "./checks.ts";

/** Sends nothing: a receiver would take it for news. Deliveries that were given up show among the jobs. */
export function checkWebhooks(): Verdict {
  try {
    const { webhooks } = readConfig();
    webhookSender(webhooks, setting);
    const each = Object.entries(webhooks).map(([name, it]) => `${name} (${it.format}, ${it.events.length} event(s))`);
    return ok(each.join(", ") || "none");
  } catch (error) {
    return failed(error, `Correct ${CONFIG_FILE} or ${ENV_FILE}. docs/webhooks.md says how.`);
  }
}
