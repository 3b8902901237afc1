import { createInterface } from "node:readline";
import { type Button, buttonsOf } from "../../desk/buttons.ts";
import { sendMessage } from "../../desk/chat.ts";
import { type OrderCard, orderCardsOf } from "../../desk/order-cards.ts";
import { sourcesOf } from "../../desk/sources.ts";
import type { Language } from "../../lang/language.ts";
import { GuichetError, type Message } from "../../runtime/index.ts";
import { formatMoney, parseAmount } from "../../shop/money.ts";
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
          const language = shop.languages.get((await conversation.transcript()).language);
          const answer = messages.map((it) => shown(it, language)).filter(Boolean);
          print(answer.join("\n\n") || "(Staff have this conversation. Your message is stored for them.)", "");
        }
      } catch (error) {
        if (!(error instanceof GuichetError) || error.code !== "too_large") throw error;
        remark(error.message);
      }
      if (terminal) lines.prompt();
    }
  });
}

function shown(message: Message, language: Language): string {
  const { by, text } = message;
  return [
    by === "guide" && text !== "" ? `[automatic menu] ${text}` : text,
    ...orderCardsOf(message).map((order) => boxed(orderLines(order, language))),
    ...sourcesOf(message).map((source, index) => {
      const title = `${language.phrases.widget.source} ${[source.source, source.url].filter(Boolean).join(" ")}`;
      return boxed(index === 0 && source.text !== text ? [title, ...source.text.split("\n")] : [title]);
    }),
    ...buttonsOf(message).map(({ label }, index) => `  ${letterOf(index)}) ${label}`),
  ]
    .filter((part) => part !== "")
    .join("\n");
}

function orderLines(order: OrderCard, { code, phrases }: Language): string[] {
  const labels = phrases.widget.order;
  const money = (decimal: string | undefined) =>
    decimal && formatMoney(parseAmount(decimal, order.currency) ?? 0, order.currency, code);
  const day =
    order.placed_on && new Date(order.placed_on).toLocaleDateString(code, { dateStyle: "medium", timeZone: "UTC" });
  const facts = [
    [labels.placedOn, day],
    [labels.total, money(order.total)],
    [labels.refunded, money(order.refunded)],
    [labels.refundPending, money(order.refund_pending)],
    ...order.tracking.map(({ carrier, number, url }) => [
      labels.tracking,
      [carrier, number, url].filter(Boolean).join(" "),
    ]),
  ];
  return [
    `${labels.title.replace("{number}", () => order.order_id)} · ${labels.statuses[order.status]}`,
    ...(order.cancellation_requested ? [labels.cancellationRequested] : []),
    ...facts.flatMap(([label, value]) => (value ? `${label}: ${value}` : [])),
  ];
}

/** Sets what code shows apart from the model's words. */
function boxed([title, ...lines]: string[]): string {
  return lines.length === 0
    ? `  ─ ${title}`
    : [`  ┌ ${title}`, ...lines.map((line) => `  │ ${line}`), "  └"].join("\n");
}

/** Buttons get letters, because a number may be a quantity. */
function letterOf(index: number): string {
  return String.fromCharCode("a".charCodeAt(0) + index);
}
