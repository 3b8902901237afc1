// Reads uploads into memory, within a limit for each and a limit for all that are under way.
import { GuichetError } from "../../runtime/index.ts";
import { MAX_FILE_BYTES, MB } from "./limits.ts";

/** Bytes are counted as they arrive, so a client that sends slowly takes little of it. */
const MAX_HELD_BYTES = 128 * MB;
/** A client that is cut off while it sends may never see the refusal, so this much is read and thrown away first. */
const MAX_READ_BYTES = 64 * MB;

let heldBytes = 0;

/** The upload counts against the process's limit until `use` has ended. */
export async function withUpload<T>(request: Request, use: (upload: Buffer) => Promise<T>): Promise<T> {
  const chunks: Uint8Array[] = [];
  let received = 0;
  let kept = 0;
  try {
    for await (const chunk of bodyOf(request)) {
      received += chunk.length;
      if (received > MAX_READ_BYTES) break;
      if (received > MAX_FILE_BYTES || heldBytes + chunk.length > MAX_HELD_BYTES) continue;
      chunks.push(chunk);
      kept += chunk.length;
      heldBytes += chunk.length;
    }
    if (received > MAX_FILE_BYTES) throw new GuichetError("too_large", `the file is over ${MAX_FILE_BYTES / MB} MB`);
    if (kept < received) throw new GuichetError("busy", "too many uploads are under way: try again");
    return await use(Buffer.concat(chunks.splice(0)));
  } finally {
    heldBytes -= kept;
  }
}

async function* bodyOf({ body }: Request): AsyncGenerator<Uint8Array> {
  try {
    // Cancelling would close the connection before the refusal is written.
    yield* body?.values({ preventCancel: true }) ?? [];
  } catch (cause) {
    throw new GuichetError("bad_input", "the file did not arrive whole", { cause });
  }
}
