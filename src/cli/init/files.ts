// Writes guichet.yaml and .env, or changes in them only what was given. Each function returns what it did.
import { existsSync, readFileSync } from "node:fs";
import { parseDocument } from "yaml";
import { decodeText } from "../../base/decode.ts";
import { CONFIG_FILE } from "../../desk/config.ts";
import { ENV_FILE, readEnvFile, saveToEnvFile } from "../env-file.ts";
import { saveFile } from "../save-file.ts";
import { readConfig } from "../settings.ts";
import type { Answers } from "./answers.ts";
import { configFor, envFor } from "./templates.ts";

export function writeConfig(answers: Answers): string {
  if (!existsSync(CONFIG_FILE)) {
    saveFile(CONFIG_FILE, configFor(answers), 0o644);
    return "written: small claims and returns go through, and staff approve the rest";
  }
  const { name, site } = answers;
  const config = readConfig();
  const changes = new Map<string, unknown>();
  if (name && name !== config.name) changes.set("name", name);
  // The other sites stay, since each of them may be showing the widget.
  if (site && !config.origins.includes(site)) changes.set("origins", [...config.origins, site]);
  if (changes.size > 0) {
    // A document keeps the file's comments.
    const document = parseDocument(decodeText(readFileSync(CONFIG_FILE)));
    for (const [key, value] of changes) document.set(key, value);
    saveFile(CONFIG_FILE, document.toString({ lineWidth: 0 }), 0o644);
  }
  return kept([...changes.keys()]);
}

export function writeEnv(answers: Answers): string {
  if (!existsSync(ENV_FILE)) {
    saveFile(ENV_FILE, envFor(answers), 0o600);
    return "written, with new secrets";
  }
  const { settings } = readEnvFile();
  const changes = Object.entries(answers.variables).filter(([name, value]) => value && value !== settings[name]);
  if (changes.length > 0) saveToEnvFile(Object.fromEntries(changes));
  return kept(changes.map(([name]) => name));
}

function kept(changed: string[]): string {
  return changed.length > 0 ? `${changed.join(", ")} set, and the rest kept` : "kept as it is";
}
