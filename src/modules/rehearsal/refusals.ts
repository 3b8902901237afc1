// Why a rehearsal cannot be prepared or started. Each cause has a code, so that the console can say it in its language.
import { HTTPException } from "hono/http-exception";
import { problem } from "../../server/problems.ts";

export type Cause = "not_text" | "open_quote" | "extra_cells" | "too_many" | "no_tickets" | "cap_spent";

export function refusal(cause: Cause, message: string): Error {
  return new HTTPException(400, { message, res: problem(400, cause, message) });
}
