// The library reads some cells differently from how a spreadsheet shows them. Those are rewritten as text beforehand.
import { strFromU8, strToU8, type Unzipped } from "fflate";

const CELL = /<((?:\w+:)?)c( [^<>]*)(?<!\/)>((?:(?!<\1c ).)*?)<\/\1c>/gs;
const VALUE = /<(?:\w+:)?v>([^<]*)</;
const FORMULA = /<(?:\w+:)?f[ >/]/;

/** Starts the text that stands for a number with hidden decimals. It is a private-use character, which nobody types. */
const ROUNDED = "\ue000";

/** The formats that every workbook has without listing them, as far as they show a fixed number of decimals. */
const BUILT_IN_FORMATS = new Map([
  ...["1", "3", "5", "6", "37", "38", "41", "42"].map((id) => [id, "0"] as const),
  ...["2", "4", "7", "8", "39", "40", "43", "44"].map((id) => [id, "0.00"] as const),
]);

/** How a style shows a number: the digits that it pads it to, and the decimals that it rounds it to. */
type Style = { width?: number; decimals?: number };

export function asShown(parts: Unzipped): Unzipped {
  const styles = readStyles(strFromU8(parts["xl/styles.xml"] ?? new Uint8Array()));
  for (const [name, bytes] of Object.entries(parts)) {
    if (!name.startsWith("xl/worksheets/")) continue;
    const xml = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
    const hasFormats = styles.some(({ width, decimals }) => width !== undefined || decimals !== undefined);
    if (!hasFormats && ![' t="e"', "<f", ":f>"].some((mark) => xml.includes(mark))) continue;
    const rewritten = xml.toString().replace(CELL, (cell, prefix: string, attributes: string, content: string) => {
      const text = shown(attributes, content, styles);
      if (text === undefined) return cell;
      return `<${prefix}c${attributes.replace(/ t="\w+"/, "")} t="str"><${prefix}v>${text}</${prefix}v></${prefix}c>`;
    });
    parts[name] = strToU8(rewritten);
  }
  return parts;
}

/** The library reads an error or an uncalculated formula as an empty cell, which for a stock would mean no limit. */
function shown(attributes: string, content: string, styles: Style[]): string | undefined {
  const type = attribute(attributes, "t") ?? "n";
  const value = VALUE.exec(content)?.[1] ?? "";
  if (type === "e") return value;
  if (type !== "n") return undefined;
  if (value === "") return FORMULA.test(content) ? "#N/A" : undefined;
  const { width, decimals } = styles[Number(attribute(attributes, "s") ?? 0)] ?? {};
  if (width && /^\d+$/.test(value)) return value.padStart(width, "0");
  const hidesDecimals = decimals !== undefined && (value.split(".")[1]?.length ?? 0) > decimals;
  return hidesDecimals ? `${ROUNDED}${decimals} ${value}` : undefined;
}

/** The number in a cell that `asShown` has marked, and how many of its decimals the sheet shows. */
export function readRounded(cell: unknown): { value: number; decimals: number } | undefined {
  if (typeof cell !== "string" || !cell.startsWith(ROUNDED)) return undefined;
  const [decimals, value] = cell.slice(ROUNDED.length).split(" ");
  return { value: Number(value), decimals: Number(decimals) };
}

function readStyles(styles: string): Style[] {
  const tags = (name: string, xml: string) => xml.match(new RegExp(`<(?:\\w+:)?${name} [^<>]*>`, "g")) ?? [];
  const codes = new Map(
    tags("numFmt", styles).map((tag) => [attribute(tag, "numFmtId"), attribute(tag, "formatCode")]),
  );
  return tags("xf", /cellXfs.*cellXfs/s.exec(styles)?.[0] ?? "").map((tag) => {
    const id = attribute(tag, "numFmtId") ?? "";
    return styleOf(codes.get(id) ?? BUILT_IN_FORMATS.get(id) ?? "");
  });
}

/** The format `00000` shows 1000 as the postcode 01000, and `#,##0.00 "€"` shows 8.3345 as 8.33 €. */
function styleOf(code: string): Style {
  if (/^0{2,}$/.test(code)) return { width: code.length };
  const withoutLabels = code.replace(/&quot;.*?&quot;|\[.*?\]|[\\_*].|[\p{Sc}\s()]/gu, "");
  const [number, fraction = ""] = /^[#,0]*0(?:\.(0+))?(?=;|$)/.exec(withoutLabels) ?? [];
  return number ? { decimals: fraction.length } : {};
}

function attribute(tag: string, name: string): string | undefined {
  return tag.split(` ${name}="`)[1]?.split('"')[0];
}
