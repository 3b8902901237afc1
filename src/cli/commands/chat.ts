import { createInterface } from "node:readline";
import { type Button, buttonsOf } from "../../desk/buttons.ts";
import { sendMessage } from "../../desk/chat.ts";
import { sourcesOf } from "../../desk/sources.ts";
import { GuichetError, type Message } from "../../runtime/index.ts";
import { print, remark } from "../output.ts";
import { setting } from "../settings.ts";
import { languageAsked, withDesk } from "../setup.ts";

export function run({ customer, locale }: { customer?: string; locale?: string }): Promise<void> {
  return withDesk(async (desk) => {
    const { shop, store } = desk;
    const known = customer === undefined ? undefined : await store.data.customer(customer);
    if (customer !== undefined && !known) throw new GuichetError("not_found", `there is no customer "${customer}"`);
    const conversation = await shop.open({ user: customer, language: languageAsked(shop, locale) });
    remark(
      `Conversation ${conversation.id}, as ${known?.name ?? "a guest"}, with ${setting("GUICHET_MODEL") ?? "no model"}. Ctrl-D ends it.`,
    );

    const terminal = process.stdin.isTTY;
    const lines = createInterface({
      input: process.stdin,
      output: terminal ? process.stdout : undefined,
      prompt: "> ",
    });
    let buttons: Button[] = [];
    lines.prompt();
    for await (const text of lines) {
      try {
        if (text.trim() !== "") {
          const pressed = buttons.find((_, index) => letterOf(index) === text.trim().toLowerCase());
          const message = pressed ? { text: pressed.text ?? pressed.label, choice: pressed.choice } : { text };
          const { messages } = await sendMessage(desk, conversation.id, message);
          buttons = buttonsOf(messages.at(-1));
          print(
            messages.map(shown).join("\n\n") || "(Staff have this conversation. Your message is stored for them.)",
            "",
          );
        }
      } catch (error) {
        if (!(error instanceof GuichetError) || error.code !== "too_large") throw error;
        remark(error.message);
      }
      if (terminal) lines.prompt();
    }
  });
}

function shown(message: Message): string {
  return [
    message.by === "guide" ? `[automatic menu] ${message.text}` : message.text,
    ...sourcesOf(message).map(({ source }) => `  (source: ${source})`),
    ...buttonsOf(message).map(({ label }, index) => `  ${letterOf(index)}) ${label}`),
  ].join("\n");
}

/** Buttons get letters, because a number may be a quantity. */
function letterOf(index: number): string {
  return String.fromCharCode("a".charCodeAt(0) + index);
}
