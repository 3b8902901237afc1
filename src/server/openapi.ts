// Shorthands for describing routes.
import { OpenAPIHono, z } from "@hono/zod-openapi";
import type { Context, Env } from "hono";
import { problem, problemSchema } from "./problems.ts";

/** A group of routes whose invalid requests are answered with the field and the cause. */
export function router<E extends Env = Env>(): OpenAPIHono<E> {
  return new OpenAPIHono<E>({
    defaultHook(result) {
      if (result.success) return undefined;
      const causes = result.error.issues
        .slice(0, 3)
        .map(({ path, message }) => `${path.join(".") || "body"}: ${message}`);
      return problem(400, "bad_input", causes.join("; "));
    },
  });
}

export function json<Schema extends z.ZodType>(schema: Schema, description: string) {
  return { description, content: { "application/json": { schema } } };
}

/** Without `required`, an empty POST would skip validation. */
export function body<Schema extends z.ZodType>(schema: Schema) {
  return { required: true, content: { "application/json": { schema } } };
}

export const problems = {
  default: { description: "A problem", content: { "application/problem+json": { schema: problemSchema } } },
};

export const secured = [{ bearer: [] }];

/** An id of ours, in a path. */
export const pathId = z.string().regex(/^[\w-]{1,100}$/, "not an id");

export function bearerOf(c: Context): string | undefined {
  const header = c.req.header("authorization");
  // A header in another scheme is a bad token, and not the absence of one.
  return header === undefined ? undefined : (/^Bearer +(\S+)$/i.exec(header)?.[1] ?? "");
}

export const idempotencyHeader = z.object({ "idempotency-key": z.string().min(1).max(255).optional() });
