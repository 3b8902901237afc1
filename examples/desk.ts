// A program that starts the whole desk itself, with an extension. Run it with: npx tsx examples/desk.ts
import { startDesk } from "guichet/desk";
import { importFiles } from "guichet/import";
import { call, scriptedModel } from "guichet/testing";
import subscriptions from "./subscriptions.ts";

const desk = await startDesk({
  database: ":memory:", // or a file, or a postgres:// URL
  config: { name: "Grain & Fève" },
  env: { PORT: "0", GUICHET_LOG_LEVEL: "warn" },
  extensions: [subscriptions],
  model: scriptedModel([call("pause_subscription", { months: 2 })]),
});
await importFiles(desk.store, ["demo/shop.json"]);
console.log(`The console is at ${desk.url}/console`);

const chat = await desk.shop.open({ user: "C001" });
console.log((await chat.send("Pause my subscription for two months")).reply);
console.log((await chat.send("yes")).reply);
console.log(await desk.store.data.storage("subscriptions", "C001").get("paused_until"));
await desk.stop();
