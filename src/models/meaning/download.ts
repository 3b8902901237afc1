import { createHash, randomUUID } from "node:crypto";
import { createReadStream, createWriteStream } from "node:fs";
import { mkdir, rename, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { EnvHttpProxyAgent, fetch } from "undici";
import { MEANING_MODEL, type ModelFile } from "./files.ts";

export interface Download {
  /** The model hub, or a mirror of it. */
  hub?: string;
  signal?: AbortSignal;
  onProgress?(progress: { bytes: number; totalBytes: number }): void;
}

/** Fetches the files that are missing or damaged. Returns whether there were any. */
export async function downloadModel(folder: string, options: Download, model = MEANING_MODEL): Promise<boolean> {
  const { hub = "https://huggingface.co", signal, onProgress } = options;
  const wanted: ModelFile[] = [];
  for (const file of Object.values(model.files))
    if (!(await isIntact(join(folder, file.path), file))) wanted.push(file);
  const progress = { bytes: 0, totalBytes: wanted.reduce((total, file) => total + file.bytes, 0) };
  const dispatcher = new EnvHttpProxyAgent();

  async function request({ path }: ModelFile): Promise<AsyncIterable<Uint8Array>> {
    const urlAt = (revision: string) => `${hub.replace(/\/$/, "")}/${model.repository}/resolve/${revision}/${path}`;
    let response = await fetch(urlAt(model.revision), { dispatcher, signal });
    // Some mirrors keep only the latest revision. The checksum still decides whether its file is the pinned one.
    if (response.status === 404) response = await fetch(urlAt("main"), { dispatcher, signal });
    if (response.ok && response.body) return response.body;
    throw new Error(`${new URL(hub).host} answered ${response.status} for ${path}`);
  }

  async function* counted(file: ModelFile): AsyncIterable<Uint8Array> {
    let bytes = 0;
    for await (const piece of await request(file)) {
      bytes += piece.length;
      if (bytes > file.bytes) throw new Error(`${file.path} is larger than the pinned file`);
      progress.bytes += piece.length;
      onProgress?.(progress);
      yield piece;
    }
  }

  try {
    for (const file of wanted) await save(counted(file), join(folder, file.path), file);
  } finally {
    await dispatcher.destroy();
  }
  return wanted.length > 0;
}

/** The file gets its name last, so a running server never opens part of one, and two downloads can overlap. */
async function save(content: AsyncIterable<Uint8Array>, path: string, file: ModelFile): Promise<void> {
  const partial = `${path}.${randomUUID()}.part`;
  await mkdir(dirname(path), { recursive: true });
  try {
    await pipeline(content, createWriteStream(partial, { flush: true }));
    if (!(await isIntact(partial, file))) throw new Error(`${file.path} does not have the pinned checksum`);
    await rename(partial, path);
  } finally {
    await rm(partial, { force: true });
  }
}

async function isIntact(path: string, { sha256 }: ModelFile): Promise<boolean> {
  const hash = createHash("sha256");
  const isReadable = await pipeline(createReadStream(path), hash).then(
    () => true,
    () => false,
  );
  return isReadable && hash.digest("hex") === sha256;
}
