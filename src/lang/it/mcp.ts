// What people read on either side of MCP in Italian.
import type { mcp as english } from "../en/mcp.ts";

export const mcp: typeof english = {
  iConfirm: "Confermo",
  cannotAsk: "Questa applicazione non può chiederLe una conferma, quindi da qui non si può modificare nulla.",
  over: "La proposta è scaduta, oppure è stata rifiutata o sostituita, quindi non è stato fatto nulla.",
  repeated: "Questa richiesta era già stata fatta, e non è stata eseguita una seconda volta.",
  recap: (tool, server) => `Eseguire ${tool} su ${server}`,
  receipt: (tool, server) => `${server} ha eseguito ${tool}.`,
  tooLong: "La richiesta è troppo lunga per essere mostrata per intero, quindi non può essere confermata.",
};
