// Rows are copied as SQL literals that SQLite writes itself, so no value is rounded on its way through JavaScript.
import type { Query } from "../driver.ts";
import { type Copier, leftOut, noSuchTable, quoted } from "./copier.ts";

/** Names are quoted. `where` picks the rows that are copied. */
type Table = { name: string; columns: string[]; where?: string };

/** The row id is copied too, since it decides the order of rows and the next id. Generated columns are hidden. */
const COLUMNS = `
  select '_rowid_' as value from pragma_table_list(?) where schema = 'main' and type = 'table' and not wr
  union all select name from pragma_table_xinfo(?) where not hidden`;
const CHILDREN = `
  select t.name as value from sqlite_master t, pragma_foreign_key_list(t.name) k
  where t.type = 'table' and k."table" = ? collate nocase`;
const TRIGGERS = `
  select json_array(name, sql) as value from sqlite_master
  where type = 'trigger' and tbl_name = ? collate nocase order by rowid`;

export async function sqliteCopier(query: Query, names: readonly string[]): Promise<Copier> {
  const tables = await describe(query, [...new Set(names)]);
  const triggers: [name: string, definition: string][] = [];
  for (const name of new Set(names)) triggers.push(...(await query(TRIGGERS, [name])).map((it) => JSON.parse(it)));

  const copy = tables.map((table) => `select ${rowsOf(table)} as value from ${scopeOf(table)}`).join(" union all ");
  const before = [
    // This lasts until the transaction ends.
    "pragma defer_foreign_keys = on",
    // SQLite cannot switch a trigger off.
    ...triggers.map(([name]) => `drop trigger ${quoted(name)}`),
    ...tables.map((table) => `delete from ${scopeOf(table)}`),
  ];
  const after = triggers.map(([, definition]) => definition);

  return async (query) => {
    const copies = await query(copy);
    const fill = tables.flatMap(({ name, columns }, index) =>
      copies[index] ? `insert into ${name} (${columns.join(", ")}) values ${copies[index]}` : [],
    );
    return async (query) => {
      for (const statement of [...before, ...fill, ...after]) await query(statement);
    };
  };
}

async function describe(query: Query, names: string[]): Promise<Table[]> {
  const existing = await query("select name as value from sqlite_master where type = 'table'");
  const tables: Table[] = [];
  for (const name of names) {
    if (!existing.includes(name)) throw noSuchTable(name);
    const child = (await query(CHILDREN, [name])).find((it) => !names.includes(it));
    if (child) throw leftOut(child, name);
    tables.push({ name: quoted(name), columns: (await query(COLUMNS, [name, name])).map(quoted) });
  }
  if (!existing.includes("sqlite_sequence")) return tables;
  // The counters of `autoincrement` are filled first, so that the other rows find them and add none.
  const where = `name in (${names.map((name) => `'${name.replaceAll("'", "''")}'`).join(", ")})`;
  return [{ name: "sqlite_sequence", columns: ["name", "seq"], where }, ...tables];
}

function scopeOf({ name, where }: Table): string {
  return where ? `${name} where ${where}` : name;
}

/** An expression that gives all rows as `(1,'a'),(2,'b')`. */
function rowsOf({ columns }: Table): string {
  return `coalesce(group_concat('(' || ${columns.map(literalOf).join(" || ',' || ")} || ')'), '')`;
}

/** `quote` cuts a text at its first NUL, so such a text goes as bytes. */
function literalOf(column: string): string {
  const bytes = `cast(${column} as blob)`;
  const hasNul = `typeof(${column}) = 'text' and instr(${bytes}, x'00')`;
  return `iif(${hasNul}, 'cast(' || quote(${bytes}) || ' as text)', quote(${column}))`;
}
