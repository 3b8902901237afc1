// What people read on either side of MCP in German.
import type { mcp as english } from "../en/mcp.ts";

export const mcp: typeof english = {
  iConfirm: "Ich bestätige",
  cannotAsk: "Diese Anwendung kann Sie nicht um eine Bestätigung bitten, daher lässt sich über sie nichts ändern.",
  over: "Dieser Vorschlag ist abgelaufen oder wurde abgelehnt oder ersetzt, daher wurde nichts ausgeführt.",
  repeated: "Das wurde bereits angefragt und nicht ein zweites Mal ausgeführt.",
  recap: (tool, server) => `${tool} auf ${server} ausführen`,
  receipt: (tool, server) => `${server} hat ${tool} ausgeführt.`,
  tooLong: "Diese Anfrage ist zu lang, um sie vollständig anzuzeigen, und kann daher nicht bestätigt werden.",
};
