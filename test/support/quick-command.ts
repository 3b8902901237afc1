// A new process spends most of a second loading Guichet, which is longer than most commands take. Tests that run many
// commands therefore run them here. Whatever is about the process itself, such as signals, needs `commandInFolder`.
import { Readable } from "node:stream";
import { vi } from "vitest";
import { commandInFolder, ROOT } from "./command.ts";

/** Like `commandInFolder`, for one command at a time. `serve` takes its process over, so it still gets a new one. */
export function quickCommand() {
  const { folder, guichet: inNewProcess } = commandInFolder();
  const guichet = (args, options?) =>
    args[0] === "serve" ? inNewProcess(args, options) : runHere(args, { cwd: folder, ...options });
  const json = async (args, options?) => JSON.parse((await guichet([...args, "--json"], options)).stdout);
  return { folder, guichet, json };
}

async function runHere(args, { cwd, env = {}, input = "" }) {
  const { program } = await import(`${ROOT}dist/cli/program.js`);
  const { exitOn } = await import(`${ROOT}dist/cli/exit.js`);
  const { readEnvFile } = await import(`${ROOT}dist/cli/env-file.js`);
  const printed = { stdout: "", stderr: "" };
  const collect = (stream) => (text) => {
    printed[stream] += text;
    return true;
  };
  const ours = { cwd: process.cwd(), env: process.env, listeners: process.listeners("SIGINT") };
  const spies = [
    vi.spyOn(process, "stdin", "get").mockReturnValue(Readable.from([Buffer.from(input)])),
    vi.spyOn(process.stdout, "write").mockImplementation(collect("stdout")),
    vi.spyOn(process.stderr, "write").mockImplementation(collect("stderr")),
    vi.spyOn(console, "error").mockImplementation((line) => collect("stderr")(`${line}\n`)),
  ];
  try {
    process.chdir(cwd);
    // The command reads `.env` only as it loads.
    process.env = { ...readEnvFile().settings, PATH: ours.env.PATH, GUICHET_CACHE: ours.env.GUICHET_CACHE, ...env };
    await program.parseAsync(args, { from: "user" }).catch(exitOn);
    return { code: process.exitCode ?? 0, ...printed };
  } finally {
    for (const spy of spies) spy.mockRestore();
    for (const listener of process.listeners("SIGINT")) {
      if (!ours.listeners.includes(listener)) process.off("SIGINT", listener);
    }
    process.chdir(ours.cwd);
    process.env = ours.env;
    process.exitCode = undefined;
  }
}
