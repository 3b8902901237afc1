import { type DeskStore, openDeskStore, type StoreOptions } from "../db/store.ts";
import { kernelModules } from "../desk/desk.ts";
import { reactionsOf } from "../desk/events/reactions.ts";
import { offlineModules } from "./features.ts";

/** A store that keeps the inbox, the reports and the queues of mail and webhooks in step, as a desk's does. */
export async function openReactingStore(location: string, options?: StoreOptions): Promise<DeskStore> {
  const store = await openDeskStore(location, options);
  return store.withReactions({ inTransaction: reactionsOf([...kernelModules(), ...(await offlineModules(store))]) });
}
