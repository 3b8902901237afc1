// Connecting and disconnecting, for the command and the console alike.
import { randomBytes } from "node:crypto";
import { hasCredentials, parseHttpUrl } from "../../../base/url.ts";
import { connectorState } from "../../../db/connector-state.ts";
import type { DeskStore } from "../../../db/store.ts";
import { offeredAmong } from "../../../desk/assistant.ts";
import type { Desk } from "../../../desk/desk.ts";
import { importLive } from "../../../import/import.ts";
import { mirroredShop } from "../../../platform/link.ts";
import { GuichetError } from "../../../runtime/index.ts";
import { Api, answerIn, type Transport } from "../api.ts";
import { forgetKeys, type Keys, storedKeys, storeKeys } from "../keys.ts";
import { NAME, TITLE } from "../settings.ts";
import { Obstacle } from "./findings.ts";
import { inspect, type Standing } from "./inspect.ts";
import { KEY_REFUSED, unreachable } from "./reach.ts";
import { subscribe, unsubscribe } from "./webhooks.ts";

export interface Setup extends Transport {
  desk: Desk;
  secret: string | undefined;
  isDemo?: boolean;
}

/** What is left out stays as it is stored. */
export type Answers = Partial<Omit<Keys, "webhookSecret">>;

const LOOPBACK = ["localhost", "127.0.0.1", "[::1]"];

/** Checks the site, sets the webhooks up, and only then keeps the keys. It throws an `Obstacle`, and is safe to repeat. */
export async function connect(setup: Setup, answers: Answers): Promise<Standing & { site: string }> {
  const { desk, secret } = setup;
  if (setup.isDemo) throw new Obstacle("demo");
  if (!secret) throw new Obstacle("no_secret");
  const state = connectorState(desk.store.database);
  const { keys: earlier } = await storedKeys(state, secret);
  const keys = keysFrom(answers, earlier);
  await requireOneShop(desk, keys.site);

  const standing = await inspect(keys, desk.config, setup);
  await requireCurrency(desk, standing.currency);
  await subscribe(new Api(() => keys, setup), keys, earlier?.deskUrl).catch((error) => {
    throw answerIn(error)?.code === KEY_REFUSED ? new Obstacle("read_only") : unreachable(error);
  });
  await storeKeys(state, secret, keys);
  if (earlier && earlier.site !== keys.site) await removeWebhooks(earlier, setup);
  const findings = standing.findings.filter(({ code }) => !code.startsWith("webhooks_"));
  return { ...standing, findings, site: keys.site };
}

/** The mirror stays. Returns whether the site is rid of the webhooks, which it may not be if it is down. */
export async function disconnect(setup: Setup): Promise<boolean> {
  const state = connectorState(setup.desk.store.database);
  const { keys, isUnreadable } = await storedKeys(state, setup.secret);
  await forgetKeys(state);
  return keys ? removeWebhooks(keys, setup) : !isUnreadable;
}

/** The site that this database is tied to, or is about to be. */
export async function siteOf(store: DeskStore, secret: string | undefined): Promise<string | undefined> {
  const [{ keys }, tied] = [await storedKeys(connectorState(store.database), secret), await mirroredShop(store)];
  return keys?.site ?? (tied?.platform === NAME ? tied.id : undefined);
}

function removeWebhooks(keys: Keys, transport: Transport): Promise<boolean> {
  return unsubscribe(new Api(() => keys, transport), keys).then(
    () => true,
    () => false,
  );
}

function keysFrom(answers: Answers, earlier: Keys | undefined): Keys {
  const site = addressOf(answers.site ?? earlier?.site)?.replace(/\/wp-(?:admin|json)(?:\/.*)?$/, "");
  if (!site) throw new Obstacle("bad_site");
  const deskUrl = addressOf(answers.deskUrl ?? earlier?.deskUrl);
  if (!deskUrl) throw new Obstacle("bad_url");
  // Stored keys go to no other site than their own.
  const kept = earlier?.site === site ? earlier : undefined;
  const consumerKey = (answers.consumerKey ?? kept?.consumerKey ?? "").trim();
  const consumerSecret = (answers.consumerSecret ?? kept?.consumerSecret ?? "").trim();
  if (!/^ck_\w{1,100}$/.test(consumerKey) || !/^cs_\w{1,100}$/.test(consumerSecret)) throw new Obstacle("bad_keys");
  // It is in hex, since WooCommerce decodes any HTML entities in it before it signs.
  const webhookSecret = kept?.webhookSecret ?? randomBytes(32).toString("hex");
  return { site, deskUrl, consumerKey, consumerSecret, webhookSecret };
}

/** Keys go to one of these addresses, and customers' records to the other, so both must be https or this machine. */
function addressOf(typed = ""): string | undefined {
  const url = parseHttpUrl(typed.includes("://") ? typed.trim() : `https://${typed.trim()}`);
  const isPrivate = url && (url.protocol === "https:" || LOOPBACK.includes(url.hostname));
  return isPrivate && !hasCredentials(url) ? url.origin + url.pathname.replace(/\/+$/, "") : undefined;
}

async function requireOneShop(desk: Desk, site: string): Promise<void> {
  const other = offeredAmong(desk.modules).find(({ name, sync }) => sync && name !== NAME);
  const tied = await mirroredShop(desk.store);
  if (tied && tied.platform !== NAME) throw new Obstacle("other_platform", `${tied.id} (${tied.platform})`);
  if (other) throw new Obstacle("other_platform", other.name);
  if (tied && tied.id !== site) throw new Obstacle("other_site", tied.id);
}

async function requireCurrency({ store }: Desk, currency: string): Promise<void> {
  await importLive(store, TITLE, { currency }, { dryRun: true }).catch((error) => {
    throw error instanceof GuichetError && error.code === "bad_input"
      ? new Obstacle("other_currency", currency)
      : error;
  });
}
