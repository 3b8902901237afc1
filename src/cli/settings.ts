// What the environment, `.env` and `guichet.yaml` say. A bad setting stops a command before it has touched anything.
import { existsSync, readFileSync } from "node:fs";
import { populate } from "dotenv";
import { parse, YAMLError } from "yaml";
import { parseConfig, type WholeConfig } from "../app/features.ts";
import { decodeText } from "../base/decode.ts";
import { CONFIG_FILE } from "../desk/config.ts";
import { GuichetError } from "../runtime/index.ts";
import { readEnvFile } from "./env-file.ts";
import { remark } from "./output.ts";

export { ENV_FILE } from "./env-file.ts";

const envFile = readEnvFile();
// This sets only the variables that the real environment lacks.
populate(process.env, envFile.settings);
for (const warning of envFile.warnings) remark(`warning: ${warning}`);

/** An empty variable is an unset one. */
export function setting(name: string): string | undefined {
  return process.env[name] || undefined;
}

export function readConfig(file = CONFIG_FILE): WholeConfig {
  try {
    return parseConfig(existsSync(file) ? parse(decodeText(readFileSync(file))) : {});
  } catch (cause) {
    if (!(cause instanceof GuichetError || cause instanceof YAMLError)) throw cause;
    const [reason = ""] = cause.message.split("\n");
    throw new GuichetError("bad_setting", `${file}: ${reason.replace(/:$/, "")}`, { cause });
  }
}
