// Imports an extension's file, be it TypeScript or JavaScript. Its imports of guichet and zod get the copies that are
// running, because a tool that another copy defined could not be run by this one.

import { existsSync } from "node:fs";
import { createRequire, register } from "node:module";
import { dirname, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { createJiti } from "jiti";
import { messageOf } from "../../base/errors.ts";
import { GuichetError } from "../../runtime/index.ts";
import { defineExtension, type Extension } from "./extension.ts";

const require = createRequire(import.meta.url);
const { exports: entries }: { exports: Record<string, unknown> } = require("../../../package.json");
const ours = Object.keys(entries).map((path) => `guichet${path.slice(1)}`);

// jiti resolves the imports of the files that it compiles. It leaves ES modules to Node, which asks the hook.
const alias = Object.fromEntries(ours.map((name) => [name, fileURLToPath(import.meta.resolve(name))]));
const jiti = createJiti(import.meta.url, {
  alias: { ...alias, zod: dirname(require.resolve("zod/package.json")) },
  fsCache: false,
  interopDefault: false,
});
register("./resolve-hook.js", import.meta.url);

export async function importExtension(file: string): Promise<Extension> {
  try {
    if (!existsSync(file)) throw new Error("there is no such file");
    const { default: exported } = await jiti.import<{ default?: Extension }>(resolve(file));
    if (typeof exported !== "object") throw new Error("its default export must be defineExtension({ name, … })");
    return defineExtension(exported);
  } catch (cause) {
    const reason = messageOf(cause)
      .replace(/\nRequire stack:.*/s, "")
      .replace(/\s+/g, " ");
    throw new GuichetError("bad_setting", `cannot load the extension ${file}: ${reason}`, { cause });
  }
}
