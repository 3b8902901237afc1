import { backUp, type Contents, restore } from "../../db/backup.ts";
import { GuichetError } from "../../runtime/index.ts";
import { print, printJson } from "../output.ts";
import { DEFAULT_DATABASE, databaseLocation } from "../setup.ts";

type Flags = { json?: boolean };

export async function runBackup(file: string, flags: Flags): Promise<void> {
  const location = databaseLocation();
  if (location === undefined) throw new GuichetError("bad_setting", "there is no database to back up: set GUICHET_DB");
  report(`Saved to ${file}`, await backUp(location, file), flags);
}

export async function runRestore(file: string, flags: Flags): Promise<void> {
  report(`Restored from ${file}`, await restore(file, databaseLocation() ?? DEFAULT_DATABASE), flags);
}

function report(done: string, rows: Contents, { json }: Flags): void {
  if (json) printJson({ rows });
  else print(`${done}: ${rows.conversations} conversation(s), ${rows.ledger} ledger entries, ${rows.jobs} job(s).`);
}
