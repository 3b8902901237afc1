import { presentCustomer } from "../shop/ledger.ts";
import { DEFAULT_CURRENCY } from "../shop/money.ts";
import type { Mirror } from "./mirror.ts";
import { writeEntry } from "./shop-file/ledger.ts";
import { writeCustomer, writePresentOrder, writeProduct, writeTicket } from "./shop-file/write.ts";

/** The shop file's text, piece by piece: the shop as it is at the first piece, with one record on each line. */
export async function* exportShop({ mirror }: { mirror: Mirror }): AsyncIterable<string> {
  const shop = await mirror.snapshot();
  try {
    const currency = shop.currency?.code ?? DEFAULT_CURRENCY;
    yield `{\n  "currency": ${JSON.stringify(currency)}`;
    if (!shop.currency || shop.currency.basis === "assumed") yield `,\n  "currency_assumed": true`;
    yield* list("customers", shop.customers(), ({ record, entries }) =>
      writeCustomer(presentCustomer(record, entries), currency),
    );
    yield* list("products", shop.products(), ({ record, stockChange }) => writeProduct(record, stockChange, currency));
    yield* list("orders", shop.orders(), ({ record, entries }) => writePresentOrder(record, entries, currency));
    yield* list("tickets", shop.tickets(), writeTicket);
    yield* list("ledger", shop.ledger(), (entry) => writeEntry(entry, currency));
    yield "\n}\n";
  } finally {
    await shop.close();
  }
}

async function* list<T>(name: string, pages: AsyncIterable<T[]>, write: (item: T) => object): AsyncIterable<string> {
  yield `,\n  "${name}": [`;
  let written = 0;
  for await (const page of pages) {
    yield page.map((item) => `${written++ > 0 ? "," : ""}\n    ${JSON.stringify(write(item))}`).join("");
  }
  yield written > 0 ? "\n  ]" : "]";
}
