// Runs `guichet serve` with the connector named in guichet.yaml, and talks to it as customers and staff do.
import { randomUUID } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { SignJWT } from "jose";
import { run, serve } from "./child.ts";
import { send } from "./loopback.ts";

export type Guichet = Awaited<ReturnType<typeof setUpGuichet>>;

type Turn = { reply: string; state: string; proposal: { id: string; tool: string; total?: string } | null };
type Task = { id: string; kind: string; order_id: string; summary: string; amount: string | null };
type Order = {
  id: string;
  customer_id: string;
  status: string;
  total: string;
  paid: string;
  refunded: string;
  address: { line1: string; city: string };
};
type Books = {
  products: { sku: string; price: string; stock: number }[];
  customers: { id: string }[];
  orders: Order[];
};

const SETTINGS = {
  extensions: [join(import.meta.dirname, "../index.ts")],
  refunds: { approve_above: { per_order: 1000, per_customer_30_days: 10_000, per_shop_day: 10_000 } },
};

/** `env` has the connector's variables. There is no model, so guided mode answers. */
export async function setUpGuichet({
  folder,
  port,
  env,
}: {
  folder: string;
  port: number;
  env: Record<string, string>;
}) {
  const [url, secret, adminToken] = [`http://127.0.0.1:${port}`, randomUUID(), randomUUID()];
  const cli = {
    script: join(import.meta.dirname, "../../../dist/cli/main.js"),
    cwd: folder,
    log: join(folder, "guichet.log"),
    env: {
      ...env,
      PORT: `${port}`,
      GUICHET_DB: "guichet.db",
      GUICHET_SECRET: secret,
      GUICHET_ADMIN_TOKEN: adminToken,
      GUICHET_EMBEDDING_MODEL: "none",
    },
  };
  // JSON is YAML too.
  writeFileSync(join(folder, "guichet.yaml"), JSON.stringify(SETTINGS));
  const bearer = (token: string) => ({ authorization: `Bearer ${token}` });
  const staff = <Answer>(path: string, body?: object) =>
    send<Answer>(`${url}/v1/admin/${path}`, bearer(adminToken), body);
  const books = () => staff<Books>("export");
  let kill: (() => Promise<void>) | undefined;

  return {
    url,
    staff,
    books,
    sync: () => run(cli, "sync"),
    async start() {
      kill = await serve(cli, url, "serve");
    },
    kill: async () => kill?.(),
    order: async (number: string) => (await books()).orders.find(({ id }) => id === number),
    openTasks: async () => (await staff<{ items: Task[] }>("tasks")).items,

    /** A new conversation with a customer who is signed in. */
    async chat(customer: string) {
      const claims = new SignJWT({ sub: customer }).setProtectedHeader({ alg: "HS256" }).setExpirationTime("1h");
      const jwt = await claims.sign(Buffer.from(secret));
      const { id, token } = await send<{ id: string; token: string }>(`${url}/v1/conversations`, bearer(jwt), {});
      const post = (path: string, body = {}) =>
        send<Turn>(`${url}/v1/conversations/${id}/${path}`, bearer(token), body);
      return {
        say: (text: string) => post("messages", { text }),
        async confirm({ proposal, reply }: Turn) {
          if (!proposal) throw new Error(`there is no recap to confirm in: ${reply}`);
          return post(`proposals/${proposal.id}/confirm`);
        },
      };
    },
  };
}
