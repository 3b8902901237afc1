// The compiler holds most handlers to their schemas, but not a message's `extra` nor the events of a stream.
import { expect, test } from "vitest";
import { z } from "zod";
import { ADMIN_TOKEN, testDesk } from "../support/server.ts";

/** Reads a route's documented events, with every object closed so that a field that is not described fails too. */
async function documentedEvents({ http }, path) {
  const { text } = await http("GET", "/openapi.json");
  const close = (_key, it) => (it?.properties ? { ...it, additionalProperties: false } : it);
  const { paths, components } = JSON.parse(text.replaceAll("#/components/schemas/", "#/$defs/"), close);
  const { schema } = paths[path].post.responses[200].content["text/event-stream"];
  return z.array(z.fromJSONSchema({ ...schema, $defs: components.schemas }));
}

function eventsIn({ text }) {
  return [...text.matchAll(/^event: (\w+)\ndata: (.*)$/gm)].map(([, event, data]) => ({
    event,
    data: JSON.parse(data),
  }));
}

test("guided turns, with their buttons and rows, are as /openapi.json describes them", async () => {
  const server = await testDesk({ model: undefined });
  const guest = await server.talk();
  const events = [];
  for (const kind of ["menu", "products", "track"]) {
    const response = await guest.post("/messages", { text: kind, choice: { kind } }, { accept: "text/event-stream" });
    events.push(...eventsIn(response));
  }
  const extras = events.flatMap(({ data }) => data.messages ?? []).flatMap(({ extra }) => Object.keys(extra ?? {}));
  expect(extras).toEqual(expect.arrayContaining(["buttons", "rows", "after_sign_in"]));
  (await documentedEvents(server, "/v1/conversations/{id}/messages")).parse(events);
});

test("an import's events are as /openapi.json describes them", async () => {
  const server = await testDesk();
  const upload = (body) =>
    server.http("POST", "/v1/admin/imports?name=products.csv", {
      token: ADMIN_TOKEN,
      headers: { "content-type": "application/octet-stream" },
      body,
    });
  const events = [...eventsIn(await upload("sku,name,price\nMUG,Mug,9.50\n")), ...eventsIn(await upload("a,b\n1,2\n"))];
  expect(events.map(({ event }) => event)).toEqual(expect.arrayContaining(["progress", "report", "problem"]));
  (await documentedEvents(server, "/v1/admin/imports")).parse(events);
});
