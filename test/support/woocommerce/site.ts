// The settings of the double's site, and how it writes amounts and times. The double keeps amounts in minor units, with
// fractions where WooCommerce keeps them too, and times in milliseconds that stop at the second.

export const sum = (amounts) => amounts.reduce((total, amount) => total + amount, 0);

const DIGITS = { JPY: 0, KRW: 0, CLP: 0, VND: 0, ISK: 0, KWD: 3, BHD: 3, JOD: 3, OMR: 3, TND: 3 };
export const digitsOf = (currency) => DIGITS[currency] ?? 2;
export const minor = (text, currency) => Number((Number(text) * 10 ** digitsOf(currency)).toFixed(6));

/** Rounds as PHP does, which first forgets the error of a float. */
function round(value, halfDown = false) {
  const size = Number(Math.abs(value).toFixed(6));
  return Math.sign(value) * (halfDown ? Math.ceil(size - 0.5) : Math.round(size)) || 0;
}

export const decimal = (amount, currency, places) =>
  (round(amount * 10 ** (places - digitsOf(currency))) / 10 ** places).toFixed(places);

export const escaped = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
export const slugOf = (text) => text.toLowerCase().replace(/[^a-z0-9]+/g, "-");

/** Times have no zone, even those in GMT. */
export const gmt = (at) => (at === null ? null : new Date(at).toISOString().slice(0, 19));

export class Site {
  origin = "https://grain.example";
  /** Such as "/shop", for a site in a sub-folder. */
  folder = "";
  /**
   * Before 11, keys do not work with `?rest_route=`, records changed in the same second come in no fixed order, and
   * `dates_are_gmt` shifts a date that ends in "Z" by the site's offset.
   */
  version: "10.4.0" | "11.3.0" = "10.4.0";
  /** In hours. */
  gmtOffset = 2;
  currency = "EUR";
  /** The owner sets this, whatever the currency. It is also the default `dp` of an order in any other currency. */
  decimals = 2;
  /** For example 0.2. It applies to goods, delivery and fees. */
  taxRate = 0;
  /** By the country that an order goes to, where that is not `taxRate`. */
  taxRates: Record<string, number> = {};
  /** Whether the catalogue's prices include `taxRate`. The lines of an order never do. */
  pricesIncludeTax = false;
  /** The webhooks that are due, whether or not anyone has subscribed. Their bodies are made when they are sent. */
  readonly events: { topic: string; id: number }[] = [];
  readonly now: () => number;
  readonly #lastIds = { post: 100, user: 1, item: 500, meta: 9000, note: 300, term: 15, webhook: 0, parcel: 0 };

  constructor(now = Date.now) {
    this.now = now;
  }

  get url(): string {
    return this.origin + this.folder;
  }

  get isRecent(): boolean {
    return this.version !== "10.4.0";
  }

  /** Products, variations, pictures, orders and refunds are all posts, and share one series of ids. */
  nextId(table = "post"): number {
    return ++this.#lastIds[table];
  }

  time(): number {
    return Math.floor(this.now() / 1000) * 1000;
  }

  /** A date as the API gives it: in the site's zone, and in GMT. */
  dates(name: string, at: number | null) {
    return { [name]: at === null ? null : gmt(at + this.gmtOffset * 3_600_000), [`${name}_gmt`]: gmt(at) };
  }

  /** To the shop's decimals. An order in another currency comes from a plugin, which uses that currency's. */
  round(amount: number, currency: string, halfDown = false): number {
    const step = currency === this.currency ? 10 ** (digitsOf(currency) - this.decimals) : 1;
    return round(amount / step, halfDown) * step;
  }

  announce(topic: string, { id }): void {
    const last = this.events.at(-1);
    if (last?.topic !== topic || last.id !== id) this.events.push({ topic, id });
  }

  /** Replaces the entry with that key, if there is one. Null removes it. */
  setMeta(record, key: string, value): void {
    const id = record.meta.find((it) => it.key === key)?.id ?? this.nextId("meta");
    record.meta = record.meta.filter((it) => it.key !== key);
    if (value !== null) record.meta.push({ id, key, value });
  }
}

export const metaOf = (record, key) => record.meta.find((it) => it.key === key)?.value;
