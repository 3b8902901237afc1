#!/usr/bin/env node
import { exitOn } from "./exit.ts";
import { program } from "./program.ts";

// A reader that has had enough, such as `head`, is no failure.
process.stdout.on("error", (error: NodeJS.ErrnoException) => process.exit(error.code === "EPIPE" ? 0 : 1));
await program.parseAsync().catch(exitOn);
// An extension may have left a timer or a connection open. If nothing is open, the process ends before this fires.
setTimeout(() => process.stdout.write("", () => process.exit()), 1_000).unref();
