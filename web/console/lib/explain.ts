import { wordFor } from "../words/index.ts";
import { explain, Problem } from "./api.ts";

/** Explains a failure in one place's own words, given by the server's code. Any other gets the usual ones. */
export function explainWith(own: Record<string, string>): (error: unknown) => string {
  return (error) => (error instanceof Problem ? wordFor(own, error.code, explain(error)) : explain(error));
}
