// Who wrote a thing shows in its shape: words are bubbles, and what code vouches for is a card.
import type { Button, Message } from "../api.ts";
import type { Phrases } from "../language.ts";
import { Attachments } from "./attachments.tsx";
import { Citation } from "./citation.tsx";
import { type Props, timeText } from "./common.ts";
import { Icon } from "./icon.tsx";
import { Link } from "./link.tsx";
import { OrderStatus } from "./order.tsx";
import { Product } from "./products.tsx";
import { Recap } from "./recap.tsx";
import { productOf, Rows } from "./rows.tsx";

interface EntryProps extends Props {
  message: Message;
  previous: Message | undefined;
  /** Given while the message's buttons may be pressed. */
  onPress: ((button: Button) => void) | undefined;
}

export function Entry({ chat, t, message, previous, onPress }: EntryProps) {
  const { by, kind, text, name, at, extra, attachments } = message;
  if (kind === "recap") return <Recap chat={chat} t={t} message={message} />;
  if (kind === "receipt") {
    return (
      <div class="card receipt">
        <h3>
          <Icon name="check" />
          {t.receipt}
          <Time at={at} t={t} />
        </h3>
        <p>{text}</p>
      </div>
    );
  }
  const words = wordsOf(message);
  const products = extra?.products?.filter((product) => !extra.rows?.some((row) => productOf(row, extra) === product));
  const hasDetails = [attachments, products, extra?.rows, extra?.orders, extra?.sources].some((list) => list?.length);
  if (words === "" && !hasDetails) return null;
  const orders = extra?.orders?.map((order) => <OrderStatus key={order.order_id} order={order} t={t} />);
  const continues = previous?.kind === "text" && previous.text !== "" && previous.by === by && previous.name === name;
  return (
    <div class={`entry ${by}`}>
      <p class={by === "user" || continues ? "unseen" : "author"}>
        {by === "staff" && <Icon name="person" />}
        {name && <b>{name}</b>}
        {t.authors[by]}
        {by === "staff" && <Time at={at} t={t} />}
      </p>
      <Attachments chat={chat} t={t} files={attachments} />
      {/* The cards stand where the paragraphs that spell them out were. */}
      {isScripted(message) && orders}
      {/* A model can be talked into writing any address, so its links are not made clickable. */}
      {words !== "" && (
        <p class="bubble">
          {by === "model"
            ? withBold(words)
            : by === "staff" || isScripted(message) || message.notice
              ? withLinks(words)
              : words}
        </p>
      )}
      {extra?.rows && <Rows extra={extra} t={t} onPress={onPress} />}
      {products?.map((product) => (
        <Product key={product.sku} product={product} t={t} />
      ))}
      {!isScripted(message) && orders}
      {extra?.sources?.map((source, index) => (
        <Citation key={source.text} source={source} isQuoted={source.text === text} isBest={index === 0} t={t} />
      ))}
    </div>
  );
}

/** One of guided mode's answers, which code also gives to a plain question in the model's place. */
function isScripted({ by, extra }: Message): boolean {
  return by === "guide" || extra?.intent !== undefined;
}

/** Such a message spells out its rows and its order's card for front ends that have only text. That part is left out. */
function wordsOf(message: Message): string {
  const { text, extra } = message;
  if (extra?.rows) return text.split("\n")[0] ?? "";
  if (isScripted(message) && extra?.orders) return text.split("\n\n").slice(extra.orders.length).join("\n\n");
  return text;
}

function Time({ at, t }: { at: string; t: Phrases }) {
  const day =
    new Date(at).toDateString() !== new Date().toDateString() && ({ day: "numeric", month: "short" } as const);
  return <time dateTime={at}>{timeText(at, t, { ...day, hour: "numeric", minute: "2-digit" })}</time>;
}

/** Models write **this** even when they are asked for plain text. */
export function withBold(text: string) {
  return text.split(/\*\*([^*\n]+)\*\*/).map((part, index) => (index % 2 ? <b key={index}>{part}</b> : part));
}

function withLinks(text: string) {
  return text.split(/(https?:\/\/[^\s<>"]*[^\s<>".,;:!?)])/).map((part, index) =>
    index % 2 ? (
      <Link key={index} href={part}>
        {part}
      </Link>
    ) : (
      part
    ),
  );
}
