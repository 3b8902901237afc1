import { expect, test } from "vitest";
import { commandInFolder } from "../support/command.ts";
import { smallShop } from "../support/woocommerce/desk.ts";
import { KEY } from "../support/woocommerce/double.ts";

test("connect syncs the shop, doctor finds a disabled webhook, and connect mends it with the stored key", async () => {
  const { shop } = smallShop();
  const site = await shop.listen();
  const { guichet, json } = commandInFolder();
  await guichet(["init", "--name", "Grain", "--site", site, "--email", "sam@grain.example"]);
  const flags = ["--site", site, "--key", KEY.consumerKey, "--secret-stdin", "--url", "https://help.grain.example"];
  const first = await guichet(["connect", "woocommerce", ...flags], { input: `${KEY.consumerSecret}\n` });
  expect(first).toMatchObject({ code: 0, stdout: expect.stringMatching(/orders +3 read/) });

  shop.webhooks.get(2).status = "disabled";
  const check = (await json(["doctor"])).checks.find(({ name }) => name === "woocommerce");
  expect(check).toMatchObject({ status: "warning", detail: expect.stringContaining("order.updated") });
  expect(await guichet(["connect", "woocommerce"])).toMatchObject({ code: 0 });
  expect([...shop.webhooks.values()].map(({ status }) => status)).toEqual(Array(11).fill("active"));
});
