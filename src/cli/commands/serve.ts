import { spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import type { Logger } from "pino";
import { loggingTo, serverSettings } from "../../app/server-settings.ts";
import type { Desk } from "../../desk/desk.ts";
import { createAccount } from "../../modules/staff/accounts.ts";
import { createLog } from "../../server/log.ts";
import { startServer } from "../../server/server.ts";
import { demoMail } from "../demo/mail/index.ts";
import { linkDemoProducts } from "../demo/shop.ts";
import { lacksMeaningModel } from "../meaning.ts";
import { columns, print, remark } from "../output.ts";
import { telemetrySettings } from "../serve/telemetry-settings.ts";
import { setting } from "../settings.ts";
import { databaseLocation, withDesk } from "../setup.ts";

/** Whatever still hangs by then, the process ends before a platform's SIGKILL at 10 s. */
const EXIT_AFTER_MS = 9_300;
const DEMO_ADMIN = { email: "demo@example.com", name: "Demo admin", role: "admin" } as const;

export async function run({ open, pull }: { open: boolean; pull?: boolean }): Promise<void> {
  const { address, secret, url, logLevel, ...options } = serverSettings(setting, {
    isDemo: databaseLocation() === undefined,
  });
  const { demo } = options;
  // A log on a disk that is full loses its lines, and the server goes on.
  for (const output of [process.stdout, process.stderr]) output.removeAllListeners("error").on("error", () => {});
  const log = createLog(logLevel, process.stderr);
  const exported = telemetrySettings();
  const telemetry = exported && (await import("../serve/telemetry.ts")).startTelemetry(exported, log);

  let demoUrl: string | undefined;
  await withDesk(
    async (desk) => {
      const password = demo && (await setUpDemo(desk));
      const context = { desk, log, ...options, watchRequests: telemetry?.watchRequests };
      const server = await startServer(context, address);
      demoUrl = demo && server.origin;
      if (demo) await linkDemoProducts(desk.store, server.origin);
      logStrayErrors(log);
      const stopped = askedToStop(log);
      announce(server.origin, password);
      if (demo && open && process.stdout.isTTY) openInBrowser(server.origin);
      if (!demo && desk.config.origins.length === 0)
        log.warn("no site may show the widget yet: list yours under origins in guichet.yaml");
      const stopping = new AbortController();
      const pulling = pull && lacksMeaningModel() && pullMeanwhile(stopping.signal);
      await stopped;
      stopping.abort();
      await pulling;
      const isDrained = await server.stop();
      if (isDrained) log.info("stopped");
      else log.warn("stopped with work under way, which is stored for the next server");
      await telemetry?.flush();
      // That work would only fail on a database that is closed.
      if (!isDrained) process.exit();
    },
    {
      isServer: true,
      secret,
      url: () => url ?? demoUrl,
      modules: demo && [demoMail(print)],
      watchStore: telemetry?.watchStore,
      ...loggingTo(log),
    },
  );
}

/** The desk goes by words until the files are there, and then takes them up by itself. */
async function pullMeanwhile(signal: AbortSignal): Promise<void> {
  remark("Downloading the meaning model (128 MB). Meanwhile, customers are understood by their words alone.");
  const { pull } = await import("./pull.ts");
  if (await pull(signal)) remark("The meaning model is ready.");
}

/** Node and some libraries would print an error whole, with whatever it quotes. */
function logStrayErrors(log: Logger): void {
  console.error = (...parts) => log.error({ err: parts.find((part) => part instanceof Error) }, "something failed");
  process.on("uncaughtException", (err) => {
    log.fatal({ err }, "crashed");
    process.exit(1);
  });
}

/** Some launchers pass a signal on as well, so a second one does not cut the first one's time short. */
function askedToStop(log: Logger): Promise<void> {
  return new Promise<string>((resolve) => process.on("SIGTERM", resolve).on("SIGINT", resolve)).then((signal) => {
    log.info({ signal }, "stopping");
    setTimeout(() => process.exit(), EXIT_AFTER_MS).unref();
  });
}

/** Returns the password of the demo's admin. */
async function setUpDemo(desk: Desk): Promise<string> {
  const password = randomBytes(8).toString("hex");
  const admin = await createAccount(desk.store.database, { ...DEMO_ADMIN, password }, desk.now());
  await (await import("../demo/samples/index.ts")).addSamples(desk, admin);
  return password;
}

function announce(origin: string, demoPassword: string | undefined): void {
  const staffConsole = ["  Console", `${origin}/console`];
  const places = demoPassword
    ? [
        ["  Demo shop", `${origin}/`],
        ["  Mailbox", `${origin}/demo/mailbox`],
        staffConsole,
        ["  Sign in as", DEMO_ADMIN.email],
        ["  Password", demoPassword],
      ]
    : [staffConsole];
  const model = setting("GUICHET_MODEL") ?? "none, so customers get guided mode (set GUICHET_MODEL for an AI)";
  print(`Guichet is listening on ${origin}`, "", ...columns([...places, ["  Model", model]]));
}

function openInBrowser(url: string): void {
  const openers: Partial<Record<NodeJS.Platform, string>> = { darwin: "open", win32: "explorer" };
  spawn(openers[process.platform] ?? "xdg-open", [url], { stdio: "ignore", detached: true })
    // With no browser at hand, the printed address will do.
    .on("error", () => {})
    .unref();
}
