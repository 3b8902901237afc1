// The commands, routes, tools and settings of the built product.
import { pino } from "pino";
import { z } from "zod";
import { configSchema, offlineModules, parseConfig } from "../../dist/app/features.js";
import { program } from "../../dist/cli/program.js";
import { openDeskStore } from "../../dist/db/store.js";
import { createDesk } from "../../dist/desk/desk.js";
import { createApp } from "../../dist/server/app.js";
import { Load } from "../../dist/server/load.js";
import { shopAgents } from "../../dist/shop/agents.js";

export function commands(parent = program, path = "guichet") {
  return parent.commands.flatMap((command) => {
    const name = `${path} ${command.name()}`;
    const usage = command.registeredArguments.map((it) => {
      const word = (it.argChoices?.join("|") ?? it.name().toUpperCase()) + (it.variadic ? "…" : "");
      return it.required ? word : `[${word}]`;
    });
    return [{ name, usage, description: command.description(), options: command.options }, ...commands(command, name)];
  });
}

/** What a server answers at /openapi.json. */
export async function openApiDocument() {
  const store = await openDeskStore(":memory:");
  // These settings turn on the actions that a shop has only if it asks for them.
  const remedies = { problems: { damaged: {} }, withdrawal: {}, refunds: { goodwill: { up_to: 0 } } };
  const settings = { config: parseConfig(remedies), onError: console.error };
  const desk = createDesk({ store, settings, modules: await offlineModules(store) });
  const app = await createApp({ desk, log: pino({ level: "error" }), proxies: 0, load: new Load() });
  await store.close();
  return app.getOpenAPI31Document({ openapi: "3.1.0", info: { title: "Guichet", version: "1" } });
}

export function routes({ paths }) {
  return Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, { summary }]) => ({ method: method.toUpperCase(), path, summary })),
  );
}

export function tools() {
  const { assistant, verifier } = shopAgents(parseConfig({}), [], {});
  return [...assistant.offered, ...verifier.offered].map(
    ({ name, description, parameters: { properties, required } }) => {
      const fields = Object.keys(properties).map((field) => ({ name: field, required: required?.includes(field) }));
      return { name, description, fields };
    },
  );
}

export function settings(schema = z.toJSONSchema(configSchema, { io: "input", unrepresentable: "any" }), path = "") {
  const { properties = {} } = schema.items ?? schema;
  return Object.entries(properties).flatMap(([key, child]) => [path + key, ...settings(child, `${path}${key}.`)]);
}
