// Runs the real Medusa on loopback, on a database of its own, with no admin pages and no telemetry.
import { randomUUID } from "node:crypto";
import { join } from "node:path";
import pg from "pg";
import { startBank } from "./bank.ts";
import { run, serve } from "./child.ts";
import { freePort, send } from "./loopback.ts";

export type Medusa = Awaited<ReturnType<typeof startMedusa>>;

const BACKEND = join(import.meta.dirname, "backend");
const ADMIN = { email: "staff@shop.example", password: randomUUID() };

/** `folder` gets its log. Its subscriber sends hints to `hintsTo`, which is Guichet's address. */
export async function startMedusa({ folder, hintsTo }: { folder: string; hintsTo: string }) {
  const [bank, database, port] = await Promise.all([startBank(), newDatabase(), freePort()]);
  const [url, secret] = [`http://127.0.0.1:${port}`, randomUUID()];
  const cli = {
    script: join(BACKEND, "node_modules/@medusajs/cli/cli.js"),
    cwd: BACKEND,
    log: join(folder, "medusa.log"),
    env: {
      NODE_ENV: "production",
      MEDUSA_DISABLE_TELEMETRY: "true",
      XDG_CONFIG_HOME: folder,
      DATABASE_URL: database.url,
      BANK_URL: bank.url,
      GUICHET_URL: hintsTo,
      GUICHET_HINT_SECRET: secret,
    },
  };
  let kill: (() => Promise<void>) | undefined;
  async function close() {
    await kill?.();
    bank.close();
    await database.drop();
  }

  try {
    await run(cli, "db:migrate", "--skip-scripts", "--skip-search", "--execute-all-links");
    await run(cli, "user", "--email", ADMIN.email, "--password", ADMIN.password);
    kill = await serve(cli, `${url}/health`, "start", "--host", "127.0.0.1", "--port", `${port}`);
    const { token } = await send<{ token: string }>(`${url}/auth/user/emailpass`, {}, ADMIN);
    const asAdmin = { authorization: `Bearer ${token}` };
    const newKey = { title: "Guichet", type: "secret" };
    const { api_key } = await send<{ api_key: { token: string } }>(`${url}/admin/api-keys`, asAdmin, newKey);
    return { url, key: api_key.token, secret, asAdmin, bank, close };
  } catch (error) {
    await close();
    throw error;
  }
}

async function newDatabase() {
  const server = process.env.TEST_POSTGRES;
  if (!server) throw new Error("TEST_POSTGRES is not set. `npm test` starts a PostgreSQL server and sets it");
  const name = `medusa_${randomUUID().replaceAll("-", "")}`;
  const execute = async (statement: string) => {
    const client = new pg.Client(server);
    await client.connect();
    await client.query(statement).finally(() => client.end());
  };
  await execute(`create database ${name}`);
  return { url: new URL(`/${name}`, server).href, drop: () => execute(`drop database ${name} with (force)`) };
}
