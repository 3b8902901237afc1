// The double's products, stock and customers, and what staff do to them. Prices are in minor units.
import { Site, slugOf } from "./site.ts";

export const LYON = { address_1: "3 rue des Lilas", city: "Lyon", postcode: "69003", country: "FR" };

const NAME = { first_name: "", last_name: "", company: "" };
const PLACE = { address_1: "", address_2: "", city: "", state: "", postcode: "", country: "" };
/** A field that nobody filled in is an empty string, never null. */
export const address = (fields = {}) => ({ ...NAME, ...PLACE, phone: "", ...fields });

/** A product or a variation. */
interface Article {
  /** May be blank. A variation with none shows its parent's. */
  sku?: string;
  /** Null for one that has no price, and so cannot be bought. */
  price?: number | null;
  salePrice?: number | null;
  /** Null if it is not counted. A variation then draws on its parent's stock, if that is counted. */
  stock?: number | null;
  /** For one whose stock is not counted. */
  stockStatus?: "instock" | "outofstock" | "onbackorder";
  backorders?: "no" | "notify" | "yes";
  /** A variation that staff have switched off is `private`. */
  status?: "publish" | "draft" | "pending" | "private";
  /** HTML. */
  description?: string;
  /** The name of a file. A variation with none shows its parent's. */
  image?: string | null;
  virtual?: boolean;
}

interface ProductFields extends Article {
  /** Default: `variable` if it has variations. */
  type?: "simple" | "variable" | "grouped" | "external";
  visibility?: "visible" | "catalog" | "search" | "hidden";
  shortDescription?: string;
  categories?: string[];
  tags?: string[];
  /** The products of a grouped one. */
  children?: { id: number }[];
  /** An option that is left blank stands for "any", which the customer chooses. */
  variations?: (Article & { options: Record<string, string> })[];
}

const ARTICLE = {
  ...{ sku: "", price: null, salePrice: null, stock: null, stockStatus: "instock", backorders: "no" },
  ...{ status: "publish", description: "", image: null, virtual: false },
};

export const priceOf = (article) => article.salePrice ?? article.price;
export const skuOf = (article) => article.sku || (article.parent?.sku ?? "");
/** The product or variation whose stock an article draws on, if that is counted. */
export const stockHolder = (article) => [article, article.parent].find((it) => it && it.stock !== null);

export class Catalog extends Site {
  /** Whether saving a variation also saves its parent, moving its time and sending its webhook. */
  variationSavesParent = true;
  /** By id, with the variations. */
  readonly products = new Map();
  /** By id. They are all the site's users, whatever their role. */
  readonly customers = new Map();
  readonly #termIds = new Map<string, number>();

  /** `name` is plain text, which the API gives with entities: "Tea &amp; cake". */
  addProduct(name: string, { variations = [], ...fields }: ProductFields = {}) {
    const product = this.#addArticle({
      ...{ name, slug: slugOf(name), type: variations.length > 0 ? "variable" : "simple", visibility: "visible" },
      ...{ shortDescription: "", categories: [], tags: [], children: [], variations: [], ...fields },
    });
    for (const variation of variations) this.addVariation(product, variation);
    return product;
  }

  addVariation(parent, fields) {
    const chosen = Object.values(fields.options).filter(Boolean).join(", ");
    const name = chosen ? `${parent.name} - ${chosen}` : parent.name;
    const variation = this.#addArticle({ name, slug: slugOf(name), type: "variation", parent, ...fields });
    parent.variations.push(variation);
    if (this.variationSavesParent) this.changeProduct(parent);
    return variation;
  }

  /** The product or variation that has this SKU of its own. */
  product(sku: string) {
    for (const article of this.products.values()) if (article.sku === sku) return article;
  }

  changeProduct(article, changes = {}) {
    Object.assign(article, changes, { modified: this.time() });
    this.announce("product.updated", article);
    if (article.parent && this.variationSavesParent) this.changeProduct(article.parent);
    return article;
  }

  /** It leaves the lists, but can still be read by its id. */
  trashProduct(product): void {
    for (const article of [product, ...(product.variations ?? [])]) {
      Object.assign(article, { status: "trash", modified: this.time() });
      this.announce("product.deleted", article);
    }
  }

  /** For good. Only the trash sends a webhook. */
  deleteProduct(article): void {
    for (const { id } of [article, ...(article.variations ?? [])]) this.products.delete(id);
    const { parent } = article;
    if (parent) this.changeProduct(parent, { variations: parent.variations.filter((it) => it !== article) });
  }

  /** Nothing stops stock from going below zero. Returns whether it is counted. */
  moveStock(article, change: number): boolean {
    const holder = article && this.products.has(article.id) && stockHolder(article);
    if (holder) this.changeProduct(holder, { stock: holder.stock + change });
    return Boolean(holder);
  }

  termId(name: string): number {
    if (!this.#termIds.has(name)) this.#termIds.set(name, this.nextId("term"));
    return this.#termIds.get(name);
  }

  /** `fields` may have a `role`, an `email`, an `id`, and an `address`, which is null for one who has given none. */
  addCustomer(firstName: string, { address: place = LYON, ...fields } = {}) {
    const name = { first_name: firstName, last_name: "Martin" };
    const username = firstName.toLowerCase();
    const { email = `${username}@example.com` } = fields;
    const customer = {
      ...{ id: this.nextId("user"), ...name, username, email, role: "customer", meta: [] },
      billing: address(place ? { ...name, ...place, email } : { email: "" }),
      shipping: address(place ? { ...name, ...place } : {}),
      ...{ created: this.time(), modified: this.time(), ...fields },
    };
    this.customers.set(customer.id, customer);
    this.announce("customer.created", customer);
    return customer;
  }

  changeCustomer(customer, changes = {}) {
    this.announce("customer.updated", customer);
    return Object.assign(customer, changes, { modified: this.time() });
  }

  #addArticle(fields) {
    const article = { id: this.nextId(), ...ARTICLE, created: this.time(), modified: this.time(), ...fields };
    article.imageId = this.nextId();
    this.products.set(article.id, article);
    this.announce("product.created", article);
    return article;
  }
}
