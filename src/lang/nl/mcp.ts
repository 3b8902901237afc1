// What people read on either side of MCP in Dutch.
import type { mcp as english } from "../en/mcp.ts";

export const mcp: typeof english = {
  iConfirm: "Ik bevestig",
  cannotAsk: "Deze applicatie kan u niet om een bevestiging vragen, dus van hieruit kan niets worden gewijzigd.",
  over: "Dat voorstel is verlopen, afgewezen of vervangen, dus er is niets uitgevoerd.",
  repeated: "Dit was al gevraagd en is niet nog een keer uitgevoerd.",
  recap: (tool, server) => `${tool} uitvoeren op ${server}`,
  receipt: (tool, server) => `${server} heeft ${tool} uitgevoerd.`,
  tooLong: "Dat verzoek is te lang om volledig te tonen en kan daarom niet worden bevestigd.",
};
