// The server's log: JSON lines that hold no secret and nothing that a customer wrote.
import type { HttpBindings } from "@hono/node-server";
import type { Context, MiddlewareHandler } from "hono";
import { matchedRoutes } from "hono/route";
import { type DestinationStream, type Logger, pino } from "pino";
import { GuichetError } from "../runtime/index.ts";

export const LOG_LEVELS = ["debug", "info", "warn", "error", "silent"] as const;

/** The names that Cloud Logging knows, where they are not pino's. */
const SEVERITIES: Record<string, string> = { warn: "WARNING", fatal: "CRITICAL" };
/** Errors of ours whose messages are made of our own words and settings alone. */
const QUOTABLE = new Set([
  "timeout",
  "busy",
  "disk_full",
  "stale_write",
  "transaction_ended",
  "webhook_failed",
  "service_failed",
  "bad_definition",
]);
/** What Node, the database drivers, providers, Stripe and the mailer say of an error beside its message. */
const TRAITS = "code syscall address port table constraint routine statusCode requestId responseCode".split(" ");
const TOKEN = /^[\w.:-]{1,64}$/;
const FRAME = /^ {4}at (?:.* \()?\S+:\d+:\d+\)?$/;
const MAX_CAUSES = 3;

export function createLog(level: (typeof LOG_LEVELS)[number], destination: DestinationStream): Logger {
  return pino(
    {
      level,
      base: null,
      messageKey: "message",
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ severity: SEVERITIES[label] ?? label.toUpperCase() }) },
      serializers: { err: (error) => describeError(error, MAX_CAUSES) },
    },
    destination,
  );
}

/** A provider quotes the prompt or the key, a database the row, a parser its input. So messages are left out. */
function describeError(error: unknown, causes: number): Record<string, unknown> {
  const fields: Record<string, unknown> = Object(error);
  const traits = TRAITS.filter((name) => fields[name] != null && TOKEN.test(String(fields[name])));
  return {
    type: error instanceof Error && TOKEN.test(error.name) ? error.name : typeof error,
    ...Object.fromEntries(traits.map((name) => [name, fields[name]])),
    message: error instanceof GuichetError && QUOTABLE.has(error.code) ? error.message : undefined,
    stack: error instanceof Error ? framesOf(error) : undefined,
    cause: fields.cause && causes > 0 ? describeError(fields.cause, causes - 1) : undefined,
  };
}

/** A stack starts with the message, whose lines could look like frames. */
function framesOf({ stack = "", message }: Error): string[] {
  const lines = stack.replace(message, "").split("\n");
  return lines.filter((line) => FRAME.test(line)).map((line) => line.trim());
}

/** As the route was declared. The path itself can hold an e-mail address, and the query a search. */
export function routeOf(c: Context): string | undefined {
  const routes = matchedRoutes(c).filter(({ method, path }) => method !== "ALL" || !path.endsWith("*"));
  return routes[0]?.path;
}

/** One line for each request, once its response has ended. */
export function requestLog(log: Logger): MiddlewareHandler<{ Bindings: HttpBindings }> {
  return (c, next) => {
    const level = c.req.path === "/healthz" ? "debug" : "info";
    if (!log.isLevelEnabled(level)) return next();
    const { outgoing } = c.env;
    const start = performance.now();
    outgoing.once("close", () => {
      const line = {
        method: c.req.method,
        route: routeOf(c),
        status: outgoing.headersSent ? outgoing.statusCode : undefined,
        ms: Math.round(performance.now() - start),
        conversation: /\/conversations\/(conv_[\da-f]{20})\b/.exec(c.req.path)?.[1],
        cut: !outgoing.writableFinished || undefined,
      };
      log[level](line, "request");
    });
    return next();
  };
}
