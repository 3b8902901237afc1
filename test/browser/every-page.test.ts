import { expect, test } from "vitest";
import { addSamples } from "../../src/cli/demo/samples/index.ts";
import { DESKTOP, PHONE } from "../support/browser.ts";
import { openConsole } from "../support/console.ts";
import { SECRET, testDesk } from "../support/server.ts";
import { hire } from "../support/staff.ts";

const LISTS = [
  "inbox",
  "inbox/mine",
  "inbox/unassigned",
  "inbox/snoozed",
  "inbox/mentions",
  "inbox/resolved",
  "inbox/aside",
];

test.each([
  ["a light desktop in English", { viewport: DESKTOP }],
  ["a dark phone in French", { viewport: PHONE, colorScheme: "dark", locale: "fr" }],
])(
  "on %s, each page of the demo has something on it, fits and is accessible",
  { timeout: 240_000 },
  async (_, browser) => {
    let account: object | undefined;
    // As in the demo, the week is played before the server starts to run jobs.
    async function start(desk) {
      account = await hire({ desk }, "Kim", "admin");
      await addSamples(desk, account);
    }
    const server = await testDesk({
      model: undefined,
      modules: [{ name: "samples", start }],
      server: { demo: { secret: SECRET } },
    });
    const { page, faults, signIn, audit } = await openConsole(server, { account, ...browser });
    const conversations = (await server.admin("GET", "/conversations?limit=200")).json.items;
    expect(conversations.filter(({ tags }) => !tags.includes("sample"))).toEqual([]);
    const urgent = conversations.find((it) => it.is_urgent).id;
    const [rehearsal] = (await server.admin("GET", "/rehearsals")).json.items;
    const visit = (path) => page.goto(`${server.origin}/console#/${path}`);

    await audit("sign-in", "form");
    await signIn();
    const pages = {
      inbox: ".entry",
      [`inbox/open/${urgent}`]: ".message",
      [`inbox/open/${urgent}/trace`]: ".timeline",
      approvals: ".request",
      customers: ".entry",
      tasks: ".request",
      "customers/emma": ".orders",
      reports: ".figures",
      "reports/30/assistant": ".draft-counts",
      "reports/30/times": "table",
      products: "text=MOULIN",
      [`rehearsal/${rehearsal.id}`]: "text=0102",
      failures: ".request",
      "settings/team": ".members",
      "settings/history": "text=Sam (sample)",
      import: ".drop",
    };
    for (const [path, sign] of Object.entries(pages)) {
      await visit(path);
      await audit(path, sign);
    }
    for (const path of LISTS) {
      await visit(path);
      await page.locator(`.entry[href^="#/${path}"]`).first().waitFor();
    }
    await visit("approvals");
    await page.locator(".request .primary").click();
    await audit("dialog", "dialog");
    expect([faults, server.errors]).toEqual([[], []]);
  },
);
