import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { type DeskOptions, startDesk } from "guichet/desk";
import { scriptedModel } from "guichet/testing";
import { onTestFinished } from "vitest";
import { commandInFolder } from "../support/command.ts";
import { scratchDatabase } from "../support/database.ts";
import { ADMIN_TOKEN, clientOf, SECRET } from "../support/server.ts";
import { books, demoShop, load } from "../support/shop.ts";

/** The demo shop behind the public `startDesk`. */
export async function startedDesk({
  env,
  file = demoShop(),
  ...options
}: Partial<DeskOptions> & { file?: object } = {}) {
  const model = scriptedModel();
  const variables = {
    PORT: "0",
    GUICHET_SECRET: SECRET,
    GUICHET_ADMIN_TOKEN: ADMIN_TOKEN,
    GUICHET_LOG_LEVEL: "silent",
  };
  const desk = await startDesk({ database: await scratchDatabase(), env: { ...variables, ...env }, model, ...options });
  onTestFinished(desk.stop);
  await load(desk.store, file);

  /** What the last tool call of that conversation came to. */
  const outcomeIn = async (chat) => (await desk.store.read(chat.id)).findLast(({ type }) => type === "called").outcome;
  return { ...desk, ...clientOf(desk.url, model), model, outcomeIn, books: () => books(desk.store) };
}

/** The command, in a folder with these files and no node_modules. */
export function folderWith(files, command = commandInFolder()) {
  for (const [name, text] of Object.entries(files)) writeFileSync(join(command.folder, name), text);
  return command;
}
