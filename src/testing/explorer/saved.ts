// A story, kept as a test.
import { numbered } from "./report.ts";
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
