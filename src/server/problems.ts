// Every error leaves as application/problem+json (RFC 9457), with a stable `code`.
import { STATUS_CODES } from "node:http";
import { z } from "@hono/zod-openapi";
import { HTTPException } from "hono/http-exception";
import { GuichetError } from "../runtime/index.ts";

const STATUSES: Record<string, number> = {
  bad_input: 400,
  wrong_code: 400,
  code_expired: 400,
  no_passage: 400,
  front_matter: 400,
  unauthorized: 401,
  code_needed: 401,
  forbidden: 403,
  not_found: 404,
  proposal_closed: 409,
  key_reused: 409,
  key_unreadable: 409,
  other_user: 409,
  already_replaced: 409,
  too_many_pages: 409,
  conflict: 409,
  conversation_full: 409,
  unseen_message: 409,
  draft_changed: 409,
  no_model: 409,
  too_large: 413,
  unsupported_type: 415,
  rate_limited: 429,
  model_failed: 502,
  busy: 503,
  unavailable: 503,
  disk_full: 503,
  stale_write: 503,
};

const USUAL_HEADERS: Record<number, Record<string, string>> = {
  401: { "www-authenticate": "Bearer" },
  429: { "retry-after": "1" },
  503: { "retry-after": "1" },
};

export const problemSchema = z
  .object({ title: z.string(), status: z.int(), code: z.string(), detail: z.string() })
  .openapi("Problem");

export function problem(status: number, code: string, detail: string, headers: Record<string, string> = {}): Response {
  return new Response(JSON.stringify({ title: STATUS_CODES[status], status, code, detail }), {
    status,
    headers: { "content-type": "application/problem+json", ...USUAL_HEADERS[status], ...headers },
  });
}

/** Undefined for an error that is ours, whose details must stay in the log. */
export function problemFor(error: unknown): Response | undefined {
  if (error instanceof HTTPException) {
    const detail = error.status === 415 ? "send the body with Content-Type: application/json" : error.message;
    return error.res ?? problem(error.status, "bad_input", detail);
  }
  const status = error instanceof GuichetError ? STATUSES[error.code] : undefined;
  return status && error instanceof GuichetError ? problem(status, error.code, error.message) : undefined;
}

export function internalProblem(): Response {
  return problem(500, "internal", "something went wrong on our side");
}
