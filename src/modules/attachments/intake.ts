// Reads uploads into memory, within a limit for each and a limit for all that are under way.
import { Tally } from "../../base/tally.ts";
import { GuichetError } from "../../runtime/index.ts";
import { MAX_FILE_BYTES, MB } from "./limits.ts";

/** Bytes are counted as they arrive, so a client that sends slowly takes little of it. */
const MAX_HELD_BYTES = 128 * MB;
/** A client can keep what it has sent in memory for minutes, by never finishing. */
const MAX_HELD_BYTES_EACH = 50 * MB;
/** A client that is cut off while it sends may never see the refusal, so this much is read and thrown away first. */
const MAX_READ_BYTES = 64 * MB;

let heldBytes = 0;
const heldByClient = new Tally();

/** The upload counts against the process's limit, and against its client's, until `use` has ended. */
export async function withUpload<T>(request: Request, client: string, use: (upload: Buffer) => Promise<T>): Promise<T> {
  const chunks: Uint8Array[] = [];
  let received = 0;
  let kept = 0;
  try {
    for await (const chunk of bodyOf(request)) {
      received += chunk.length;
      if (received > MAX_READ_BYTES) break;
      const room = Math.min(MAX_HELD_BYTES - heldBytes, MAX_HELD_BYTES_EACH - heldByClient.of(client));
      if (received > MAX_FILE_BYTES || chunk.length > room) continue;
      chunks.push(chunk);
      kept += chunk.length;
      heldBytes += chunk.length;
      heldByClient.add(client, chunk.length);
    }
    if (received > MAX_FILE_BYTES) throw new GuichetError("too_large", `the file is over ${MAX_FILE_BYTES / MB} MB`);
    if (kept < received) throw new GuichetError("busy", "too many uploads are under way: try again");
    return await use(Buffer.concat(chunks.splice(0)));
  } finally {
    heldBytes -= kept;
    heldByClient.add(client, -kept);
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
