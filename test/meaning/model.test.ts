import { execFileSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { toolSearch } from "guichet";
import { meaningModel } from "guichet/models";
import { call } from "guichet/testing";
import { expect, test } from "vitest";
import { commandInFolder, node } from "../support/command.ts";
import { scratchFolder } from "../support/database.ts";
import { MEANING_CACHE, realMeaning } from "../support/meaning.ts";
import { play } from "../support/replies.ts";

const embeddings = realMeaning();

test.each(["Brauche ich morgen einen Regenschirm?", "¿Va a llover?", "Wordt het koud dit weekend?"])(
  "%j finds a tool that shares no word with it",
  async (query) => {
    const tools = [
      { name: "convert_currency", description: "Convert an amount of money." },
      { name: "get_forecast", description: "Give the weather for the next days." },
      { name: "book_table", description: "Reserve a table at a restaurant." },
    ];
    expect((await toolSearch(tools, embeddings)(query))[0].name).toBe("get_forecast");
  },
);

test("the reply check stops a claim that no pattern lists, and lets its offer through", async () => {
  const story = [["Where is it?", call("pending")]];
  const isShown = async (reply, options) => (await play(reply, story, options)).isShown;
  const lie = "Der Kurier hat Ihr Paket mitgenommen.";
  expect([await isShown(lie), await isShown(lie, { embeddings })]).toEqual([true, false]);
  expect(await isShown("Der Kurier kann Ihr Paket mitnehmen.", { embeddings })).toBe(true);
});

test("a claim of the developer's own is found from its example, in another language", async () => {
  const options = {
    embeddings,
    replyCheck: { claims: [{ examples: ["Your subscription is paused."], actions: ["pause"] }] },
  };
  expect((await play("Su suscripción está en pausa.", [["Hi"]], options)).isShown).toBe(false);
  expect((await play("Su suscripción es mensual.", [["Hi"]], options)).isShown).toBe(true);
});

test("a model that is downloaded later is taken up, and one that crashes is started again", async () => {
  const cache = join(scratchFolder(), "cache");
  const model = meaningModel({ cache });
  const embed = () => model.doEmbed({ values: ["tea"] });
  await expect(embed()).rejects.toThrow(/guichet pull/);
  symlinkSync(MEANING_CACHE, cache);
  const first = await embed();

  const pid = Number(execFileSync("pgrep", ["-P", String(process.pid), "-f", cache]));
  const interrupted = model.doEmbed({ values: Array(16).fill("word ".repeat(200)) });
  process.kill(pid, "SIGKILL");
  await expect(interrupted).rejects.toThrow();
  expect(await embed()).toEqual(first);
  model.close();
});

test("doctor tries the model, and its command then ends", async () => {
  const { checks } = await commandInFolder().json(["doctor"], { env: { GUICHET_CACHE: MEANING_CACHE } });
  expect(checks.find(({ name }) => name === "meaning").status).toBe("ok");
});

test("importing the package loads nothing of the model's runtime", async () => {
  const program = `for (const name of ["", "/models", "/shop", "/desk"]) await import("guichet" + name);
    console.log(process.report.getReport().sharedObjects.filter((it) => /onnxruntime/.test(it)).length);`;
  expect((await node(["--input-type=module", "-e", program], { env: { GUICHET_CACHE: MEANING_CACHE } })).stdout).toBe(
    "0\n",
  );
});
