import { URI } from "otpauth";
import { expect, test } from "vitest";
import { ALICE, rehearse, ticketsCsv } from "../../support/rehearsal.ts";
import { testDesk } from "../../support/server.ts";
import { demoShop, load } from "../../support/shop.ts";
import { hire, PASSWORD, staffMember } from "../../support/staff.ts";

test("each step is ticked by the fact that it names, and by no other", async () => {
  const { currency, products } = demoShop();
  const file = { currency, customers: [{ id: "C900", name: "Ann", email: "ann@example.com" }] };
  const server = await testDesk({ model: undefined, file, config: { refunds: { without_return: false } } });
  const sam = await staffMember(server, "Sam", "admin");
  const read = async () => (await sam("GET", "/first-run")).json;
  const ticked = async () => Object.entries((await read()).done).flatMap(([step, isDone]) => (isDone ? step : []));
  const chat = await server.talk();
  const { uri } = (await sam("POST", "/session/second-factor", { password: PASSWORD })).json;
  const name = { name: "Tea & Co" };
  const steps = {
    name: () => sam("PUT", "/settings", { version: 0, overrides: name }),
    products: () => load(server.store, { currency, products }),
    orders: () => load(server.store, demoShop()),
    policy: () => sam("PUT", "/first-run", { policy_reviewed: true }),
    help: () => sam("PUT", "/help/pages/a", { title: "Delivery", text: "Two days.", version: 0 }),
    widget: () => sam("PUT", "/settings", { version: 1, overrides: { ...name, origins: ["https://shop.example"] } }),
    rehearsal: () => rehearse(server, ticketsCsv([ALICE, "Hello"])),
    answer: () => chat.send("Hello"),
    second_factor: () => sam("POST", "/session/second-factor/confirm", { code: URI.parse(uri).generate() }),
    colleague: () => hire(server, "Lou"),
  };

  const done = [];
  expect(await ticked()).toEqual(done);
  for (const [step, take] of Object.entries(steps)) {
    await take();
    done.push(step);
    expect((await ticked()).sort()).toEqual(done.sort());
  }

  await sam("PUT", "/first-run", { policy_reviewed: false, dismissed: true });
  expect(await read()).toMatchObject({ dismissed: true, done: { policy: false } });
  await sam("PUT", "/settings", { version: 2, overrides: { "orders.max_quantity": 5 } });
  expect((await read()).done.policy).toBe(true);
  expect((await (await staffMember(server, "Kim"))("GET", "/first-run")).status).toBe(403);
});
