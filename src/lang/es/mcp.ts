export { mcp } from "../en/mcp.ts";
