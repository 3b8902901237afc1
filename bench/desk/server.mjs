// The built `guichet serve`, with its usual settings and limits, and a client for it.
import { spawn } from "node:child_process";
import { createHmac, randomBytes } from "node:crypto";
import { once } from "node:events";
import { openSync, readFileSync, writeFileSync } from "node:fs";
import { Agent, request as httpRequest } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";

const MAIN = fileURLToPath(new URL("../../dist/cli/main.js", import.meta.url));
/** Tells this process what the server has used. It does nothing until it is asked. */
const PROBE = `data:text/javascript,process.on("message", () => process.send(process.resourceUsage())).channel.unref()`;
const SHOP_SITE = "https://shop.example";
/** By default, staff would have to approve all but the day's first 200 refunds. */
const CONFIG = { origins: [SHOP_SITE], refunds: { approve_above: { per_shop_day: 1_000_000 } } };

/** `config` and `env` add to its settings. */
export async function startDesk({ location, folder, modelUrl, config, env }) {
  const [secret, adminToken] = [randomBytes(24).toString("hex"), randomBytes(24).toString("hex")];
  const log = join(folder, `${randomBytes(4).toString("hex")}.log`);
  writeFileSync(join(folder, "guichet.yaml"), JSON.stringify({ ...CONFIG, ...config }));
  // So `node --cpu-prof bench/desk.mjs` profiles the server too.
  const server = spawn(process.execPath, [...process.execArgv, "--import", PROBE, MAIN, "serve"], {
    cwd: folder,
    stdio: ["ignore", "pipe", openSync(log, "w"), "ipc"],
    env: {
      PORT: "0",
      GUICHET_DB: location,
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
      if (response.statusCode >= 300) throw new Error(`${method} ${path} got ${response.statusCode}: ${answer}`);
      return JSON.parse(answer);
    },

    async usage() {
      server.send("usage");
      const [{ userCPUTime, systemCPUTime, maxRSS }] = await once(server, "message");
      return { cpuMs: (userCPUTime + systemCPUTime) / 1000, peakMB: maxRSS / 1024 };
    },

    errors: () => readFileSync(log, "utf8").match(/^.*"(level|severity)":(50|60|"error"|"fatal").*$/gim) ?? [],

    async stop() {
      agent.destroy();
      server.kill();
      await exited;
    },
  };
}
