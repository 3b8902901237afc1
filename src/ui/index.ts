export { chatHandler } from "./handler.ts";
export type { ChatMessage } from "./message.ts";
