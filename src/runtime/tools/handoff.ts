// The runtime calls an agent's standing hand-off itself, with a sentence as its `reason` and no other argument.
import { isRecord } from "../json.ts";
import type { JsonSchema } from "./input.ts";

const MAX_REASON_CHARS = 2_000;

/** How long a reason these parameters take. Zero if they take no free text, or need more than that. */
export function roomForReason({ properties, required, additionalProperties }: JsonSchema): number {
  const needsMore = Array.isArray(required) && required.some((argument) => argument !== "reason");
  const reason = (isRecord(properties) ? properties.reason : undefined) ?? additionalProperties;
  return needsMore ? 0 : roomForText(reason);
}

function roomForText(schema: unknown): number {
  if (!isRecord(schema)) return schema === true ? MAX_REASON_CHARS : 0;
  if (Array.isArray(schema.anyOf)) return Math.max(0, ...schema.anyOf.map(roomForText));
  const isText = schema.type === undefined || [schema.type].flat().includes("string");
  if (!isText || "enum" in schema || "const" in schema) return 0;
  return typeof schema.maxLength === "number" ? schema.maxLength : MAX_REASON_CHARS;
}
