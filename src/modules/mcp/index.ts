// The assistant's tools over MCP, for the customer whose JWT is the bearer.
import { featureOf } from "../../desk/feature.ts";

export const mcpServer = featureOf({ name: "mcp", routes: async () => (await import("./routes.ts")).routes });
