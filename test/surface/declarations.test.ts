import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { compareShapes } from "../../scripts/surface/compare.mjs";
import { declarationShapes } from "../../scripts/surface/declarations.mjs";
import { writeShapes } from "../../scripts/surface/lines.mjs";

const ENTRY = `type Entry = { kind: "refund" | "note"; cents: number; reason?: string };`;
const RELEASED = `
  ${ENTRY}
  type Event = { type: "said"; text: string } | { type: "asked"; text: string } | { type: "ended" };
  interface Order { id: string; status: "open" | "paid"; entries: Entry[]; replaces: Order | null }
  export interface Options { name: string; limit?: number; onEvent?(event: Event): void }
  export interface Store<Data> { data: Data; map<Other>(other: Other): Store<Other> }
  export interface Runtime { find(id: string | number): Promise<Order> }
  export declare function open(options: Options, store?: Store<string>): Runtime;
  export declare function stop(runtime: Runtime): void;
  export declare function offer(terms: { total?: string } | Refusal): void;
  interface Refusal { why: string }
  export declare class Failure { code: string; private secret; }
  export {};`;

const VARIANTS = `type Entry = { cents: number } & ({ kind: "refund"; reason?: string } | { kind: "note"; reason?: undefined });`;

const UNCHANGED = [
  ["a private type is renamed", /\bOrder\b/g, "Purchase"],
  ["a comment is added", "interface Order", "/** An order. */ interface Order"],
  ["members are reordered", "name: string; limit?: number;", "limit?: number; name: string;"],
  ["a private member is removed", "private secret;", ""],
  ["an object is split into variants that read the same", ENTRY, VARIANTS],
];

const ADDED = [
  ["a result's union gains a string", `"open" | "paid"`, `"open" | "paid" | "lost"`, `.status: "lost"`],
  ["a result gains a member", "id: string;", "id: string; total: number;", ".total: number"],
  ["an input gains an optional member", "name: string;", "name: string; debug?: boolean;", ".debug?: boolean"],
  ["an input is widened", "name: string;", "name: string | null;", ".name: null"],
  ["an input may be another object", "options: Options", "options: Options | { file: string }", "[some].file"],
  ["an input becomes optional", "name: string;", "name?: string;", ".name: string, now it?: string"],
  ["a callback is told more", "event: Event", "event: Event, at: number", ".onEvent(1): number"],
  ["a union gains a variant", `{ type: "ended" }`, `{ type: "ended" } | { type: "left"; why: string }`, `"left"`],
  ["what Guichet makes gains a method", "Runtime {", "Runtime { close(): void;", ".close: function"],
  ["a private type is exported", "interface Order", "export interface Order", "type Order"],
];

const BROKEN = [
  ["an export is removed", "export declare function stop", "declare function stop", " stop"],
  ["a class is exported only as a type", /export (declare class.*)/, "$1 export type { Failure };", " Failure"],
  ["a parameter is narrowed", "id: string | number", "id: string", ".find(0): number | string, now it: string"],
  ["a parameter becomes required", "store?:", "store:", "open(1)"],
  ["a required parameter is added", "runtime: Runtime", "runtime: Runtime, why: string", "stop(1)"],
  ["an optional input becomes required", "limit?:", "limit:", ".limit"],
  ["one of an input's alternatives demands more", "total?:", "total:", "[some].total"],
  ["an input gains a required member", "name: string;", "name: string; key: string;", ".key"],
  ["what programs implement gains a method", "data: Data;", "data: Data; flush(): void;", ".flush"],
  ["a result's member is removed", "cents: number;", "", ".entries[].cents"],
  ["a result's member is retyped", "cents: number", "cents: string", ".entries[].cents"],
  ["a result's member becomes optional", "cents:", "cents?:", ".entries[].cents"],
  ["a result may now be null", "Promise<Order>", "Promise<Order | null>", "<Promise>"],
  ["a result's union loses a string", `"open" | "paid"`, `"open"`, ".status"],
  ["one variant loses a member", `"asked"; text: string`, `"asked"`, `[type="asked"].text`],
];

// Starting the compiler is slow, so each version is an entry point of one package.
const cases = [["released", "", ""], ...UNCHANGED, ...ADDED, ...BROKEN];
const folder = mkdtempSync(join(tmpdir(), "guichet-surface-"));
let shapes;

beforeAll(() => {
  const exports = {};
  for (const [index, [name, from, to]] of cases.entries()) {
    const text = RELEASED.replace(from, to);
    if (index > 0) expect(text, name).not.toBe(RELEASED);
    mkdirSync(join(folder, `v${index}`));
    writeFileSync(join(folder, `v${index}/index.d.ts`), text);
    exports[`./v${index}`] = { types: `./v${index}/index.d.ts` };
  }
  writeFileSync(join(folder, "package.json"), JSON.stringify({ name: "lib", type: "module", exports }));
  shapes = [...declarationShapes(folder)];
});
afterAll(() => rmSync(folder, { recursive: true }));

function version(name) {
  const entry = `lib/v${cases.findIndex(([it]) => it === name)} `;
  const own = shapes.filter(([root]) => root.startsWith(entry));
  return new Map(own.map(([root, shape]) => [root.replace(entry, "lib "), shape]));
}

const snapshot = () => writeShapes(version("released"));

test.each(UNCHANGED)("nothing changes when %s", (name) => {
  expect(writeShapes(version(name))).toBe(snapshot());
  expect(compareShapes(snapshot(), version(name))).toEqual({ broken: [], added: [] });
});

test.each(ADDED)("it is an addition when %s", (name, _from, _to, line) => {
  const { broken, added } = compareShapes(snapshot(), version(name));
  expect(broken).toEqual([]);
  expect(added).toContainEqual(expect.stringContaining(line));
});

test.each(BROKEN)("it is a break when %s", (name, _from, _to, line) => {
  expect(compareShapes(snapshot(), version(name)).broken).toContainEqual(expect.stringContaining(line));
});

test.each(ADDED.slice(0, 3))("every recorded line stays when %s", (name) => {
  expect(writeShapes(version(name)).split("\n")).toEqual(expect.arrayContaining(snapshot().split("\n")));
});
