// The process that runs the meaning model. It answers each list of texts that its parent sends, in order.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Tokenizer } from "@huggingface/tokenizers";
import { InferenceSession, Tensor } from "onnxruntime-node";
import { MEANING_MODEL } from "./files.ts";

/** The model was trained on texts of up to 128 tokens, and that many are seldom over 1,000 characters. */
const MAX_TOKENS = 128;
const MAX_CHARS = 1_000;

const [, , folder = ""] = process.argv;
const { graph, tokenizer: vocabulary } = MEANING_MODEL.files;

const loading = load();

let answering = Promise.resolve();
process.on("message", (texts: string[]) => {
  answering = answering.then(async () => {
    const embeddings = [];
    // The model scales its numbers for a whole batch, so a text has a vector of its own only if it is run alone.
    for (const text of texts) embeddings.push(await encode(text));
    process.send?.(embeddings);
  });
});
process.on("disconnect", () => process.exit());
// Ctrl-C reaches the whole process group, and the server may still have turns to finish.
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => {});

/** The graph needs twice its memory while it loads, so the tokenizer is only built after it. */
async function load(): Promise<{ session: InferenceSession; tokenizer: Tokenizer }> {
  // One thread leaves the other cores to the server.
  const session = await InferenceSession.create(join(folder, graph.path), {
    intraOpNumThreads: 1,
    enableCpuMemArena: false,
  });
  return { session, tokenizer: new Tokenizer(JSON.parse(readFileSync(join(folder, vocabulary.path), "utf8")), {}) };
}

/** The sum of the tokens' vectors. Only its direction matters, so it need not be divided by their number. */
async function encode(text: string): Promise<number[]> {
  const { session, tokenizer } = await loading;
  const { ids }: { ids: number[] } = tokenizer.encode(text.slice(0, MAX_CHARS).normalize("NFKC"));
  const tokens = ids.toSpliced(MAX_TOKENS - 1, Math.max(0, ids.length - MAX_TOKENS));
  const row = (values: number[]) => new Tensor("int64", BigInt64Array.from(values, BigInt), [1, tokens.length]);
  const { last_hidden_state: states } = await session.run({
    input_ids: row(tokens),
    attention_mask: row(tokens.map(() => 1)),
    token_type_ids: row(tokens.map(() => 0)),
  });
  if (!(states?.data instanceof Float32Array)) throw new Error("the model gave no vectors");
  const sum = new Array<number>(states.data.length / tokens.length).fill(0);
  for (const [at, value] of states.data.entries()) sum[at % sum.length] = (sum[at % sum.length] ?? 0) + value;
  return sum;
}
