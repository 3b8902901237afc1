// The events of a streamed turn.
import { z } from "@hono/zod-openapi";
import type { Progress } from "../../runtime/index.ts";
import { problemSchema } from "../../server/problems.ts";
import { eventStream } from "../../server/route.ts";
import { turnSchema } from "../../server/turns.ts";

const STEP_STATUSES = ["pending", "running", "retrying", "waiting", "skipped", "completed", "failed"] as const;

const progress: { [Event in Progress as Event["type"]]: z.ZodType<Event> } = {
  thinking: z.object({ type: z.literal("thinking") }),
  tool: z.object({ type: z.literal("tool"), tool: z.string() }),
  step: z.object({ type: z.literal("step"), plan: z.string(), step: z.string(), status: z.enum(STEP_STATUSES) }),
  text: z.object({ type: z.literal("text"), text: z.string() }),
  discard: z.object({ type: z.literal("discard") }),
};

export const turnEvents = eventStream({ ...progress, turn: turnSchema, problem: problemSchema });
