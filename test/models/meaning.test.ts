// All but the real model, which test/meaning runs.
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { Meaning } from "../../src/base/meaning.ts";
import { downloadModel } from "../../src/models/meaning/download.ts";
import { commandInFolder } from "../support/command.ts";
import { scratchFolder } from "../support/database.ts";
import { loopback } from "../support/loopback.ts";

describe("the download", () => {
  const CONTENT = "weights";
  const file = {
    path: "model.onnx",
    bytes: CONTENT.length,
    sha256: createHash("sha256").update(CONTENT).digest("hex"),
  };
  const model = { repository: "some/model", revision: "abc", files: { graph: file } };

  async function hubWith(files) {
    const [folder, asked] = [scratchFolder(), []];
    const { origin } = await loopback(({ url }, response) => {
      asked.push(url);
      const content = files[url.split("/").at(-2)];
      response.writeHead(content ? 200 : 404).end(content);
    });
    return { folder, asked, pull: (options) => downloadModel(folder, { hub: origin, ...options }, model) };
  }

  test("takes the pinned revision once, with progress, and again only if the file is damaged", async () => {
    const { folder, asked, pull } = await hubWith({ abc: CONTENT, main: "newer!!" });
    const progress = [];
    expect([await pull({ onProgress: ({ bytes }) => progress.push(bytes) }), await pull()]).toEqual([true, false]);
    expect([asked, progress]).toEqual([["/some/model/resolve/abc/model.onnx"], [7]]);
    writeFileSync(join(folder, file.path), "weighTs");
    await pull();
    expect(readFileSync(join(folder, file.path), "utf8")).toBe(CONTENT);
  });

  test("takes a mirror's only revision if it is the same file", async () => {
    expect(await (await hubWith({ main: CONTENT })).pull()).toBe(true);
  });

  test.each([
    [{ main: "newer!!" }, /checksum/],
    [{ abc: "weig" }, /checksum/],
    [{ abc: `${CONTENT} and more` }, /larger/],
    [{}, /404/],
  ])("keeps nothing of %j", async (files, cause) => {
    const { folder, pull } = await hubWith(files);
    await expect(pull()).rejects.toThrow(cause);
    expect(readdirSync(folder)).toEqual([]);
  });

  test("fails its command with the cause, and doctor then says what is missing", async () => {
    const { origin } = await loopback((_request, response) => response.writeHead(503).end());
    const { folder, guichet, json } = commandInFolder();
    const env = { HF_ENDPOINT: origin, GUICHET_CACHE: folder };
    expect(await guichet(["pull"], { env })).toMatchObject({ code: 1, stderr: expect.stringContaining("503") });
    const { checks } = await json(["doctor"], { env });
    expect(checks.find(({ name }) => name === "meaning")).toMatchObject({
      status: "warning",
      fix: expect.stringContaining("pull"),
    });
  });
});

describe("an index", () => {
  /** It takes any two texts that it is given side by side for paraphrases. */
  function countingModel() {
    const model = {
      embedded: [],
      isDown: false,
      maxEmbeddingsPerCall: 100,
      async doEmbed({ values }) {
        if (model.isDown) throw new Error("down");
        model.embedded.push(...values);
        return {
          embeddings: values.map((_, at) => [0, 1, 2, 3].map((axis) => Number(axis === Math.floor(at / 2) % 4))),
        };
      },
    };
    return model;
  }

  test("embeds nothing before its first use, and nothing that an earlier one has", async () => {
    const model = countingModel();
    const meaning = new Meaning(model, () => {});
    const first = meaning.index(["tea", "mug"]);
    expect(model.embedded).toEqual([]);
    await first.vectors();
    model.embedded.length = 0;
    expect(await meaning.index(["mug", "pot", "tea", "pot"], first).vectors()).toHaveLength(4);
    expect(model.embedded).toEqual(["pot"]);
  });

  test("that is large lets searches go by words while it is built", async () => {
    const index = new Meaning(countingModel(), () => {}).index(Array.from({ length: 1500 }, (_, n) => `product ${n}`));
    expect(await index.closeness("tea")).toBeUndefined();
    await expect.poll(() => index.closeness("tea")).toHaveLength(1500);
  });

  test("whose model is down gives way to words, and the outage is reported once", async () => {
    const [model, errors] = [Object.assign(countingModel(), { isDown: true }), []];
    const index = new Meaning(model, (error) => errors.push(error)).index(["tea"]);
    expect([await index.closeness("a"), await index.closeness("b"), errors.length]).toEqual([undefined, undefined, 1]);
  });
});
