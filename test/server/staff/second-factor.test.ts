import { TOTP, URI } from "otpauth";
import { expect, test } from "vitest";
import { unreadableFactors } from "../../../src/modules/staff/stored-factors.ts";
import { SECRET, testDesk } from "../../support/server.ts";
import { MINUTE } from "../../support/shop.ts";
import { PASSWORD, staffMember, tryPassword } from "../../support/staff.ts";

const PATH = "/session/second-factor";
const password = { password: PASSWORD };

const signIn = ({ http }, { account }, code, headers = {}) =>
  http("POST", "/v1/admin/session", { body: { email: account.email, ...password, code }, headers });

/** `nextCode` waits for the app to show another. */
async function enrol({ clock }, member) {
  const { key, uri } = (await member("POST", PATH, password)).json;
  const app = URI.parse(uri);
  function nextCode() {
    clock.advance(MINUTE / 2);
    return app.generate({ timestamp: clock.now() });
  }
  const { recovery_codes: codes } = (await member("POST", `${PATH}/confirm`, { code: nextCode() })).json;
  return { key, nextCode, codes };
}

const stored = async ({ store: { database } }) =>
  JSON.stringify([
    await database.sql.selectFrom("staff_second_factors").selectAll().execute(),
    await database.sql.selectFrom("staff_recovery_codes").selectAll().execute(),
  ]);

test("a second factor is on after a first code, each code works once on any server, and off needs the password", async () => {
  const server = await testDesk();
  const sam = await staffMember(server, "Sam", "admin");
  expect((await sam("POST", PATH, { password: "wrong" })).status).toBe(403);
  await sam("POST", PATH, password);
  expect((await sam("POST", `${PATH}/confirm`, { code: "１２３４５６" })).json.code).toBe("wrong_code");
  const elsewhere = { cookie: (await signIn(server, sam)).headers.get("set-cookie").split(";")[0] };

  const { key, nextCode, codes } = await enrol(server, sam);
  expect((await server.http("GET", "/v1/admin/session", { headers: elsewhere })).status).toBe(401);
  expect((await sam("GET", "/accounts")).json.items).toMatchObject([{ has_second_factor: true }]);
  expect(await stored(server)).not.toMatch(new RegExp([key, codes[0], codes[0].replaceAll("-", "")].join("|"), "i"));
  const asked = await signIn(server, sam);
  expect([asked.status, asked.json.code, asked.headers.get("set-cookie")]).toEqual([401, "code_needed", null]);

  const servers = [server, await server.replica()];
  for (const code of [nextCode().replace(/^.../, "$& "), codes[0].toLowerCase()]) {
    const answers = await Promise.all(servers.map((it) => signIn(it, sam, code)));
    expect(answers.map(({ status }) => status).sort()).toEqual([200, 400]);
  }
  expect((await sam("GET", PATH)).json).toEqual({ status: "on", recovery_codes_left: 9 });
  await sam("POST", `${PATH}/recovery-codes`, password);
  expect((await signIn(server, sam, codes[1])).status).toBe(400);

  expect((await sam("POST", PATH, password)).status).toBe(409);
  expect((await sam("DELETE", `/accounts/${sam.account.id}/second-factor`)).status).toBe(403);
  expect((await sam("POST", `${PATH}/switch-off`, { password: "wrong" })).status).toBe(403);
  await sam("POST", `${PATH}/switch-off`, password);
  expect([(await signIn(server, sam)).status, await stored(server)]).toEqual([200, "[[],[]]"]);
});

test("wrong codes lock an account as wrong passwords do, and an admin can clear the factor", async () => {
  const server = await testDesk();
  const sam = await staffMember(server, "Sam");
  const { nextCode } = await enrol(server, sam);
  const guess = new TOTP().generate();
  // These count without the cost of checking a password.
  for (let n = 0; n < 8; n++) await sam("POST", `${PATH}/confirm`, { code: guess });
  for (const code of [guess, "not-a-recovery-code"]) expect((await signIn(server, sam, code)).status).toBe(400);
  expect((await signIn(server, sam, nextCode())).status).toBe(429);

  server.clock.advance(15 * MINUTE);
  await server.admin("DELETE", `/accounts/${sam.account.id}/second-factor`);
  expect([(await sam("GET", "/session")).status, (await signIn(server, sam)).status]).toEqual([401, 200]);
});

test("whoever has the password gets ten guesses at a code from all addresses, and the owner's browser still gets in", async () => {
  const server = await testDesk({ server: { proxies: 1 } });
  const sam = await staffMember(server, "Sam");
  const [cookie] = (await signIn(server, sam)).headers.getSetCookie()[1].split(";");
  const { nextCode } = await enrol(server, sam);
  const guesses = await Promise.all(
    Array.from({ length: 12 }, (_, n) => signIn(server, sam, "wrong", { "x-forwarded-for": `203.0.113.${n}` })),
  );
  expect(guesses.map(({ status }) => status).sort()).toEqual([...Array(10).fill(400), 429, 429]);
  const code = nextCode();
  expect((await signIn(server, sam, code)).status).toBe(429);
  expect((await signIn(server, sam, code, { cookie })).status).toBe(200);
});

test("a key is sealed once there is a secret, and with another secret only recovery codes let in", async () => {
  const bare = await testDesk({ secret: undefined });
  const sam = await staffMember(bare, "Sam");
  const { key, nextCode, codes } = await enrol(bare, sam);
  expect((await signIn(await bare.replica({ secret: SECRET }), sam, nextCode())).status).toBe(200);
  expect(await stored(bare)).not.toContain(key);

  const secret = `another-${SECRET}`;
  const changed = await bare.replica({ secret });
  expect((await signIn(changed, sam, nextCode())).json.code).toBe("key_unreadable");
  expect((await signIn(changed, sam, codes[0])).status).toBe(200);
  expect((await sam("GET", PATH)).json.status).toBe("unreadable");
  expect(await unreadableFactors(bare.store.database.sql, secret)).toEqual([sam.account.email]);
});

test("an account is edited, its role applies at once, and one admin always remains", async () => {
  const server = await testDesk();
  const [ada, sam] = [await staffMember(server, "Ada", "admin"), await staffMember(server, "Sam")];
  const edit = (member, changes) => server.admin("PUT", `/accounts/${member.account.id}`, changes);
  for (const taken of [{ name: "adà" }, { name: "API" }, { email: "ADA@shop.example" }])
    expect((await edit(sam, taken)).status).toBe(409);
  for (const bad of [{ name: " " }, { email: "nowhere" }, { role: "owner" }, { password: PASSWORD }])
    expect((await edit(sam, bad)).status).toBe(400);
  expect((await edit(ada, { role: "agent" })).status).toBe(409);
  expect((await sam("PUT", "/session/name", { name: "Samuel", role: "admin" })).json).toMatchObject({
    name: "Samuel",
    role: "agent",
  });

  await edit(sam, { role: "admin", email: " Samuel@shop.example" });
  expect((await sam("GET", "/accounts")).status).toBe(200);
  expect((await tryPassword(server, "samuel@shop.example", PASSWORD)).json.name).toBe("Samuel");
  await Promise.all([ada, sam].map((member) => edit(member, { role: "agent" })));
  const answers = await Promise.all([ada, sam].map((member) => member("GET", "/accounts")));
  expect(answers.map(({ status }) => status).sort()).toEqual([200, 403]);
});
