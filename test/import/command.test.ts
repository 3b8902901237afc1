import { readdirSync, writeFileSync } from "node:fs";
import { beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { run } from "../../src/cli/commands/import.ts";
import { withStore } from "../../src/cli/setup.ts";
import { scratchFolder } from "../support/database.ts";
import { badInput, file, fixture } from "./support.ts";

let printed = "";

beforeEach(() => {
  const home = process.cwd();
  process.chdir(scratchFolder());
  printed = "";
  const stdout = vi.spyOn(process.stdout, "write").mockImplementation((text) => {
    printed += text;
    return true;
  });
  onTestFinished(() => {
    stdout.mockRestore();
    process.chdir(home);
  });
});

test("only an import that succeeds makes the database", async () => {
  await expect(run([file("sku,name,price\nA,Tea,free\n").path], {})).rejects.toMatchObject(badInput('"free"'));
  await run([fixture("products.csv")], { dryRun: true });
  expect([readdirSync("."), printed]).toEqual([[], expect.stringContaining("nothing was changed")]);

  await run([fixture("products.csv")], {});
  expect(readdirSync(".")).toEqual(["guichet.db"]);
  await run([fixture("products.csv")], {});
  expect(printed).toContain("0 added  0 updated  3 unchanged");
});

test("flags reach the import, and --json prints the report alone", async () => {
  const { path } = file("sku;name;Tarif public\nA;Oven;1.234\n");
  await run([path], { map: ["price=Tarif public"], decimal: "comma", json: true });
  expect(JSON.parse(printed)).toMatchObject({ dry_run: false, files: [{ kind: "products" }], products: { added: 1 } });
  await expect(run([path], { map: ["price"] })).rejects.toMatchObject(badInput("FIELD=HEADER"));
});

test("the site of products' links is the first of the origins, unless a flag names it", async () => {
  writeFileSync("guichet.yaml", "origins: [https://shop.example, https://blog.example]\n");
  await run([file("sku,name,price,url\nA,Tea,4,/a\n").path], { currency: "EUR" });
  await run([file("sku,name,price,url\nB,Mug,9,/b\n").path], { site: "https://other.example" });
  const products = await withStore((store) => store.data.products(["A", "B"]));
  expect(products.map(({ url }) => url).sort()).toEqual(["https://other.example/b", "https://shop.example/a"]);
});
