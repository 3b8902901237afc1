// A made-up export of orders, as Shopify writes it.

/** Shopify writes 79 columns, most of them empty on most rows. */
const COLUMNS = 79;

/** One to three lines an order, and a customer for every four orders. */
export function* shopifyExport(orders) {
  const titles = Object.keys({ ...orderCells(0, 1, orders), ...lineCells(0, 0) });
  const spare = Array.from({ length: COLUMNS - titles.length }, (_, index) => `Other ${index}`);
  const row = (cells) => `${[...titles, ...spare].map((title) => cells[title] ?? "").join(",")}\n`;
  yield `${[...titles, ...spare].join(",")}\n`;
  for (let order = 0; order < orders; order++) {
    const lines = 1 + (order % 3);
    yield row({ ...orderCells(order, lines, orders), ...lineCells(order, 0) });
    for (let line = 1; line < lines; line++) yield row(lineCells(order, line));
  }
}

function orderCells(order, lines, orders) {
  const customer = (order * 7919) % Math.ceil(orders / 4);
  return {
    Email: `customer${customer}@example.com`,
    "Financial Status": "paid",
    "Fulfillment Status": "fulfilled",
    Currency: "EUR",
    Subtotal: (lines * 18.5).toFixed(2),
    Shipping: "4.90",
    Taxes: "0.00",
    Total: (lines * 18.5 + 4.9).toFixed(2),
    "Billing Name": `Zoé Martin ${customer}`,
    "Shipping Address1": `${customer % 200} rue de la République`,
    "Shipping City": "Lyon",
    "Shipping Zip": "69002",
    "Shipping Country": "FR",
    "Payment Reference": `pay_${order.toString(36).padStart(20, "0")}`,
    "Refunded Amount": "0.00",
    "Outstanding Balance": "0.00",
  };
}

function lineCells(order, line) {
  return {
    Name: `#${1001 + order}`,
    "Created at": `${new Date(Date.UTC(2024, 0, 1) + order * 60_000).toISOString().slice(0, 19).replace("T", " ")} +0100`,
    "Lineitem quantity": 1,
    "Lineitem name": `"Café n° ${(order + line) % 500}, 1 kg"`,
    "Lineitem price": "18.50",
    "Lineitem sku": `CAFE-${(order + line) % 500}`,
    "Lineitem taxable": "true",
    "Lineitem discount": "0.00",
  };
}
