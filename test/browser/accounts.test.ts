import { request as forward } from "node:http";
import { call } from "guichet/testing";
import { TOTP } from "otpauth";
import { expect, test } from "vitest";
import { PHONE } from "../support/browser.ts";
import { openConsole, PATIENCE } from "../support/console.ts";
import { loopback } from "../support/loopback.ts";
import { linkIn, mailDesk } from "../support/mail.ts";
import { hire, PASSWORD } from "../support/staff.ts";

const NEW_PASSWORD = "another password for tests";

/** A desk whose GUICHET_URL has a path, behind a proxy that takes it off. `strays` are the requests outside that path. */
async function deskUnderPath(options = {}) {
  const strays = [];
  const proxy = await loopback(({ url, method, headers, body }, response) => {
    if (!url.startsWith("/help/")) {
      if (url !== "/favicon.ico") strays.push(url);
      return response.writeHead(404).end();
    }
    const upstream = forward(server.origin + url.slice("/help".length), { method, headers }, (answer) =>
      answer.pipe(response.writeHead(answer.statusCode, answer.headers)),
    );
    upstream.on("error", () => response.destroy()).end(body);
    response.on("close", () => upstream.destroy());
  });
  const origin = `${proxy.origin}/help`;
  const server = await mailDesk({ url: () => origin, ...options });
  return { ...server, origin, strays };
}

test("on a phone, a second factor is set up and then asked for, and links work under a path", async () => {
  const server = await deskUnderPath({ config: { withdrawal: { days: 14 } } });
  const { page, press, signIn, audit, faults } = await openConsole(server, { role: "agent", viewport: PHONE });
  await signIn();
  await page.goto(`${server.origin}/console/#/settings/account`);
  await press("Set up a second factor");
  await page.getByLabel("Current password").fill(PASSWORD);
  await press("Continue");
  await audit("key", ".qr-code");
  const app = new TOTP({ secret: await page.locator(".secret").innerText() });
  await page.locator("[name=code]").fill(app.generate());
  await press("Switch on");
  const [recoveryCode] = (await page.locator(".recovery-codes").innerText()).split("\n");
  await press("I have saved them");

  await press("Sign out");
  await page.locator("[name=email]").fill("sam@shop.example");
  await page.locator("[name=password]").fill(PASSWORD);
  await press("Sign in");
  await page.locator("[name=code]").fill(recoveryCode);
  await signIn();

  const [mail] = await server.write({ text: "Refund 0100" }, call("process_refund", { order_id: "0100", amount: 9 }));
  await page.goto(linkIn(mail, "confirm"));
  await page.getByRole("button").first().click();
  await expect.poll(async () => (await server.books()).order("0100").refunded, PATIENCE).toBe("9.00");
  await page.goto(`${server.origin}/withdraw`);
  await page.getByRole("textbox").first().waitFor();
  expect([...faults, ...server.strays]).toEqual([]);
});

test("a second tab follows a new password and a new role, and never writes as another account", async () => {
  const server = await mailDesk();
  const { page, press, signIn, faults } = await openConsole(server, { role: "agent" });
  // Without live updates, the tab first learns of a change when its write is refused.
  await page.route("**/events", () => {});
  await signIn();
  await page.goto(`${server.origin}/console#/settings/account`);
  const names = async () => (await server.admin("GET", "/accounts")).json.items.map(({ name }) => name);
  const writes = [];
  page.on("response", (response) => response.url().endsWith("/name") && writes.push(response.status()));
  // It shares the page's cookies, as another tab does.
  const otherTab = page.context().request;
  const session = `${server.origin}/v1/admin/session`;

  await press("Change name");
  await page.locator("dialog [name=name]").fill("Samuel");
  const { id, csrf_token: token } = await (await otherTab.get(session)).json();
  const data = { current: PASSWORD, password: NEW_PASSWORD };
  await otherTab.put(`${session}/password`, { data, headers: { "x-csrf-token": token } });
  await press("Save", "dialog");
  await page.locator("dialog").waitFor({ state: "detached" });
  expect([writes, await names()]).toEqual([[403, 200], ["Samuel"]]);

  await server.admin("PUT", `/accounts/${id}`, { role: "admin" });
  await page.goto(`${server.origin}/console#/tasks`);
  await page.locator(".me", { hasText: "Admin" }).waitFor();

  await page.goto(`${server.origin}/console#/settings/account`);
  await page.locator(".second-factor button").waitFor();
  await press("Change name");
  await page.locator("dialog [name=name]").fill("Impostor");
  await otherTab.post(session, { data: { email: (await hire(server, "Kim")).email, password: PASSWORD } });
  await press("Save", "dialog");
  await page.locator(".me", { hasText: "Kim" }).waitFor();
  expect([await names(), faults]).toEqual([["Samuel", "Kim"], []]);
});
