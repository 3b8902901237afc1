import { Hono } from "hono";
import { expect, test } from "vitest";
import { clientAddress } from "../../src/server/limits.ts";

async function countedAs(forwarded: string, { proxies = 1, peer = "::ffff:10.0.0.1" } = {}): Promise<string> {
  const app = new Hono().get("/", (c) => c.text(clientAddress(c, proxies)));
  const bindings = { incoming: { socket: { remoteAddress: peer } } };
  return (await app.request("/", { headers: { "x-forwarded-for": forwarded } }, bindings)).text();
}

test.each([
  ["203.0.113.7", "203.0.113.7"],
  ["203.0.113.7:51234", "203.0.113.7"],
  ["::ffff:203.0.113.7", "203.0.113.7"],
  ["[::FFFF:cb00:7107]:443", "203.0.113.7"],
  ["2001:db8:0:1::1", "2001:db8:0:1::/64"],
  ["2001:0DB8:0000:0001:ffff:ffff:ffff:ffff", "2001:db8:0:1::/64"],
  ["[2001:db8:0:1:a:b:1.2.3.4]", "2001:db8:0:1::/64"],
  ["[2001:db8:0:1::9%eth0.2]:8443", "2001:db8:0:1::/64"],
  ["2001:db8:0:2::1", "2001:db8:0:2::/64"],
  ["198.51.100.1, 203.0.113.7", "203.0.113.7"],
  ["unknown", "10.0.0.1"],
  ["", "10.0.0.1"],
])("a client forwarded as %j is counted as %s", async (forwarded, address) => {
  expect(await countedAs(forwarded)).toBe(address);
});

test("with no proxy, only the connection's address counts", async () => {
  expect(await countedAs("203.0.113.7", { proxies: 0, peer: "fe80::1%eth0" })).toBe("fe80::/64");
});
