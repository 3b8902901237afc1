// A conversation's allowance does not bound the disk, since anyone can open more conversations.
import { DAY_MS } from "../../base/time.ts";
import { sha256 } from "../../desk/access.ts";
import type { Desk } from "../../desk/desk.ts";
import { reportShare, type ShareHolder } from "../../desk/shares/reached.ts";
import { GuichetError } from "../../runtime/index.ts";
import { BYTES_A_DAY, MB } from "./limits.ts";

/** Bytes would overflow the count. */
const KB = 1024;

/** Counts a file against its customer's day, or else against that of its address and that of all guests. */
export async function takeDailyRoom(desk: Desk, conversation: string, address: string, bytes: number): Promise<void> {
  async function take(holder: ShareHolder, most: number, who: string): Promise<void> {
    const key = sha256(`uploaded ${JSON.stringify(holder)}`);
    const { requests: used } = await desk.store.rates.count(key, DAY_MS, Math.ceil(bytes / KB));
    if (used * KB <= most) return;
    await reportShare(desk, { share: "uploads", holder, conversation });
    throw new GuichetError("rate_limited", `${who} can upload at most ${most / MB} MB a day`);
  }

  const { user } = await desk.shop.conversation(conversation).transcript();
  if (user !== null) return take({ kind: "customer", id: user }, BYTES_A_DAY.each, "a customer");
  await take({ kind: "address", id: address }, BYTES_A_DAY.each, "a guest");
  await take({ kind: "guests" }, BYTES_A_DAY.allGuests, "all guests together");
}
