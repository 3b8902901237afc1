import { isIPv4 } from "node:net";
import { getConnInfo } from "@hono/node-server/conninfo";
import type { Context, MiddlewareHandler } from "hono";
import { bodyLimit } from "hono/body-limit";
import { HTTPException } from "hono/http-exception";
import ipaddr from "ipaddr.js";
import { RateLimiterMemory } from "rate-limiter-flexible";
import { isNestedTooDeep, NESTING_LIMIT } from "../base/nesting.ts";
import { sha256 } from "../desk/access.ts";
import type { Desk } from "../desk/desk.ts";
import { GuichetError } from "../runtime/index.ts";
import { problem } from "./problems.ts";

export const SMALL_BODY_BYTES = 64 * 1024;

const UPLOAD_PATH =
  /^\/v1\/(admin\/imports|admin\/mail|admin\/rehearsals\/files|(admin\/)?conversations\/[^/]+\/attachments)$/;

const IPV6_IN_BRACKETS = /^\[(.+)\](?::\d+)?$/;
const IPV4_WITH_PORT = /^([\d.]+):\d+$/;

/** Its body is a file. Such a route limits the size itself, and its client is given longer to send it. */
export function isUpload({ req }: Context): boolean {
  return req.method === "POST" && UPLOAD_PATH.test(req.path);
}

export function maxBody(bytes: number): MiddlewareHandler {
  // The rest of the body is never read, so the connection cannot serve another request.
  const onError = () => problem(413, "too_large", `the body may hold at most ${bytes} bytes`, { connection: "close" });
  const counting = bodyLimit({ maxSize: bytes, onError });
  // Hono's own check would turn every body into a web stream, which is slow. Node holds a body to its stated length.
  return async (c, next) => {
    if (c.req.header("transfer-encoding") !== undefined) return counting(c, next);
    return Number(c.req.header("content-length") ?? 0) > bytes ? onError() : next();
  };
}

/** The body as text, unless it is JSON that is nested too deeply. */
export async function bodyText(request: { text(): Promise<string> }): Promise<string> {
  const text = await request.text().catch((cause) => {
    // The client hung up or was cut off, which is no fault of ours to log.
    throw new GuichetError("bad_input", "the body did not arrive whole", { cause });
  });
  if (isNestedTooDeep(text)) throw new GuichetError("bad_input", `the body ${NESTING_LIMIT}`);
  return text;
}

/** Hono keeps the text for the validator, so the body is read once. */
export const maxNesting: MiddlewareHandler = (c, next) => bodyText(c.req).then(next);

/**
 * Returns a function that counts one request under a key, and answers 429 beyond `requests` in `seconds`. The limits
 * of one `name` share their counts, on every replica.
 */
export function rateLimit(
  { store }: Pick<Desk, "store">,
  name: string,
  requests: number,
  seconds: number,
): (key: string) => Promise<void> {
  const refused = new RateLimiterMemory({ points: requests, duration: seconds });
  const tooMany = (msLeft: number) => {
    const headers = { "retry-after": String(Math.ceil(msLeft / 1000) || 1) };
    const detail = `at most ${requests} such requests in ${seconds} s`;
    return new HTTPException(429, { res: problem(429, "rate_limited", detail, headers) });
  };

  return async (key) => {
    // A refusal is remembered until its window ends, so that a flood costs the database nothing.
    const refusedMs = (await refused.get(key))?.msBeforeNext ?? 0;
    const wasClockSetBack = refusedMs > seconds * 1000;
    if (refusedMs > 0 && !wasClockSetBack) throw tooMany(refusedMs);
    const counted = await store.rates.count(sha256(`${name} ${key}`), seconds * 1000);
    if (counted.requests <= requests) return;
    await refused.block(key, Math.max(counted.msLeft, 1) / 1000);
    throw tooMany(counted.msLeft);
  };
}

/**
 * The address under which a client is counted. Each trusted proxy adds the address that it saw to X-Forwarded-For;
 * anything before those is the client's word.
 */
export function clientAddress(c: Context, proxies: number): string {
  const forwarded = proxies > 0 ? c.req.header("x-forwarded-for")?.split(",").at(-proxies)?.trim() : undefined;
  return countedAs(forwarded) ?? countedAs(getConnInfo(c).remote.address) ?? "unknown";
}

/** An IPv4 address, or the /64 of an IPv6 one, since a subscriber is given a whole /64 and may use any of it. */
function countedAs(written: string | undefined): string | undefined {
  if (written === undefined || isIPv4(written)) return written;
  const host = (IPV6_IN_BRACKETS.exec(written) ?? IPV4_WITH_PORT.exec(written))?.[1] ?? written;
  const withoutZone = host.replace(/%.*/, "");
  if (!ipaddr.isValid(withoutZone)) return undefined;
  const address = ipaddr.process(withoutZone);
  if (address.kind() === "ipv4") return address.toString();
  return `${ipaddr.IPv6.networkAddressFromCIDR(`${address}/64`)}/64`;
}
