// What a transaction has to tell a customer is stored with it as a job, so a crash before the telling loses nothing.
import { z } from "zod";
import type { Shop } from "../shop/index.ts";
import { unlessGone } from "../shop/tasks/index.ts";
import type { Job } from "./jobs.ts";

export const TELL_JOB = "tell";

export async function tell(shop: Shop, { conversation, payload }: Job): Promise<void> {
  const { key, text } = z.object({ key: z.string(), text: z.string() }).parse(payload);
  if (conversation !== null) await shop.conversation(conversation).notify(text, { key }).catch(unlessGone);
}
