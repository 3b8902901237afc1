// What people read on either side of MCP in English.

export const mcp = {
  iConfirm: "I confirm",
  cannotAsk: "This application cannot ask you to confirm, so nothing can be changed from it.",
  over: "That offer has expired, or was declined or replaced, so nothing was done.",
  repeated: "This was already asked for, and has not been done a second time.",
  recap: (tool: string, server: string) => `Run ${tool} on ${server}`,
  receipt: (tool: string, server: string) => `${server} has run ${tool}.`,
  tooLong: "That request is too long to be shown in full, so it cannot be confirmed.",
};
