import { expect, test } from "vitest";
import { credentialsOf } from "../../../src/modules/staff/accounts.ts";
import { testDesk } from "../../support/server.ts";
import { DAY, MINUTE } from "../../support/shop.ts";
import { hire, PASSWORD, refundAsked, staffMember, tryPassword } from "../../support/staff.ts";

/** Every documented admin route but the sign-in, with made-up ids. */
async function adminRoutes({ http }) {
  const { paths } = (await http("GET", "/openapi.json")).json;
  return Object.entries(paths)
    .filter(([path]) => path.startsWith("/v1/admin/"))
    .flatMap(([path, methods]) =>
      Object.entries(methods).map(([method, { tags }]) => {
        return { method: method.toUpperCase(), path: path.slice("/v1/admin".length).replace("{id}", "x"), tags };
      }),
    )
    .filter(({ method, path }) => `${method} ${path}` !== "POST /session");
}

test("no admin route answers a stranger or a customer", async () => {
  const server = await testDesk({ server: { proxies: 1 } });
  const { token } = await server.talk("C001");
  const routes = await adminRoutes(server);
  expect(routes.length).toBeGreaterThan(30);
  for (const [index, { method, path }] of routes.entries()) {
    // Each comes from an address of its own, or the limit on failures would answer instead.
    const headers = { "x-forwarded-for": `2001:db8:${index}::1` };
    for (const asker of [{ headers }, { headers, token }, { headers: { ...headers, cookie: "guichet_staff=x" } }])
      expect((await server.http(method, `/v1/admin${path}`, asker)).status, `${method} ${path}`).toBe(401);
  }
});

test("an agent is refused every admins' route, and changes nothing by trying", async () => {
  const server = await testDesk();
  const sam = await staffMember(server, "Sam");
  const reserved = (await adminRoutes(server)).filter(({ tags }) => tags.includes("Admins"));
  expect(reserved.map(({ path }) => path)).toEqual(
    expect.arrayContaining(["/accounts", "/export", "/imports", "/model", "/customers/x", "/failed-jobs", "/spend"]),
  );
  for (const { method, path } of reserved) {
    // There are more of them than one account may call in a second.
    await server.store.database.write([], (tx) => tx.deleteFrom("rates").execute());
    expect((await sam(method, path)).status, `${method} ${path}`).toBe(403);
  }
  await sam("DELETE", "/customers/C001");
  await sam("PUT", "/model", { paused: true });
  expect((await server.books()).customers).toHaveLength(2);
  expect((await sam("GET", "/overview")).json.paused).toBeNull();
});

test("a session's cookie alone changes nothing, nor with a colleague's CSRF token", async () => {
  const server = await testDesk({ model: undefined });
  const [sam, kim] = [await staffMember(server, "Sam"), await staffMember(server, "Kim")];
  const { id } = await refundAsked(server, "0102");
  for (const token of [{}, { "x-csrf-token": kim.csrfToken }]) {
    const headers = { cookie: sam.cookie, ...token };
    expect((await server.http("POST", `/v1/admin/approvals/${id}/approve`, { headers })).status).toBe(403);
  }
  expect((await server.books()).order("0102").refunded).toBe("0.00");
  await sam("POST", `/approvals/${id}/approve`);
  expect((await server.books()).order("0102").refunded).toBe("216.00");
});

test("the cookie is out of scripts' and other sites' reach, and the password is stored hashed", async () => {
  const server = await testDesk();
  const { email } = await hire(server, "Sam");
  const { headers } = await tryPassword(server, " SAM@shop.example", PASSWORD, { "x-forwarded-proto": "https" });
  expect(headers.get("set-cookie").split("; ")).toEqual(
    expect.arrayContaining(["HttpOnly", "Secure", "SameSite=Strict", "Path=/v1/admin"]),
  );
  expect((await tryPassword(server, email, PASSWORD, { "sec-fetch-site": "cross-site" })).status).toBe(403);
  expect(JSON.stringify(await credentialsOf(server.store.database, email))).not.toContain(PASSWORD);
});

test("ten wrong passwords, on any server, lock their address out for a quarter of an hour", async () => {
  const server = await testDesk();
  const { email } = await hire(server, "Sam");
  const servers = [server, await server.replica()];
  const guesses = await Promise.all(
    Array.from({ length: 14 }, (_, n) => tryPassword(servers[n % 2], email, `no ${n}`)),
  );
  expect(guesses.map(({ status }) => status).sort()).toEqual([...Array(10).fill(401), ...Array(4).fill(429)]);
  expect((await tryPassword(server, email, PASSWORD)).status).toBe(429);
  const stranger = await tryPassword(server, "nobody@shop.example", "no");
  expect(stranger.json).toEqual(guesses.find(({ status }) => status === 401).json);
  server.clock.advance(15 * MINUTE);
  expect((await tryPassword(server, email, PASSWORD)).status).toBe(200);
});

test("a session ends on signing out, a new password, removal, or after a week", async () => {
  const server = await testDesk();
  const endings = {
    Out: (me) => me("DELETE", "/session"),
    Changed: (me) => me("PUT", "/session/password", { current: PASSWORD, password: "another long password" }),
    Reset: (me) => server.admin("POST", `/accounts/${me.account.id}/password`),
    Removed: (me) => server.admin("DELETE", `/accounts/${me.account.id}`),
    Old: () => server.clock.advance(7 * DAY),
  };
  for (const [name, end] of Object.entries(endings)) {
    const me = await staffMember(server, name);
    expect((await me("GET", "/session")).json).toMatchObject({ name });
    await end(me);
    expect((await me("GET", "/session")).status, name).toBe(401);
  }
});

test("an admin adds a colleague once, and the last admin cannot go", async () => {
  const server = await testDesk();
  const ada = await staffMember(server, "Ada", "admin");
  const kim = { email: "kim@shop.example", name: "Kim", role: "admin" };
  expect((await ada("DELETE", `/accounts/${ada.account.id}`)).status).toBe(409);
  const { id, password } = (await ada("POST", "/accounts", kim)).json;
  expect((await tryPassword(server, kim.email, password)).json).toMatchObject(kim);
  expect((await ada("POST", "/accounts", { ...kim, name: "Other" })).status).toBe(409);
  expect((await ada("POST", "/accounts", { ...kim, email: "no address" })).status).toBe(400);
  expect((await ada("PUT", "/session/password", { current: "wrong", password: PASSWORD })).status).toBe(403);

  await Promise.all([id, ada.account.id].map((it) => server.admin("DELETE", `/accounts/${it}`)));
  expect((await server.admin("GET", "/accounts")).json.items).toHaveLength(1);
});
