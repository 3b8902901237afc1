// What `guichet doctor` reports of one thing. A check tries the real thing, but changes no record and sends no mail.
import { messageOf } from "../base/errors.ts";

/** A `warning` is something missing that the desk can run without. */
export type Check = { status: "ok"; detail: string } | { status: "warning" | "failed"; detail: string; fix: string };

export const ok = (detail: string): Check => ({ status: "ok", detail });
export const warning = (detail: string, fix: string): Check => ({ status: "warning", detail, fix });
export const failed = (error: unknown, fix: string): Check => {
  const [detail = ""] = messageOf(error).split("\n");
  return { status: "failed", detail: detail.slice(0, 300), fix };
};
