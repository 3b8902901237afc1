// The meaning model's files: which they are, and where they are kept.
import { statSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import envPaths from "env-paths";

export const MEANING_MODEL = {
  repository: "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
  revision: "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
  files: {
    /** It is tuned for AVX2, but is an ordinary ONNX graph that runs on any processor. */
    graph: {
      path: "onnx/model_quint8_avx2.onnx",
      bytes: 118_453_870,
      sha256: "98a01d88b7de996cdea58c32ca71208c09968d143798814b2ea09d3439dc334f",
    },
    tokenizer: {
      path: "tokenizer.json",
      bytes: 9_081_518,
      sha256: "2c3387be76557bd40970cec13153b3bbf80407865484b209e655e5e4729076b8",
    },
  },
};

export type ModelFile = { path: string; bytes: number; sha256: string };

/** It unpacks to 294 MB, so it is not installed for programs that only use the library. */
export const RUNTIME_PACKAGE = "onnxruntime-node";
/** Its install script only downloads libraries for graphics cards. */
export const INSTALL_RUNTIME = `Run, where Guichet is installed: npm install ${RUNTIME_PACKAGE} --ignore-scripts`;

/** `cache` defaults to the user's cache folder. */
export function modelFolder(cache = envPaths("guichet", { suffix: "" }).cache): string {
  return join(cache, "meaning", MEANING_MODEL.revision);
}

/** A file gets its name only once its checksum has been verified, so its size is enough to check here. */
export function isDownloaded(folder: string): boolean {
  return Object.values(MEANING_MODEL.files).every(
    ({ path, bytes }) => statSync(join(folder, path), { throwIfNoEntry: false })?.size === bytes,
  );
}

export function hasRuntime(): boolean {
  try {
    return Boolean(createRequire(import.meta.url).resolve(RUNTIME_PACKAGE));
  } catch {
    return false;
  }
}
