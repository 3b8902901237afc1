import { JSONParser, TokenType } from "@streamparser/json";
import { messageOf } from "../../base/errors.ts";
import { MAX_LEVELS } from "../../base/nesting.ts";
import { LIMITS, MB } from "../limits.ts";
import { badInput, tooLarge } from "../messages/index.ts";
import type { Text } from "../text.ts";

/** An item of one of the file's lists, or with no `index`, one of its plain values. */
type Part = { key: string; index?: number; value: unknown };

/** Streams a JSON object of lists, a few items at a time. */
export async function* partsOf({ name, chunks }: Text): AsyncIterable<Part[]> {
  let parts: Part[] = [];
  const parser = new JSONParser({ paths: ["$.*.*"], keepStack: false });
  parser.onValue = ({ key, value, stack }) => {
    const list = String(stack[1]?.key);
    parts.push(
      typeof key === "number" ? { key: list, index: key, value } : { key: list, value: { [`${key}`]: value } },
    );
  };

  // The parser would keep a list whole to report it, so the top level is followed token by token.
  let depth = 0;
  let isTooDeep = false;
  let previous: TokenType | undefined;
  let key = "";
  let offset = 0;
  parser.onToken = ({ token, value, offset: at }) => {
    if (depth === 1 && previous === TokenType.COLON) {
      if (token !== TokenType.LEFT_BRACE) parts.push({ key, value: token === TokenType.LEFT_BRACKET ? [] : value });
    } else if (depth === 1 && token === TokenType.STRING) key = String(value);
    if (token === TokenType.LEFT_BRACE || token === TokenType.LEFT_BRACKET) depth++;
    if (token === TokenType.RIGHT_BRACE || token === TokenType.RIGHT_BRACKET) depth--;
    isTooDeep ||= depth > MAX_LEVELS;
    previous = token;
    offset = at;
  };

  let unfinished = 0;
  let passed = { bytes: 0, lines: 1 };
  for await (const chunk of chunks()) {
    const bytes = Buffer.from(chunk);
    try {
      parser.write(bytes);
    } catch (error) {
      const line = passed.lines + linesIn(bytes.subarray(0, Math.max(0, offset - passed.bytes)));
      const cause = messageOf(error).replace(/ (at (chunk )?position|in state).*/s, "");
      throw badInput({ file: name, line }, { code: "invalid_json", detail: cause.replace(/\s+/g, " ") });
    }
    if (isTooDeep) throw badInput({ file: name }, { code: "json_too_deep", limit: MAX_LEVELS });
    passed = { bytes: passed.bytes + bytes.length, lines: passed.lines + linesIn(bytes) };
    unfinished = parts.length > 0 ? 0 : unfinished + bytes.length;
    if (unfinished > LIMITS.recordBytes)
      throw tooLarge({ file: name }, { code: "record_too_large", limit: LIMITS.recordBytes / MB });
    yield parts;
    parts = [];
  }
  if (!parser.isEnded) throw badInput({ file: name }, { code: "json_cut_short" });
}

function linesIn(bytes: Buffer): number {
  let lines = 0;
  for (let at = bytes.indexOf("\n"); at >= 0; at = bytes.indexOf("\n", at + 1)) lines++;
  return lines;
}
