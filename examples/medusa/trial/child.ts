import { spawn } from "node:child_process";
import { once } from "node:events";
import { openSync } from "node:fs";
import { eventually } from "./loopback.ts";

export interface Program {
  script: string;
  cwd: string;
  /** Its whole environment, so that none of your keys reaches it. */
  env: Record<string, string>;
  log: string;
}

function start({ script, cwd, env, log }: Program, args: string[]) {
  const output = openSync(log, "a");
  const child = spawn(process.execPath, [script, ...args], { cwd, env, stdio: ["ignore", output, output] });
  const kill = () => child.kill("SIGKILL");
  process.on("exit", kill);
  return { kill, ended: once(child, "exit").finally(() => process.off("exit", kill)) };
}

export async function run(program: Program, ...args: string[]): Promise<void> {
  const [code] = await start(program, args).ended;
  if (code !== 0) throw new Error(`"${args.join(" ")}" failed: see ${program.log}`);
}

/** Waits until `url` answers, and returns a function that does `kill -9`. */
export async function serve(program: Program, url: string, ...args: string[]): Promise<() => Promise<void>> {
  const { kill, ended } = start(program, args);
  let hasEnded = false;
  ended.then(() => {
    hasEnded = true;
  });
  await eventually(async () => hasEnded || (await fetch(url)));
  if (hasEnded) throw new Error(`"${args.join(" ")}" ended: see ${program.log}`);
  return async () => {
    kill();
    await ended;
  };
}
