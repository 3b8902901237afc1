// Builds the file anew from its live rows, on a connection of its own, so that the server can go on reading.
import Sqlite from "better-sqlite3";
import { answerWith } from "../../base/thread.ts";
import { FULL_TEXT_TABLE } from "../schema/search.ts";

answerWith(({ file, timeout }: { file: string; timeout: number }) => {
  const database = new Sqlite(file, { timeout, fileMustExist: true });
  try {
    database.exec("pragma synchronous = FULL; pragma secure_delete = ON");
    // The full-text index finds its pages by the start of their first word, and keeps that start when the word goes.
    database.exec(`insert into ${FULL_TEXT_TABLE} (${FULL_TEXT_TABLE}) values ('rebuild')`);
    // `secure_delete` misses the copies that rows leave as they move between pages, and all that predates it.
    database.exec("vacuum");
    database.pragma("wal_checkpoint(TRUNCATE)");
  } finally {
    database.close();
  }
});
