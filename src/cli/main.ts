#!/usr/bin/env node
import { exitOn } from "./exit.ts";
import { program } from "./program.ts";

process.stdout.on("error", (cause: NodeJS.ErrnoException) => {
  // A reader that has had enough, such as `head`, is no failure.
  if (cause.code === "EPIPE") process.exit(0);
  exitOn(new Error(`the output is incomplete: ${cause.message}`, { cause }));
  process.exit();
});
await program.parseAsync().catch(exitOn);
// An extension may have left a timer or a connection open. If nothing is open, the process ends before this fires.
setTimeout(() => process.stdout.write("", () => process.exit()), 1_000).unref();
