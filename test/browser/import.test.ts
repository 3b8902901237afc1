import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { openConsole } from "../support/console.ts";
import { scratchFolder } from "../support/database.ts";
import { testDesk } from "../support/server.ts";

test("a file is previewed in French row by row, and again if it changes before it is published", async () => {
  const products = [{ sku: "THE", name: "Thé vert", price: "4.00", stock: 3 }];
  const server = await testDesk({ file: { currency: "EUR", products } });
  const phone = { locale: "fr-FR", viewport: { width: 390, height: 800 } };
  const { page, signIn, press, audit, faults } = await openConsole(server, phone);
  await signIn();
  await page.goto(`${server.origin}/console#/import`);
  const path = join(scratchFolder(), "tarifs.csv");
  const save = (price) =>
    writeFileSync(path, `sku;nom;Tarif boutique;stock\nTHE;Thé vert;${price};0\nBOL;Bol;9,00;2\n`);
  const choose = () => page.locator("input[type=file]").setInputFiles(path);
  const priceOfTea = page.getByRole("region", { name: "Produits à mettre à jour" }).locator("dd").first();

  save("4,50");
  await choose();
  expect(await page.locator(".question").innerText()).toMatch(/Ligne 3.*BOL.*Tarif boutique.*Colonnes et options/s);
  await page.getByLabel("En-tête dans votre fichier").fill("Tarif boutique");
  await page.locator("[name=field]").selectOption({ label: "Prix" });
  await press("Utiliser cette colonne");
  expect(await priceOfTea.innerText()).toMatch(/4,00.*4,50/s);
  await audit("preview", ".import-samples");

  save("14,50");
  await press("Publier");
  await page.getByText("Le fichier a été modifié").waitFor();
  expect((await server.books()).product("THE").price).toBe("4.00");
  await choose();
  expect(await priceOfTea.innerText()).toMatch(/4,00.*14,50/s);
  await press("Publier");
  await page.getByText("Publié.").waitFor();
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("link", { name: "JSON" }).click(),
  ]);
  expect(download.suggestedFilename()).toMatch(/^shop-[\d-]+\.json$/);

  await page.goto(`${server.origin}/console#/products`);
  await audit("products", ".product");
  await page.getByRole("searchbox").fill("the");
  await page.getByText("BOL", { exact: true }).waitFor({ state: "detached" });
  expect(await page.locator(".product").innerText()).toMatch(/Thé vert.*14,50.*Épuisé/s);
  expect(faults).toEqual([]);
});
