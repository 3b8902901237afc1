import { expect, test } from "vitest";
import { ADMIN_TOKEN, customerJwt, testDesk } from "../support/server.ts";

const nested = (levels) => `${"[".repeat(levels)}${"]".repeat(levels)}`;
const DEEP = `{"a":${nested(20_000)}}`;
const REFUSED = { status: 400, text: expect.stringContaining("64 levels") };

test("every route that reads JSON refuses a body that is nested too deeply", async () => {
  const server = await testDesk({
    config: { withdrawal: { days: 14 } },
    modules: [{ name: "sms", channel: { name: "sms", webhook: () => new Response() } }],
  });
  const chat = await server.talk("C001");
  const { paths } = (await server.http("GET", "/openapi.json")).json;
  const described = Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods)
      .filter(([, { requestBody }]) => requestBody?.content["application/json"])
      .map(([method]) => [method.toUpperCase(), path]),
  );
  expect(described.length).toBeGreaterThan(30);
  const others = ["/v1/webhooks/stripe", "/v1/channels/sms", "/v1/admin/approvals/1/reject", "/mcp"];

  for (const [method, pattern] of [...described, ...others.map((path) => ["POST", path])]) {
    const path = pattern.replace("conversations/{id}", `conversations/${chat.id}`).replace(/{\w+}/g, "1");
    const ownToken = path === "/mcp" ? await customerJwt({ sub: "C001" }) : chat.token;
    const token = path.startsWith("/v1/admin") ? ADMIN_TOKEN : ownToken;
    // Staff are allowed only so many requests a second.
    const send = () => server.http(method, path, { token, body: DEEP });
    await expect.poll(send, { message: `${method} ${pattern}`, timeout: 5_000 }).toMatchObject(REFUSED);
  }
  const file = { token: ADMIN_TOKEN, body: DEEP, headers: { "content-type": "application/octet-stream" } };
  const upload = () => server.http("POST", "/v1/admin/imports?name=shop.json", file);
  await expect.poll(upload).toMatchObject({ text: expect.stringMatching(/"status":400.*64 levels/) });
  expect(server.errors).toEqual([]);
});

test("64 levels pass, and brackets in a string do not count", async () => {
  const server = await testDesk({ model: undefined });
  const chat = await server.talk("C001");
  expect(await chat.post("/messages", { text: `\\"${"[{".repeat(100)}` })).toMatchObject({ status: 200 });
  expect(await server.admin("PUT", "/products", nested(64))).not.toMatchObject(REFUSED);
  expect(await server.admin("PUT", "/products", nested(65))).toMatchObject(REFUSED);
});
