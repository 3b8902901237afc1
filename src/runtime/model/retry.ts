import { APICallError, LoadAPIKeyError } from "@ai-sdk/provider";
import { hasCode } from "../errors.ts";

const FIRST_PAUSE_MS = 250;

/** Providers answer 429 to a spent quota too, and no wait mends that. */
const QUOTA_SPENT = /insufficient_quota|enforced_spend_limit_reached/;
/** Gemini states its wait in the body, in seconds: `"retryDelay": "34s"`. */
const RETRY_DELAY = /"retryDelay"\s*:\s*"([\d.]+)s"/;

/** These answers are about what one conversation sent, such as a history that is too long. */
const REQUEST_FAULTS = new Set([400, 413, 422]);

/** Whether other conversations would fail in the same way, and had better start with the fallback. */
export function isOutage(error: unknown): boolean {
  if (error === undefined || hasCode(error, "too_large")) return false;
  return !(APICallError.isInstance(error) && REQUEST_FAULTS.has(error.statusCode ?? 0));
}

/** How long to wait before trying a failed model call again, or undefined if trying again cannot help. */
export function pauseAfter(error: unknown, attempt: number, now: number): number | undefined {
  const backoff = Math.round(FIRST_PAUSE_MS * 2 ** attempt * (0.75 + Math.random() / 2));
  if (LoadAPIKeyError.isInstance(error) || hasCode(error, "too_large")) return undefined;
  // Timeouts, dropped connections and broken streams pass.
  if (!APICallError.isInstance(error)) return backoff;

  const headers = error.responseHeaders ?? {};
  const hopeless = headers["x-should-retry"] === "false" || QUOTA_SPENT.test(error.responseBody ?? "");
  if (hopeless || !error.isRetryable) return undefined;
  const retryAfter = headers["retry-after"] ?? "";
  const asked = [
    Number.parseFloat(headers["retry-after-ms"] ?? ""),
    Number(retryAfter || "none") * 1000,
    Date.parse(retryAfter) - now,
    Number(RETRY_DELAY.exec(error.responseBody ?? "")?.[1]) * 1000,
  ];
  return Math.max(0, asked.find(Number.isFinite) ?? backoff);
}

/** For the journal, which staff read: the kind of failure, and none of the provider's text. */
export function failureReason(error: unknown): string {
  if (APICallError.isInstance(error)) return error.statusCode ? `http_${error.statusCode}` : "unreachable";
  if (hasCode(error, "too_large")) return "too_large";
  return hasCode(error, "timeout") ? "timeout" : "broken_reply";
}
