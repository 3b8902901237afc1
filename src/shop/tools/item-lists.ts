// The items of several orders, in so few characters that a large order cannot push a later one out of a model's sight.

import { goodsText, type Labels, labelsFor } from "../labels.ts";
import type { Order, OrderLine } from "../records.ts";
import type { Context } from "./kit.ts";
import { countThatFit, jsonLength } from "./room.ts";

/** More names than this would hardly fit, so their products are not read. */
const MAX_NAMED = 200;

type ItemList = { items: string; items_left_out?: number };

/** The orders share `room`, which is in characters of JSON. They come back in the order given. */
export async function itemLists<Listed extends Order>(orders: readonly Listed[], room: number, context: Context) {
  const labels = await labelsFor(
    context.data,
    orders.flatMap(({ lines }) => lines.slice(0, MAX_NAMED)),
  );
  const { andMore } = context.language.phrases.shop;
  const listed = orders.map((order): { order: Listed; list: ItemList } => ({ order, list: { items: "" } }));
  // The small orders go first, so that the large ones get what those leave.
  const bySize = listed.toSorted((a, b) => a.order.lines.length - b.order.lines.length);
  let left = room;
  for (const [index, entry] of bySize.entries()) {
    entry.list = listWithin(left / (bySize.length - index), entry.order.lines, labels, andMore);
    left -= jsonLength(entry.list);
  }
  return listed;
}

/** Where room is short, the options go first, and then the last items. */
function listWithin(
  room: number,
  lines: readonly OrderLine[],
  labels: Labels,
  andMore: (count: number) => string,
): ItemList {
  if (lines.length === 0) return { items: "" };
  const named = lines.slice(0, MAX_NAMED);
  const short = named.map((line) => goodsText({ ...line, name: labels.shortName(line) }));
  for (const names of [named.map(labels.goods), short]) {
    const whole = { items: names.join(", ") };
    if (names.length === lines.length && jsonLength(whole) <= room) return whole;
  }

  function cutAfter(count: number): ItemList {
    const leftOut = lines.length - count;
    return { items: [...short.slice(0, count), andMore(leftOut)].join(", "), items_left_out: leftOut };
  }
  return cutAfter(countThatFit(short, room - jsonLength(cutAfter(0))));
}
