// The built `guichet serve`, with its usual settings and limits, and a client for it.
import { spawn } from "node:child_process";
import { createHmac, randomBytes } from "node:crypto";
import { once } from "node:events";
import { openSync, readFileSync, writeFileSync } from "node:fs";
import { Agent, request as httpRequest } from "node:http";
import { join, resolve } from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";

const THIS_CHECKOUT = fileURLToPath(new URL("../..", import.meta.url));
const PROBE = new URL("probe.mjs", import.meta.url).href;
const SHOP_SITE = "https://shop.example";
/** What every release understands. By default, staff would have to approve all but the day's first 200 refunds. */
const BASIC_CONFIG = {
  origins: [SHOP_SITE],
  refunds: { approve_above: { per_shop_day: 1_000_000 } },
  budget: { conversation: { usd: 1_000 }, day: { usd: 1_000_000 } },
  prices: { "compatible:scripted": { input: 1, output: 1 } },
};
/** Turns on the features that need a setting and no outside service. The others, such as reports, are always on. */
const FULL_CONFIG = {
  ...BASIC_CONFIG,
  help: join(THIS_CHECKOUT, "bench/help-search/pages"),
  withdrawal: { days: 14 },
  problems: { damaged: { remedies: ["replace", "refund"] }, lost: { remedies: ["refund"] } },
  delivery: { dispatch_days: 2, days: 5 },
};

export function commandIn(checkout = THIS_CHECKOUT) {
  return resolve(checkout, "dist/cli/main.js");
}

/** `config` and `env` add to its settings. */
export async function startDesk({ location, folder, modelUrl, checkout, config, env }) {
  const [secret, adminToken] = [randomBytes(24).toString("hex"), randomBytes(24).toString("hex")];
  const log = join(folder, `${randomBytes(4).toString("hex")}.log`);
  writeFileSync(
    join(folder, "guichet.yaml"),
    JSON.stringify({ ...(checkout ? BASIC_CONFIG : FULL_CONFIG), ...config }),
  );
  // So `node --cpu-prof bench/desk.mjs` profiles the server too.
  const server = spawn(process.execPath, [...process.execArgv, "--import", PROBE, commandIn(checkout), "serve"], {
    cwd: folder,
    stdio: ["ignore", "pipe", openSync(log, "w"), "ipc"],
    env: {
      PORT: "0",
      GUICHET_DB: location,
      // A meaning model is used only if this names its folder, so that one in the usual place changes no figure.
      GUICHET_CACHE: process.env.GUICHET_CACHE ?? folder,
      GUICHET_SECRET: secret,
      GUICHET_ADMIN_TOKEN: adminToken,
      GUICHET_MODEL: "compatible:scripted",
      GUICHET_MODEL_URL: modelUrl,
      ...env,
    },
  });
  const exited = once(server, "exit");
  const [greeting] = await Promise.race([once(server.stdout, "data"), exited]);
  const [origin] = /http:\S+/.exec(greeting) ?? [];
  if (!origin) throw new Error(`the server did not start: ${readFileSync(log, "utf8")}`);
  const agent = new Agent({ keepAlive: true, maxFreeSockets: 1024, timeout: 4_000 });

  async function askProbe(wanted) {
    server.send(wanted);
    return (await once(server, "message"))[0];
  }

  return {
    adminToken,
    origin,
    process: server,

    jwtFor(sub) {
      const parts = [{ alg: "HS256" }, { sub, exp: Math.floor(Date.now() / 1000) + 3600 }];
      const signed = parts.map((part) => Buffer.from(JSON.stringify(part)).toString("base64url")).join(".");
      return `${signed}.${createHmac("sha256", secret).update(signed).digest("base64url")}`;
    },

    async request(method, path, token, body, key) {
      const headers = {
        ...(token !== adminToken && { origin: SHOP_SITE }),
        authorization: `Bearer ${token}`,
        ...(body && { "content-type": "application/json" }),
        ...(key && { "idempotency-key": key }),
      };
      const sent = httpRequest(origin + path, { method, headers, agent }).end(body && JSON.stringify(body));
      const [response] = await once(sent, "response");
      const answer = await text(response);
      const { statusCode: status } = response;
      if (status >= 300) throw Object.assign(new Error(`${method} ${path} got ${status}: ${answer}`), { status });
      return JSON.parse(answer);
    },

    usage: () => askProbe("usage"),
    statements: () => askProbe("statements"),

    errors: () => readFileSync(log, "utf8").match(/^.*"(level|severity)":(50|60|"error"|"fatal").*$/gim) ?? [],

    async stop() {
      agent.destroy();
      server.kill();
      await exited;
    },
  };
}
