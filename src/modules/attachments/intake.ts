// Reads uploads into memory, within a limit for each and a limit for all that are under way.
import { GuichetError } from "../../runtime/index.ts";
import { MAX_FILE_BYTES, MB } from "./limits.ts";

/** Bytes are counted as they arrive, so a client that sends slowly takes little of it. */
const MAX_HELD_BYTES = 128 * MB;

let heldBytes = 0;

/** The upload counts against the process's limit until `use` has ended. */
export async function withUpload<T>(request: Request, use: (upload: Buffer) => Promise<T>): Promise<T> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  try {
    for await (const chunk of bodyOf(request)) {
      size += chunk.length;
      heldBytes += chunk.length;
      if (size > MAX_FILE_BYTES) throw new GuichetError("too_large", `the file is over ${MAX_FILE_BYTES / MB} MB`);
      if (heldBytes > MAX_HELD_BYTES) throw new GuichetError("busy", "too many uploads are under way: try again");
      chunks.push(chunk);
    }
    return await use(Buffer.concat(chunks.splice(0)));
  } finally {
    heldBytes -= size;
  }
}

async function* bodyOf({ body }: Request): AsyncGenerator<Uint8Array> {
  try {
    // Cancelling would close the connection before the client has read why its file was refused.
    yield* body?.values({ preventCancel: true }) ?? [];
  } catch (cause) {
    throw new GuichetError("bad_input", "the file did not arrive whole", { cause });
  }
}
