// Describes server-sent events. OpenAPI 3.1 has no notation for a stream, so the schema is that of any one event.
import { z } from "@hono/zod-openapi";

/** Takes the schema of each event's data, by the event's name. */
export function eventStream(events: Record<string, z.ZodType>) {
  const each = Object.entries(events).map(([name, data]) => z.object({ event: z.literal(name), data }));
  return { "text/event-stream": { schema: z.union(each).describe("One event, whose `data` is sent as JSON") } };
}
