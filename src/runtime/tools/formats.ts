import { type Json, toJson } from "../json.ts";
import type { Tool } from "./tool.ts";

/** A tool's definition as another API wants it. */
export function toolDefinition(tool: Tool<unknown, never>, format: "openai" | "anthropic" | "mcp"): Json {
  const { name, description, parameters } = tool;
  switch (format) {
    case "openai":
      return toJson({ type: "function", function: { name, description, parameters } });
    case "anthropic":
      return toJson({ name, description, input_schema: parameters });
    case "mcp": {
      const outputSchema =
        tool.kind === "read" ? tool.output?.["~standard"].jsonSchema.output({ target: "draft-2020-12" }) : undefined;
      return toJson({
        name,
        description,
        inputSchema: parameters,
        outputSchema,
        annotations: { readOnlyHint: tool.kind === "read" },
      });
    }
  }
}
