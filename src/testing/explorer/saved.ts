// Stories that are kept, and played again.
import { z } from "zod";
import { GuichetError } from "../../runtime/index.ts";
import type { Move } from "./moves.ts";
import { numbered } from "./report.ts";
import type { AnySetup } from "./setup.ts";
import type { Violation } from "./story.ts";

/** The text of a `node:test` file that fails until the fault is mended. `setupModule` must export `setup`. */
export function testFor({ rule, story, moves }: Violation, setupModule: string): string {
  return [
    'import assert from "node:assert/strict";',
    'import { test } from "node:test";',
    'import { replay } from "guichet/testing";',
    `import { setup } from ${JSON.stringify(setupModule)};`,
    "",
    ...numbered(story).map((line) => `//${line.replace(/[\r\u2028\u2029]/g, " ")}`),
    `test(${JSON.stringify(rule)}, async () => {`,
    "  const violations = await replay(setup, [",
    ...moves.map((move) => `    ${JSON.stringify(move)},`),
    "  ]);",
    "  assert.deepEqual(violations, []);",
    "});",
    "",
  ].join("\n");
}

/** A story that names a user or a job which the setup no longer has would pass without testing anything. */
export function parseMoves(moves: unknown, { users, jobs = [] }: AnySetup): Move[] {
  const position = z.int().min(0);
  const chat = position.lt(users.length);
  const calls = z.array(z.object({ tool: z.string(), args: z.json() }));
  const replies = z.array(calls);
  const yes = z.discriminatedUnion("do", [
    z.object({ do: z.literal("confirm"), chat, recap: position }),
    z.object({ do: z.literal("approve"), request: position }),
  ]);
  const move = z.discriminatedUnion("do", [
    z.object({ do: z.literal("call"), chat, replies }),
    z.object({ do: z.literal("probe"), chat, calls }),
    z.object({ do: z.literal("type"), chat, text: z.string().trim().min(1) }),
    z.object({ do: z.enum(["confirm", "decline"]), chat, recap: position }),
    z.object({ do: z.literal("attach"), chat, file: z.string() }),
    z.object({ do: z.enum(["take_over", "hand_back", "resume"]), chat }),
    z.object({ do: z.enum(["approve", "reject"]), request: position }),
    z.object({ do: z.literal("wait"), ms: position }),
    z.object({ do: z.literal("expire_approvals") }),
    z.object({ do: z.literal("restart"), without: z.string().optional() }),
    z.object({ do: z.literal("race"), first: yes, second: yes, at: z.enum(["start", "intent", "effect", "together"]) }),
    z.object({ do: z.literal("crash"), during: yes, at: z.enum(["intent", "effect"]) }),
    z.object({ do: z.literal("sweep") }),
    z.object({ do: z.literal("settle"), intent: position }),
    z.object({ do: z.literal("job"), name: z.enum(jobs.map((job) => job.name)), replies }),
    z.object({ do: z.literal("event"), name: z.string() }),
  ]);
  const { data, error } = z.array(move).min(1).safeParse(moves);
  if (data) return data;
  const [issue] = error.issues;
  throw new GuichetError("bad_input", `the story cannot be played: moves.${issue?.path.join(".")}: ${issue?.message}`);
}
