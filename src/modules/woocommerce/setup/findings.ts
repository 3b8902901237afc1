// What can be wrong with a connection, and how to mend it. The console has its own words for each code.
import { CONFIG_FILE } from "../../../desk/config.ts";
import { GuichetError } from "../../../runtime/index.ts";

const CONNECT = "Run guichet connect woocommerce again.";
const NEW_KEY = "Add a key with Read/Write permissions under WooCommerce, Settings, Advanced, REST API.";

type Words = (subject: string) => [what: string, fix: string];

/** These stop a shop from being connected. */
const OBSTACLES = {
  demo: () => ["the demo shop connects to nothing", "Run: guichet init"],
  no_secret: () => ["the keys cannot be stored without GUICHET_SECRET", "Set it to 32 random characters or more."],
  other_platform: (name) => [`this desk already has a shop on ${name}`, "A database mirrors one shop: use a new one."],
  other_site: (site) => [`this database mirrors ${site}`, "A database mirrors one shop: use a new one."],
  other_currency: (code) => [
    `the shop sells in ${code}, and this database is in another currency`,
    `Start again in a new folder, with: guichet init --currency ${code}`,
  ],
  bad_site: () => ["the site's address is not an https address", "Give one such as https://shop.example."],
  bad_url: () => ["Guichet's address is not an https address", "Give one such as https://help.shop.example."],
  bad_keys: () => [
    "a consumer key starts with ck_, and its secret with cs_",
    "Copy each whole, as WooCommerce shows it.",
  ],
  unreachable: (why) => [why, "Check the address, that the site is up, and that no firewall turns Guichet away."],
  redirect: (to) => [`the site redirects to ${to}`, "Give the address that it ends up at."],
  not_wordpress: () => [
    "WordPress's API does not answer at that address",
    "Check the address. A firewall, or a PHP notice printed before the answer, can also hide the API.",
  ],
  permalinks: () => [
    "the site has plain permalinks, so there is no /wp-json",
    "In WordPress, under Settings, Permalinks, choose any other structure.",
  ],
  no_woocommerce: () => ["the site runs WordPress, but not WooCommerce", "Activate WooCommerce under Plugins."],
  dropped_header: () => [
    "the key is good, but the site's web server drops the Authorization header",
    "On Apache, add CGIPassAuth On to .htaccess. Otherwise ask the host to pass that header on to PHP.",
  ],
  wrong_key: () => [
    "WooCommerce does not know that consumer key",
    `${NEW_KEY} Behind a proxy, WordPress must also know that it is served over https.`,
  ],
  wrong_secret: () => ["the consumer secret is wrong, or the key may not read", NEW_KEY],
  weak_user: () => ["the key's user may not manage the shop", "Add a key for an administrator or a shop manager."],
  read_only: () => ["the key may only read", NEW_KEY],
} satisfies Record<string, Words>;

/** A shop works in spite of these. */
const CAUTIONS = {
  clock: (minutes) => [
    `the site's clock and Guichet's are ${minutes} minutes apart, so a sync can miss changes`,
    "Have both servers set their clocks by NTP.",
  ],
  webhooks_disabled: (topics) => [`the webhooks for ${topics} are disabled or paused`, CONNECT],
  webhooks_missing: (topics) => [`there is no webhook for ${topics}`, CONNECT],
  statuses: (slugs) => [
    `orders that are ${slugs} allow no change`,
    `Say what each status means in the console, or under woocommerce.statuses in ${CONFIG_FILE}.`,
  ],
  origin: (origin) => [
    `the widget will not show on ${origin}`,
    `Add it to the sites in the console's settings, or to origins in ${CONFIG_FILE}.`,
  ],
  no_refunds: (gateways) => [`${gateways} cannot refund through WooCommerce`, "Staff get those refunds as tasks."],
} satisfies Record<string, Words>;

const WORDS: Record<Code, Words> = { ...OBSTACLES, ...CAUTIONS };

type Code = keyof typeof OBSTACLES | keyof typeof CAUTIONS;
export const CODES = Object.keys(WORDS) as [Code, ...Code[]];

export interface Finding {
  code: Code;
  /** What it is about, such as an address or a list of names. */
  subject: string;
  what: string;
  fix: string;
}

export function finding(code: Code, subject = ""): Finding {
  const [what, fix] = WORDS[code](subject);
  return { code, subject, what, fix };
}

export class Obstacle extends GuichetError {
  readonly finding: Finding;

  constructor(code: keyof typeof OBSTACLES, subject?: string) {
    const found = finding(code, subject);
    super("bad_setting", `${found.what}. ${found.fix}`);
    this.finding = found;
  }
}
