// An error as a problem (RFC 9457) with a stable `code`. `useChat` gives the same JSON as its error's message.
import { GuichetError } from "../runtime/index.ts";

export interface Problem {
  title: string;
  status: number;
  code: string;
  detail: string;
}

const UNAVAILABLE = { status: 503, title: "Service Unavailable" };

const KINDS: Record<string, Pick<Problem, "status" | "title">> = {
  bad_input: { status: 400, title: "Bad Request" },
  unauthorized: { status: 401, title: "Unauthorized" },
  not_found: { status: 404, title: "Not Found" },
  wrong_method: { status: 405, title: "Method Not Allowed" },
  key_reused: { status: 409, title: "Conflict" },
  other_user: { status: 409, title: "Conflict" },
  too_large: { status: 413, title: "Content Too Large" },
  unsupported_type: { status: 415, title: "Unsupported Media Type" },
  busy: UNAVAILABLE,
  stale_write: UNAVAILABLE,
};

/** An error that the client cannot mend goes to `onError`, and the client learns nothing of it. */
export function problemOf(error: unknown, onError: (error: unknown) => void): Problem {
  if (error instanceof GuichetError) {
    const kind = KINDS[error.code];
    if (kind) return { ...kind, code: error.code, detail: error.message };
  }
  onError(error);
  return { status: 500, title: "Internal Server Error", code: "internal", detail: "something went wrong on our side" };
}

export function problemResponse(problem: Problem): Response {
  const { status } = problem;
  const headers = { "content-type": "application/problem+json", ...(status === 405 && { allow: "GET, POST" }) };
  return new Response(JSON.stringify(problem), { status, headers });
}
