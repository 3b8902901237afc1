import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "dotenv";
import { expect, test } from "vitest";
import { parse as parseYaml } from "yaml";
import { commandInFolder, ROOT } from "../support/command.ts";
import { quickCommand } from "../support/quick-command.ts";

const INIT = [
  "init",
  "--name",
  'Chez "Nous": #1',
  "--site",
  "https://shop.example/fr",
  "--email",
  "owner@shop.example",
];

test("init sets up a shop in which staff approve every refund, and run again changes only what it is given", async () => {
  const { folder, guichet, json } = quickCommand();
  expect((await guichet(INIT)).stdout).toMatch(/with the password \S{16}[\s\S]*<script src=".*\/widget\.js"/);
  expect(statSync(join(folder, ".env")).mode & 0o777).toBe(0o600);
  await guichet(["import", `${ROOT}demo/shop.json`]);
  expect((await json(["refund", "C001", "0100", "--amount", "0.01"])).status).toBe("awaiting_approval");

  const files = () => [".env", "guichet.yaml"].map((file) => readFileSync(join(folder, file), "utf8"));
  const before = files();
  const again = await guichet(INIT);
  expect([again.code, again.stdout.includes("password"), files()]).toEqual([0, false, before]);

  await guichet(["init", "--name", "Another", "--site", "https://www.shop.example", "--url", "http://localhost:3000/"]);
  const [env, config] = files();
  expect(parse(env)).toEqual({ ...parse(before[0]), GUICHET_URL: "http://localhost:3000", PORT: "3000" });
  const origins = ["https://shop.example", "https://www.shop.example"];
  expect(parseYaml(config)).toEqual({ ...parseYaml(before[1]), name: "Another", origins });
  expect(config.match(/# .*/g).slice(1)).toEqual(before[1].match(/# .*/g).slice(1));

  const secrets = async (env) => (await json(["doctor"], { env })).checks.find(({ name }) => name === "secrets").status;
  expect([await secrets({}), await secrets({ GUICHET_SECRET: "short" })]).toEqual(["ok", "failed"]);
});

test("with no terminal and no flags, init still writes the policy, and the admin can be added later", async () => {
  const { guichet, json } = commandInFolder();
  expect((await guichet(["init"])).code).toBe(0);
  await guichet(["import", `${ROOT}demo/shop.json`]);
  expect((await json(["refund", "C001", "0100", "--amount", "0.01"])).status).toBe("awaiting_approval");
  expect((await guichet(["init", "--email", "owner@shop.example"])).stdout).toMatch(
    /owner@shop\.example with the password/,
  );
});

test("init names the currency, so that a catalogue need not", async () => {
  const { guichet, json } = quickCommand();
  await guichet(["init", "--currency", "usd"]);
  const report = await json(["import", `${ROOT}test/import/fixtures/products.csv`]);
  expect(report).toMatchObject({ currency: "USD", warnings: [] });
});

test("init writes its flags into a .env that exists, with the path of an address, and keeps its other lines", async () => {
  const { folder, guichet } = quickCommand();
  writeFileSync(join(folder, ".env"), "GUICHET_URL=https://help.shop.example\nPORT=9000\n");
  const [smtp, from, imap] = [
    "smtp://help:x@smtp.example",
    '"Us #1" <help@shop.example>',
    "imaps://help:x@imap.example",
  ];
  await guichet([
    "init",
    "--url",
    "https://shop.example:8443/help/",
    "--smtp",
    smtp,
    "--mail-from",
    from,
    "--imap",
    imap,
  ]);
  expect(parse(readFileSync(join(folder, ".env")))).toEqual({
    GUICHET_URL: "https://shop.example:8443/help",
    PORT: "9000",
    GUICHET_SMTP_URL: smtp,
    GUICHET_MAIL_FROM: from,
    GUICHET_IMAP_URL: imap,
  });
});

test.each([
  [["init", "--smtp", "smtp://smtp.example"], /--mail-from/],
  [["init", "--imap", "imaps://help:x@imap.example"], /--smtp/],
  [["init", "--password-stdin"], /--email/],
  [[...INIT, "--site", "shop"], /--site/],
  [[...INIT, "--port", "http"], /--port/],
  [[...INIT, "--currency", "dollars"], /--currency/],
  [[...INIT, "--password-stdin"], /password/],
])("a missing or bad answer is named, and nothing is written: %#", async (args, cause) => {
  const { folder, guichet } = quickCommand();
  expect(await guichet(args, { input: "short\n" })).toMatchObject({ code: 2, stderr: expect.stringMatching(cause) });
  expect(readdirSync(folder)).toEqual([]);
});
