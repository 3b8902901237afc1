// Reads and writes `.env`, in whatever encoding an editor saved it.
import { chmodSync, readFileSync, statSync } from "node:fs";
import { parse } from "dotenv";
import { decodeText } from "../base/decode.ts";
import { GuichetError } from "../runtime/index.ts";
import { saveFile } from "./save-file.ts";

export const ENV_FILE = ".env";

type Settings = Record<string, string>;

const BLANK_OR_COMMENT = /^\s*(?:#|$)/;
const CLOSING_QUOTE = /["'`]\s*(?:#.*)?$/;
const HASH_INSIDE_A_WORD = /^[^#]*[^\s"'`#]#/;
/** A sender such as `"Shop" <help@shop.example>` is the one value that rightly starts with a quote. */
const LEFTOVER_QUOTE = /^["'`“‘«](?!.*>$)/;

/** `warnings` name the lines that were probably not read as their author meant. They quote no value. */
export function readEnvFile(): { settings: Settings; warnings: string[] } {
  const text = envText();
  const settings = settingsIn(text);
  const continuations = new Set(Object.values(settings).flatMap((value) => value.split("\n").slice(1)));
  const warnings = text.split("\n").flatMap((line, index) => {
    if (BLANK_OR_COMMENT.test(line) || continuations.has(line.replace(CLOSING_QUOTE, ""))) return [];
    const problem = problemWith(line, settings);
    return problem ? [`line ${index + 1} of ${ENV_FILE} ${problem}`] : [];
  });
  return { settings, warnings };
}

/** Sets these variables, and keeps the file's other lines. */
export function saveToEnvFile(changes: Settings): void {
  const isChanged = (line: string) => Object.keys(parse(line)).some((name) => name in changes);
  const kept = envText()
    .split("\n")
    .filter((line) => !isChanged(line));
  const added = Object.entries(changes).map(([name, value]) => lineFor(name, value));
  const text = `${kept.join("\n").trimEnd()}\n${added.join("\n")}\n`.trimStart();
  saveFile(ENV_FILE, text, 0o600);
  chmodSync(ENV_FILE, 0o600);
}

function envText(): string {
  return statSync(ENV_FILE, { throwIfNoEntry: false })?.isFile() ? decodeText(readFileSync(ENV_FILE)) : "";
}

/** In double quotes dotenv reads `\r` as a carriage return. No setting holds one, but "C:\reports" is a path. */
function settingsIn(text: string): Settings {
  return Object.fromEntries(Object.entries(parse(text)).map(([name, value]) => [name, value.replaceAll("\r", "\\r")]));
}

function problemWith(line: string, settings: Settings): string | undefined {
  const [name] = Object.keys(parse(line));
  if (name === undefined) return "is not NAME=value, and sets nothing";
  const value = settings[name];
  if (value === undefined) return `does not set ${name}, because an earlier line runs on into it`;
  if (HASH_INSIDE_A_WORD.test(line) && !value.includes("#")) return `ends ${name} at a #: put the value in quotes`;
  if (LEFTOVER_QUOTE.test(value)) return `leaves a quote in ${name}: put the whole value between straight quotes`;
  return undefined;
}

/** With quotes only if the value needs them to be read back unchanged. */
export function lineFor(name: string, value: string): string {
  const lines = ["", "'", '"', "`"].map((quote) => `${name}=${quote}${value}${quote}`);
  const line = lines.find((it) => settingsIn(it)[name] === value);
  if (line === undefined)
    throw new GuichetError("bad_setting", `${name} cannot be written to ${ENV_FILE}: set it yourself`);
  return line;
}
