// The WordPress plugin, packed as WordPress takes it: a zip with the plugin's folder on top.
import { readdir, readFile } from "node:fs/promises";
import { join, relative, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { zipSync } from "fflate";

const PLUGINS = fileURLToPath(new URL("../../../../wordpress/", import.meta.url));

export async function pluginZip(): Promise<Buffer> {
  const files: Record<string, Uint8Array> = {};
  for (const entry of await readdir(join(PLUGINS, "guichet"), { recursive: true, withFileTypes: true })) {
    const path = join(entry.parentPath, entry.name);
    if (entry.isFile()) files[relative(PLUGINS, path).replaceAll(sep, "/")] = await readFile(path);
  }
  return Buffer.from(zipSync(files));
}
