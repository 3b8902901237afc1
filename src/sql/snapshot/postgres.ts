// Rows are copied in PostgreSQL's own text form, so every type comes back exactly.
import type { Query } from "../driver.ts";
import { type Copier, leftOut, noSuchTable } from "./copier.ts";

/** All names are quoted as need be. */
interface Table {
  name: string;
  rowType: string;
  /** Without the generated ones. */
  columns: string;
  sequences: string[];
  triggers: string[];
  /** The tables that have a foreign key to it. */
  children: string[];
}

const DESCRIBE = `
  select json_build_object(
    'name', t.oid::regclass::text,
    'rowType', t.reltype::regtype::text,
    'columns', (
      select string_agg(quote_ident(attname), ', ') from pg_attribute
      where attrelid = t.oid and attnum > 0 and not attisdropped and attgenerated = ''),
    'sequences', array(
      select s.oid::regclass::text from pg_class s where s.relkind = 'S' and s.oid in (
        select objid from pg_depend where refobjid = t.oid
        union select refobjid from pg_depend join pg_attrdef d on d.oid = objid where d.adrelid = t.oid)),
    'triggers', array(
      select quote_ident(tgname) from pg_trigger where tgrelid = t.oid and not tgisinternal and tgenabled = 'O'),
    'children', array(
      select conrelid::regclass::text from pg_constraint where confrelid = t.oid and conparentid = 0)
  )::text as value
  from pg_class t
  where t.relkind in ('r', 'p') and t.oid = to_regclass(
    (select string_agg(quote_ident(part), '.') from unnest(string_to_array(?::text, '.')) as part))`;

export async function postgresCopier(query: Query, names: readonly string[]): Promise<Copier> {
  const tables = await describe(query, names);
  const sequences = [...new Set(tables.flatMap((table) => table.sequences))];
  const parts = [
    ...tables.map(({ name }) => `(select coalesce(array_agg(t.*)::text, '{}') from ${name} t)`),
    ...sequences.map((name) => `(select json_build_array(last_value::text, is_called)::text from ${name})`),
  ];
  const copy = `select to_json(array[${parts.join(", ")}])::text as value`;
  const empty = together(tables.map(({ name }) => `delete from ${name}`));
  const fill = together(
    tables.map(
      ({ name, columns, rowType }) =>
        `insert into ${name} (${columns}) overriding system value select ${columns} from unnest(?::text::${rowType}[])`,
    ),
  );
  const switchTriggers = (how: "disable" | "enable") =>
    tables.flatMap(({ name, triggers }) => triggers.map((trigger) => `alter table ${name} ${how} trigger ${trigger}`));
  const [disable, enable] = [switchTriggers("disable"), switchTriggers("enable")];
  // A table cannot be altered while a deferred check of it is pending.
  if (enable.length > 0) enable.unshift("set constraints all immediate");
  const setSequence = "setval(?::text::regclass, ?::text::bigint, ?::text::boolean)";
  const setSequences = `select array[${sequences.map(() => setSequence).join(", ")}]::text as value`;

  return async (query) => {
    const [json = "[]"] = await query(copy);
    const copies: string[] = JSON.parse(json);
    const positions = sequences.flatMap((name, index) => {
      const [last, isCalled]: [string, boolean] = JSON.parse(copies[tables.length + index] ?? "");
      return [name, last, String(isCalled)];
    });
    return async (query) => {
      for (const statement of [...disable, empty]) await query(statement);
      await query(fill, copies.slice(0, tables.length));
      for (const statement of enable) await query(statement);
      if (sequences.length > 0) await query(setSequences, positions);
    };
  };
}

async function describe(query: Query, names: readonly string[]): Promise<Table[]> {
  const tables = new Map<string, Table>();
  for (const name of names) {
    const [json] = await query(DESCRIBE, [name]);
    if (json === undefined) throw noSuchTable(name);
    const table: Table = JSON.parse(json);
    tables.set(table.name, table);
  }
  for (const { name, children } of tables.values()) {
    const child = children.find((it) => !tables.has(it));
    if (child) throw leftOut(child, name);
  }
  return [...tables.values()];
}

/** Foreign keys are checked when a statement ends, so within one the order of tables does not matter, nor do cycles. */
function together(statements: string[]): string {
  return `with ${statements.map((statement, index) => `guichet_${index} as (${statement})`).join(", ")} select`;
}
