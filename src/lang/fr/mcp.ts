// What people read on either side of MCP in French.
import type { mcp as english } from "../en/mcp.ts";

export const mcp: typeof english = {
  iConfirm: "Je confirme",
  cannotAsk: "Cette application ne peut pas vous demander de confirmation ; elle ne peut donc rien modifier.",
  over: "Cette proposition a expiré, ou a été refusée ou remplacée ; rien n'a été fait.",
  repeated: "Cette demande a déjà été faite, et n'a pas été exécutée une seconde fois.",
  recap: (tool, server) => `Exécuter ${tool} sur ${server}`,
  receipt: (tool, server) => `${server} a exécuté ${tool}.`,
  tooLong: "Cette demande est trop longue pour être affichée en entier ; elle ne peut donc pas être confirmée.",
};
