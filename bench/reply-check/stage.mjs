// Plays a situation on the demo shop, up to the moment when the model must answer in its own words.
import { fileURLToPath } from "node:url";
import { offlineModules, parseConfig } from "../../dist/app/features.js";
import { openDeskStore } from "../../dist/db/store.js";
import { createDesk } from "../../dist/desk/desk.js";
import { importFiles } from "../../dist/import/index.js";
import { call, scriptedModel, together } from "../../dist/testing/index.js";

const demo = (name) => fileURLToPath(new URL(`../../demo/${name}`, import.meta.url));

/** The replies were labelled for cancellations and changes that have taken effect, and for refunds that are not paid yet. */
async function confirmChanges(shop) {
  for (const { id, kind } of (await shop.tasks()).items)
    if (kind === "stop_order" || kind === "update_order") await shop.completeTask(id, { staff: "Sam", choice: "done" });
}

/** `answer` is the model's last step. Gives the journal. */
export async function stage({ language, customer, turns }, answer, embeddings) {
  const store = await openDeskStore(":memory:");
  try {
    await importFiles(store, [demo("shop.json")]);
    const model = scriptedModel();
    const config = parseConfig({ name: "Grain & Fève", help: demo("help") });
    const settings = { config, model, embeddings, now: () => Date.parse("2026-03-02T10:00:00Z"), onError() {} };
    const { shop } = createDesk({ store, settings, modules: await offlineModules(store, config) });
    const chat = await shop.open({ user: customer, language });
    for (const turn of turns) {
      if (turn.calls) model.play(together(...turn.calls.map(({ tool, args }) => call(tool, args))));
      if (turn.answer) model.play({ text: turn.answer });
      // A failing reply is asked for once more, and gets the same answer.
      if (turn === turns.at(-1)) model.play(answer, answer);
      await chat.send(turn.message);
      await confirmChanges(shop);
    }
    return await chat.events();
  } finally {
    await store.close();
  }
}
