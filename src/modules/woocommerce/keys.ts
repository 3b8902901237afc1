// The keys are kept in the database, so that the command and the console can both give them. They are sealed together
// with the site's address, so that someone who can only write to the database cannot have them sent elsewhere.
import { createHash } from "node:crypto";
import { seal, unseal } from "../../base/seal.ts";
import type { ConnectorState } from "../../db/connector-state.ts";

export interface Keys {
  /** WordPress's home address, with no slash at the end. */
  site: string;
  consumerKey: string;
  consumerSecret: string;
  webhookSecret: string;
  /** Where the site reaches Guichet. */
  deskUrl: string;
}

export interface Stored {
  keys?: Keys;
  /** There are keys, but another GUICHET_SECRET sealed them. */
  isUnreadable?: boolean;
}

const STORED_AS = "woocommerce keys";

export async function storedKeys(state: ConnectorState, secret: string | undefined): Promise<Stored> {
  const sealed = (await state.recall([STORED_AS])).get(STORED_AS);
  if (typeof sealed !== "string") return {};
  try {
    return { keys: JSON.parse(unseal(sealed, sealingKey(secret ?? ""))) };
  } catch {
    return { isUnreadable: true };
  }
}

export function storeKeys(state: ConnectorState, secret: string, keys: Keys): Promise<void> {
  return state.remember(STORED_AS, seal(JSON.stringify(keys), sealingKey(secret)));
}

export function forgetKeys(state: ConnectorState): Promise<void> {
  return state.remember(STORED_AS, null);
}

function sealingKey(secret: string): Buffer {
  return createHash("sha256").update(`${STORED_AS} ${secret}`).digest();
}
