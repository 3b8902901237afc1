import { randomUUID } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import pg from "pg";

/** An empty database: on the server that TEST_POSTGRES names, or else in a SQLite file. */
export async function scratchDatabase() {
  const server = process.env.TEST_POSTGRES;
  if (!server) {
    const folder = mkdtempSync(join(tmpdir(), "billing-"));
    return { location: join(folder, "billing.db"), drop: async () => rmSync(folder, { recursive: true }) };
  }
  const name = `billing_${randomUUID().replaceAll("-", "")}`;
  const admin = new pg.Client(server);
  await admin.connect();
  await admin.query(`create database ${name}`);
  const url = new URL(server);
  url.pathname = name;
  async function drop() {
    await admin.query(`drop database ${name}`).finally(() => admin.end());
  }
  return { location: url.href, drop };
}
