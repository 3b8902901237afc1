// An address, a name or a line takes several columns. What a file has no column for comes from the known record.

import { groupBy } from "../../base/group.ts";
import type { Address, Customer, Order, OrderLine, Parcel, Product } from "../../shop/records.ts";
import type { Warnings } from "../messages/index.ts";
import { hasName } from "../names.ts";
import type { CustomerPatch, LinePart, NamePart, OptionPart, OrderPatch, ProductPatch } from "../source.ts";
import { fold } from "../text.ts";
import { overlay } from "./merge.ts";

export const BLANK_ADDRESS: Address = { line1: "", line2: "", city: "", region: "", postalCode: "", country: "" };

export function completeCustomer(stated: CustomerPatch, known: Customer | undefined, warnings: Warnings) {
  const { parts, ...patch } = stated;
  if (parts?.address) patch.address = completeAddress(parts.address, known?.address);
  if (parts?.name) patch.name = completeName(parts.name, known, warnings);
  return patch;
}

export function completeProduct({ parts, ...patch }: ProductPatch, known: Product | undefined): ProductPatch {
  if (parts?.options) patch.options = completeOptions(parts.options, known?.options ?? {});
  if (patch.categories) patch.categories = patch.categories.length > 0 ? [...new Set(patch.categories)] : null;
  return patch;
}

export function completeOrder({ parts, ...patch }: OrderPatch, known: Order | undefined): OrderPatch {
  if (parts?.address) patch.address = completeAddress(parts.address, known?.address);
  // Once the rest has left, the counts of a part shipment would keep it from being returned.
  const hasRestLeft =
    known?.status === "partly_shipped" && (patch.status === "shipped" || patch.status === "delivered");
  if (hasRestLeft) patch.lines ??= known.lines.map(({ shipped: _, ...line }) => line);
  if (parts?.lines) patch.lines = completeLines(parts.lines, patch.lines ?? known?.lines ?? []);
  if (parts?.parcels) patch.parcels = completeParcels(parts.parcels, known?.parcels ?? []);
  return patch;
}

/** A country or a region alone is not an address: spreadsheets fill those in even on rows that have none. */
function completeAddress(parts: Partial<Address>, known: Address | null | undefined): Address | null {
  const address = overlay(known ?? BLANK_ADDRESS, parts);
  return address.line1 || address.line2 || address.city || address.postalCode ? address : null;
}

/** A name is stored whole, so one half can only be replaced where it is plain which words those are. */
function completeName({ which, text }: NamePart, known: Customer | undefined, warnings: Warnings): string {
  const isUnnamed = !known || known.name === known.id || known.name === known.email;
  if (isUnnamed) return text;
  if (hasName(known.name, text)) return known.name;
  const [first, last, ...more] = known.name.split(" ");
  if (more.length === 0 && which === "last") return `${first} ${text}`;
  if (more.length === 0 && last) return `${text} ${last}`;
  warnings.count(known.id, { code: "name_kept", field: `${which}_name` });
  return known.name;
}

function completeOptions(parts: OptionPart[], known: Product["options"]): Product["options"] {
  const options = new Map(Object.entries(known));
  for (const { name, aliases, value } of parts) {
    const key = [...options.keys()].find((it) => aliases.some((alias) => fold(alias) === fold(it))) ?? name;
    if (value === null) options.delete(key);
    else options.set(key, value);
  }
  return Object.fromEntries(options);
}

/** The file's rows are the order's lines. Each is matched with a known line by its SKU, or else by its name. */
function completeLines(parts: LinePart[], known: OrderLine[]): OrderLine[] {
  const bySku = groupBy(known, (line) => line.sku);
  const byName = groupBy(known, (line) => line.name);
  // If a table has no quantities and more rows than the order has lines, each row is one unit.
  const isRowPerUnit = parts.length > known.length;
  return parts.map((part) => {
    const same = (part.sku ? bySku.get(part.sku) : byName.get(part.name ?? ""))?.shift();
    const { sku = same?.sku ?? null, unitPrice, unreturnable = same?.unreturnable, shipped = same?.shipped } = part;
    const quantity = part.quantity ?? (isRowPerUnit ? 1 : (same?.quantity ?? 1));
    const statedCost = quantity === (part.quantity ?? 1) ? part.cost : undefined;
    const knownCost = same?.quantity === quantity && same.unitPrice === unitPrice ? same.cost : null;
    const name = part.name ?? same?.name ?? sku ?? "";
    return {
      sku,
      name,
      quantity,
      unitPrice,
      cost: statedCost ?? knownCost,
      ...(unreturnable && { unreturnable }),
      ...(typeof shipped === "number" && { shipped: Math.min(shipped, quantity) }),
    };
  });
}

/** A part with no number is about every parcel. A new number keeps the carrier, but not the link to the old one. */
function completeParcels(parts: Partial<Parcel>[], known: Parcel[]): Parcel[] {
  const byNumber = new Map(known.map((parcel) => [parcel.number, parcel]));
  const [carrier = null, another] = new Set(known.map((parcel) => parcel.carrier));
  const usualCarrier = another === undefined ? carrier : null;
  return parts.flatMap(({ number, ...rest }) => {
    if (number === undefined) return known.map((parcel) => overlay(parcel, rest));
    return overlay(byNumber.get(number) ?? { number, carrier: usualCarrier, url: null }, rest);
  });
}
