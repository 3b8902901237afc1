import { call, say } from "guichet/testing";
import { expect, test } from "vitest";
import { runPeriodic } from "../support/desk.ts";
import { A_CENT_A_CALL, meteredModel } from "../support/metered-model.ts";
import { testDesk } from "../support/server.ts";
import { DAY, fakeClock } from "../support/shop.ts";

const MODEL = "compatible:mine";
const PROXIED = { server: { proxies: 1 } };
const PERSON = { text: "A person, please", choice: { kind: "person" } };

/** A model that always has a greeting ready, at a cent a call, and gives it once `held` has settled. */
function greeter(held) {
  const model = meteredModel(MODEL);
  const counted = { ...model, calls: 0 };
  for (const method of ["doGenerate", "doStream"])
    counted[method] = async (options) => {
      counted.calls++;
      await held;
      model.play(say("Hello."));
      return model[method](options);
    };
  return counted;
}

function budgetedDesk(usd, shares, model = greeter()) {
  const config = { prices: { [MODEL]: A_CENT_A_CALL }, budget: { day: { usd } }, shares: { model_spend: shares } };
  return testDesk({ model, clock: fakeClock(), config, ...PROXIED });
}

/** One message in a new conversation, from that client's address. */
async function write(server, client, customer, body = { text: "Hello" }) {
  const chat = await server.talk(customer);
  const { json: turn } = await chat.post("/messages", body, { "x-forwarded-for": `203.0.113.${client}` });
  return { chat, turn, by: turn.messages.at(-1).by };
}

async function speakers(server, clients, customer) {
  const all = [];
  for (const client of clients) all.push((await write(server, client, customer)).by);
  return all.join(" ");
}

async function alertsOf({ admin }) {
  const { items } = (await admin("GET", "/share-alerts")).json;
  return items.map(({ share, holder }) => `${share} ${holder.kind} ${holder.id}`).sort();
}

const ticketsOf = ({ store }) => store.database.sql.selectFrom("tickets").select("conversation_id").execute();

test("an address, all guests and a customer each spend only their share, on any server, until midnight", async () => {
  const first = await budgetedDesk(1, { address: 0.025, guests: 0.045, customer: 0.015 });
  expect(await speakers(first, [1])).toBe("model");
  await runPeriodic(first.desk);
  const second = await first.replica();
  expect(await speakers(second, [1, 1, 1, 2])).toBe("model model guide model");
  await runPeriodic(second.desk);
  expect(await speakers(first, [1, 3, 4])).toBe("guide model guide");
  expect(await speakers(first, [1, 5, 6], "C001")).toBe("model model guide");
  expect(await speakers(second, [1], "C002")).toBe("model");
  expect(await alertsOf(first)).toEqual([
    "model_spend address 203.0.113.1",
    "model_spend customer C001",
    "model_spend guests null",
  ]);
  expect((await first.admin("GET", "/spend?days=1")).json.usd).toBe(0.08);

  first.clock.advance(DAY);
  await runPeriodic(first.desk);
  const { sql } = first.store.database;
  expect(await sql.selectFrom("holder_spend").selectAll().execute()).toEqual([]);
  expect(await sql.selectFrom("spend").select("holder").execute()).toEqual([{ holder: null }]);
  expect([await speakers(first, [1]), await speakers(first, [1], "C001")]).toEqual(["model", "model"]);
});

test("calls that are under way count against a share, and give back what they did not use", async () => {
  let release: (value?: unknown) => void;
  const model = greeter(new Promise((resolve) => (release = resolve)));
  const server = await budgetedDesk(1, { address: 0.12 }, model);
  const answered = [];
  const burst = Array.from({ length: 10 }, async () => answered.push((await write(server, 1)).by));
  await expect.poll(() => answered.length + model.calls, { timeout: 30_000 }).toBe(10);
  expect([model.calls, answered]).toEqual([3, Array(7).fill("guide")]);
  const other = write(server, 2);
  await expect.poll(() => model.calls, { timeout: 30_000 }).toBe(4);
  release();
  await Promise.all([...burst, other]);
  expect(await speakers(server, [1, 1])).toBe("model model");
});

test("drafts count against their customer's share, and a message past the share of tickets gets none", async () => {
  const model = greeter();
  const shares = { model_spend: { customer: 0.005 }, tickets: { customer: 2 } };
  const config = { prices: { [MODEL]: A_CENT_A_CALL }, budget: { day: { usd: 1 } }, shares };
  const server = await testDesk({ model, config: { ...config, drafts: { channels: ["chat"] } } });
  const states = [];
  for (const customer of ["C001", "C001", "C001", "C002"]) {
    states.push((await write(server, 1, customer)).turn.state);
    await server.desk.outbox.drain();
  }
  expect([states, model.calls]).toEqual([["with_human", "with_human", "open", "with_human"], 2]);
});

test("an address and a customer each open only their share of tickets, even at once on two servers", async () => {
  const first = await testDesk({ config: { shares: { tickets: { address: 3, customer: 1 } } }, ...PROXIED });
  const servers = [first, await first.replica()];
  await Promise.all(Array.from({ length: 8 }, (_, n) => write(servers[n % 2], 1, undefined, PERSON)));
  expect(await ticketsOf(first)).toHaveLength(3);

  const ask = async (client, customer) => (await write(first, client, customer, PERSON)).turn.state;
  const { chat } = await write(first, 1, "C001", PERSON);
  expect([await ask(2), await ask(1, "C002"), await ask(3, "C001")]).toEqual(["with_human", "with_human", "open"]);
  await chat.post("/resume");
  expect((await chat.post("/messages", PERSON)).json.state).toBe("with_human");
  expect(await ticketsOf(first)).toHaveLength(6);
  expect(await alertsOf(first)).toEqual(["tickets address 203.0.113.1", "tickets customer C001"]);
});

test("past the share, code says that nobody was called, the words are kept, and an owed ticket still opens", async () => {
  const config = { shares: { tickets: { customer: 1 } }, limits: { model_calls: 1 } };
  const server = await testDesk({ config });
  const { tooManyHandOffs } = server.desk.shop.languages.get("en").phrases.runtime;
  await write(server, 1, "C001", PERSON);

  const chat = await server.talk("C001", { locale: "en" });
  const turns = [
    await chat.send("My parcel is broken", call("transfer_to_human", { reason: "Broken parcel" })),
    await chat.send("I want to speak to a person", say("Of course.")),
    await chat.send("Where are my orders?", call("list_orders")),
    (await chat.post("/messages", PERSON)).json,
  ];
  expect(turns.map(({ state, messages }) => [state, messages.at(-1).text])).toEqual(
    Array(4).fill(["open", tooManyHandOffs]),
  );
  expect((await server.admin("GET", `/conversations/${chat.id}`)).text).toContain("My parcel is broken");
  expect(await ticketsOf(server)).toHaveLength(1);

  const { askers, shop } = server.desk;
  const notify = () => shop.conversation(chat.id).notify("Your refund failed.", { handOff: "Failed refund" });
  await askers.during(chat.id, "203.0.113.1", notify);
  expect(await ticketsOf(server)).toContainEqual({ conversation_id: chat.id });
});
