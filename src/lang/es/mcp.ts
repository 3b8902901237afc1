// What people read on either side of MCP in Spanish.
import type { mcp as english } from "../en/mcp.ts";

export const mcp: typeof english = {
  iConfirm: "Confirmo",
  cannotAsk: "Esta aplicación no puede pedirle confirmación, así que no se puede modificar nada desde ella.",
  over: "Esa propuesta ha caducado, o se ha rechazado o sustituido, así que no se ha hecho nada.",
  repeated: "Esto ya se había solicitado, y no se ha hecho por segunda vez.",
  recap: (tool, server) => `Ejecutar ${tool} en ${server}`,
  receipt: (tool, server) => `${server} ha ejecutado ${tool}.`,
  tooLong: "Esa solicitud es demasiado larga para mostrarla entera, así que no se puede confirmar.",
};
