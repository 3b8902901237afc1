// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are guichet.yaml's placeholders
import { call, say } from "guichet/testing";
import { describe, expect, test } from "vitest";
import { loopback } from "../support/loopback.ts";
import { demoShop } from "../support/shop.ts";
import { startedDesk } from "./support.ts";

const READ = {
  kind: "read",
  description: "Give a box.",
  url: "${env.API}/customers/${customer.id}/boxes/${args.box}?q=${args.box}",
  arguments: { box: {} },
  headers: { Authorization: "Bearer ${env.TOKEN}" },
};
const ACTION = {
  kind: "action",
  description: "Skip boxes.",
  url: "${env.API}/skips",
  arguments: { count: { type: "integer", min: 1, max: 3 }, why: {} },
  body: { who: "${customer.email}", count: "${args.count}", note: "Because ${args.why}" },
  recap: { en: "Skip ${args.count}: ${args.why}", fr: "Sauter ${args.count} : ${args.why}" },
  receipt: "Skipped ${args.count}.",
};
const TOKEN = "a-secret-token";

const json = (status, value, headers) => (response) =>
  response.writeHead(status, { "content-type": "application/json", ...headers }).end(JSON.stringify(value));

async function serviceDesk(tool, answer = json(200, { fine: true }), options = {}) {
  const requests = [];
  const service = await loopback((request, response) => {
    requests.push(request);
    answer(response, requests.length);
  });
  const desk = await startedDesk({
    config: { http_tools: { box: tool } },
    env: { API: service.origin, TOKEN },
    ...options,
  });

  async function read(args, customer = "C001") {
    const chat = await desk.talk(customer);
    await chat.send("Please", call("box", args), say("There."));
    return desk.outcomeIn(chat);
  }
  async function act(args = { count: 2, why: "away" }, customer = "C001") {
    const chat = await desk.talk(customer);
    return chat.confirm(await chat.send("Please", call("box", args)));
  }
  return { ...desk, service, requests, read, act };
}

describe("a read", () => {
  test("is about the signed-in customer, with its arguments encoded and its secret in a header alone", async () => {
    const { read, requests, model } = await serviceDesk(READ);
    expect(await read({ box: "../../C002/boxes/1?x=#${env.TOKEN}" })).toMatchObject({ output: { fine: true } });
    const encoded = "..%2F..%2FC002%2Fboxes%2F1%3Fx%3D%23%24%7Benv.TOKEN%7D";
    expect(requests).toMatchObject([
      { url: `/customers/C001/boxes/${encoded}?q=${encoded}`, headers: { authorization: `Bearer ${TOKEN}` } },
    ]);
    expect(JSON.stringify(model.requests)).not.toContain(TOKEN);
  });

  test("calls nothing for a guest, for another customer's id, or for a step up the path", async () => {
    const { read, requests } = await serviceDesk(READ);
    const outcomes = [
      await read({ box: "1" }, null),
      await read({ box: "1", "customer.id": "C002" }),
      await read({ box: ".." }),
    ];
    expect(outcomes.map(({ code }) => code)).toEqual(["sign_in_required", "invalid_arguments", "not_found"]);
    expect(requests).toEqual([]);
  });

  test.each([
    ["a redirect", json(302, {}, { location: "/elsewhere" })],
    ["a failure", json(500, { echo: TOKEN })],
    ["too much", json(200, "x".repeat(300_000))],
    ["silence", () => {}],
  ])("fails on %s, and shows the model none of it", async (_name, answer) => {
    const { read, requests } = await serviceDesk({ ...READ, timeout_seconds: 1 }, answer);
    const outcome = await read({ box: "1" });
    expect(outcome.status).toBe("error");
    expect([JSON.stringify(outcome).includes(TOKEN), requests.some(({ url }) => url === "/elsewhere")]).toEqual([
      false,
      false,
    ]);
  });
});

describe("an action", () => {
  test("is sent once, after consent, with its values as JSON", async () => {
    const { talk, requests } = await serviceDesk(ACTION);
    const chat = await talk("C001", { locale: "fr" });
    const why = '", "count": 99';
    const recap = await chat.send("Merci de sauter deux colis", call("box", { count: 2, why }));
    expect([recap.proposal.summary, requests]).toEqual([`Sauter 2 : ${why}`, []]);
    await Promise.all([chat.confirm(recap), chat.confirm(recap)]);
    expect(requests.map(({ body, headers }) => [JSON.parse(body), headers["idempotency-key"]])).toEqual([
      [{ who: "alice@example.com", count: 2, note: `Because ${why}` }, recap.proposal.id],
    ]);
  });

  test("that staff must approve is not sent before they do", async () => {
    const { act, admin, requests } = await serviceDesk({ ...ACTION, approval: "Staff see every skip" });
    expect([(await act()).state, requests]).toEqual(["awaiting_approval", []]);
    await admin("POST", `/approvals/${(await admin("GET", "/approvals")).json.items[0].id}/approve`);
    expect(requests).toHaveLength(1);
  });

  test.each([
    [500, {}],
    [409, {}],
    [307, { location: "/elsewhere" }],
  ])("that is answered %i goes to a person, and cannot be sent again meanwhile", async (status, headers) => {
    const { act, shop, requests } = await serviceDesk(ACTION, json(status, {}, headers));
    expect(await act()).toMatchObject({ state: "with_human", receipts: [{ tool: "transfer_to_human" }] });
    expect((await act()).receipts).toEqual([]);
    expect([requests.length, await shop.intents()]).toMatchObject([1, [{ status: "unknown" }]]);
  });

  test("that the service turns down, or that never reaches it, is refused and leaves no doubt", async () => {
    const { act, shop, service } = await serviceDesk(ACTION, json(422, {}, { connection: "close" }));
    expect(await act()).toMatchObject({ state: "open", receipts: [] });
    service.close().closeAllConnections();
    expect(await act()).toMatchObject({ state: "open", receipts: [] });
    expect(await shop.intents()).toEqual([]);
  });

  test("whose service honours the key is tried again under the same one", async () => {
    const answer = (response, count) => json(count === 1 ? 503 : 200, {})(response);
    const { act, requests } = await serviceDesk({ ...ACTION, idempotent: true }, answer);
    const [{ id }] = (await act()).receipts;
    expect(requests.map(({ headers }) => headers["idempotency-key"])).toEqual([id, id]);
  });

  test("about an order is refused unless that is the customer's own", async () => {
    const tool = { ...ACTION, arguments: { ...ACTION.arguments, why: { type: "order" } } };
    const { read, act, requests } = await serviceDesk(tool);
    expect((await read({ count: 1, why: "0100" }, "C002")).code).toBe("order_not_found");
    await act({ count: 1, why: "#0100" });
    expect(requests.map(({ body }) => JSON.parse(body).note)).toEqual(["Because 0100"]);
  });

  test("that goes by e-mail address is refused to a customer who has none", async () => {
    const file = demoShop();
    file.customers[0].email = null;
    const { read, requests } = await serviceDesk(ACTION, undefined, { file });
    expect([(await read({ count: 1, why: "away" })).code, requests]).toEqual(["no_email", []]);
  });
});

test.each([
  [{ ...READ, url: "${env.API}/boxes/${args.box}" }, "customer.id"],
  [{ ...READ, guests: true }, "guests"],
  [{ ...READ, url: "http://${args.box}.example/${customer.id}" }, "fixed host"],
  [{ ...READ, url: "http://shop.example${args.box}/${customer.id}" }, "fixed host"],
  [{ ...READ, url: "${env.API}/${customer.name}" }, "customer.name"],
  [{ ...READ, url: "${env.MISSING}/${customer.id}/${args.box}" }, "MISSING"],
  [{ ...READ, headers: { "x-box": "${args.box}" } }, "header"],
  [{ ...READ, headers: { "bad name": "${env.TOKEN}" } }, "header"],
  [{ ...ACTION, recap: "Skip ${args.count}" }, "args.why"],
  [{ ...ACTION, receipt: "Done with ${env.TOKEN}" }, "env.TOKEN"],
  [{ ...READ, url: "${env.API}/${customer.id}" }, "args.box"],
  [{ ...ACTION, kind: "write", headers: { "x-key": TOKEN } }, "kind"],
])("a description that is unsafe or wrong stops the start: %#", async (tool, cause) => {
  const { message } = await serviceDesk(tool).catch((error) => error);
  expect(message).toContain("http_tools.box");
  expect(message).toContain(cause);
  expect(message).not.toContain(TOKEN);
});

test("a value cannot join with a variable to climb out of its place in the path", async () => {
  const requests = [];
  const { origin } = await loopback((request, response) => response.end(String(requests.push(request.url))));
  const box = { ...READ, url: "${env.API}${args.box}/${customer.id}" };
  const desk = await startedDesk({ config: { http_tools: { box } }, env: { API: `${origin}/boxes/`, TOKEN } });
  const chat = await desk.talk("C001");
  for (const value of ["..", ".", "b1"]) await chat.send("Please", call("box", { box: value }), say("There."));
  expect(requests).toEqual(["/boxes/b1/C001"]);
});
