import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseEnv } from "node:util";
import iconv from "iconv-lite";
import { expect, onTestFinished, test } from "vitest";
import { readEnvFile, saveToEnvFile } from "../../src/cli/env-file.ts";
import { commandInFolder } from "../support/command.ts";
import { scratchFolder } from "../support/database.ts";

function inFolderWith(content) {
  const before = process.cwd();
  process.chdir(scratchFolder());
  onTestFinished(() => process.chdir(before));
  writeFileSync(".env", content);
  return readEnvFile();
}

const TWO = "FIRST=été\nSECOND=2\n";

test.each([
  ["a line of spaces", "FIRST=été\n \t \nSECOND=2"],
  ["a byte-order mark", `\ufeff${TWO}`],
  ["old or Windows line ends", "FIRST=été\rSECOND=2\r\n"],
  ["UTF-16", iconv.encode(TWO, "utf-16")],
  ["Windows-1252", iconv.encode(TWO, "windows-1252")],
  ["indents, export and comments", "\t# One\n\tFIRST = été\t\nexport SECOND='2' # two\n#THIRD=3"],
])("a file with %s loses nothing", (_, content) => {
  expect(inFolderWith(content)).toEqual({ settings: { FIRST: "été", SECOND: "2" }, warnings: [] });
});

test("values that Node's own reader gets right are the same", () => {
  const values = [
    "a b",
    '"a#b" # c',
    "'$x'",
    "`it's`",
    "a=b==",
    '"C:\\reports\\shop.db"',
    '"a\n\nb c\n"',
    '"a\\nb"',
    "",
  ];
  const text = values.map((value, index) => `V${index}=${value}\n`).join("");
  expect(inFolderWith(text)).toEqual({ settings: { ...parseEnv(text) }, warnings: [] });
});

test.each(["SECRET hunter2", "set SECRET=hunter2", "SECRET=hunter2#x", 'SECRET="hunter2', "SECRET=“hunter2”", "Mail:"])(
  "the line %s is named, and not quoted",
  (line) => {
    const { warnings } = inFolderWith(`FIRST=1\n${line}\nLAST=2\n`);
    expect(warnings[0]).toMatch(/^line 2 /);
    expect(String(warnings)).not.toContain("hunter2");
  },
);

test("what is saved is read back unchanged, and so is the rest of the file", () => {
  inFolderWith(iconv.encode(`# Mine\r\n${TWO}export KEY=old`, "utf-16"));
  for (const KEY of ["plain", "a#b", " it's ", '"quoted"', "a\\nb", "$HOME"]) {
    saveToEnvFile({ KEY });
    expect(readEnvFile().settings).toEqual({ FIRST: "été", SECOND: "2", KEY });
  }
  expect(readFileSync(".env", "utf8")).toBe(`# Mine\n${TWO}KEY=$HOME\n`);
});

test("a command warns on standard error alone, and the real environment wins", async () => {
  const { folder, guichet } = commandInFolder();
  writeFileSync(join(folder, ".env"), "\ufeffGUICHET_DB=mine.db\nPORT 80\nGUICHET_PROXIES=many\n");
  const { code, stdout, stderr } = await guichet(["doctor", "--json"], { env: { GUICHET_PROXIES: "1" } });
  const details = Object.fromEntries(JSON.parse(stdout).checks.map(({ name, detail }) => [name, detail]));
  expect([code, stderr]).toEqual([0, expect.stringMatching(/^warning: line 2 .*\n$/)]);
  expect(details).toMatchObject({
    database: expect.stringContaining("mine.db"),
    env: expect.stringContaining("line 2"),
  });
});
