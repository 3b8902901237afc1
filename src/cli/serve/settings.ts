// All that `guichet serve` reads beyond the desk's own settings. `guichet doctor` reads it too, so a setting that is
// checked here is refused by both.
import { randomBytes } from "node:crypto";
import { webhookSender } from "../../modules/webhooks/sender.ts";
import { GuichetError } from "../../runtime/index.ts";
import { isLoopback } from "../../server/demo.ts";
import { CAPACITY } from "../../server/load.ts";
import { LOG_LEVELS } from "../../server/log.ts";
import { choiceSetting, mailerSetting, numberSetting, readConfig, secretSetting, setting } from "../settings.ts";
import { databaseLocation } from "../setup.ts";

type Signal = "TRACES" | "METRICS";

export interface TelemetrySettings {
  /** Undefined for a signal that is not exported. */
  traces: { asJson: boolean } | undefined;
  metrics: { asJson: boolean; intervalMs: number } | undefined;
}

export async function serverSettings() {
  const address = { host: setting("HOST") ?? "127.0.0.1", port: numberSetting("PORT", 8080, 65_535) };
  const [secret, adminToken] = [secretSetting("GUICHET_SECRET"), secretSetting("GUICHET_ADMIN_TOKEN")];
  const demo = databaseLocation() === undefined ? { secret: secret ?? randomBytes(32).toString("hex") } : undefined;
  if (!isLoopback(address.host) && (demo || !secret || !adminToken)) {
    const needs = "a database, GUICHET_SECRET and GUICHET_ADMIN_TOKEN";
    throw new GuichetError("bad_setting", `serving on ${address.host} needs ${needs}: run guichet init`);
  }
  return {
    address,
    adminToken,
    demo,
    proxies: numberSetting("GUICHET_PROXIES", 0, 10),
    capacity: { turns: numberSetting("GUICHET_MAX_TURNS", CAPACITY.turns, 10_000) },
    logLevel: choiceSetting("GUICHET_LOG_LEVEL", LOG_LEVELS) ?? (demo ? "warn" : "info"),
    telemetry: telemetrySettings(),
    deskOptions: {
      secret: demo?.secret ?? secret,
      mailer: await mailerSetting(),
      webhookSender: webhookSender(readConfig().webhooks, setting),
    },
  };
}

/** Undefined unless an OTEL_* variable names a collector or an exporter. */
function telemetrySettings(): TelemetrySettings | undefined {
  if (setting("OTEL_SDK_DISABLED")?.toLowerCase() === "true") return undefined;
  const traces = isExported("TRACES") ? { asJson: wantsJson("TRACES") } : undefined;
  const intervalMs = () => numberSetting("OTEL_METRIC_EXPORT_INTERVAL", 60_000, 86_400_000) || 60_000;
  const metrics = isExported("METRICS") ? { asJson: wantsJson("METRICS"), intervalMs: intervalMs() } : undefined;
  return traces || metrics ? { traces, metrics } : undefined;
}

function isExported(signal: Signal): boolean {
  const name = otlpVariable(signal, "ENDPOINT");
  const endpoint = setting(name);
  if (endpoint !== undefined && !/^https?:$/.test(URL.parse(endpoint)?.protocol ?? ""))
    throw new GuichetError("bad_setting", `${name} must be an HTTP URL`);
  const exporter = choiceSetting(`OTEL_${signal}_EXPORTER`, ["otlp", "none"]);
  return exporter === undefined ? endpoint !== undefined : exporter === "otlp";
}

function wantsJson(signal: Signal): boolean {
  return choiceSetting(otlpVariable(signal, "PROTOCOL"), ["http/protobuf", "http/json"]) === "http/json";
}

/** The signal's own variable if it is set, or else the one that all signals share. */
function otlpVariable(signal: Signal, suffix: string): string {
  const own = `OTEL_EXPORTER_OTLP_${signal}_${suffix}`;
  return setting(own) ? own : `OTEL_EXPORTER_OTLP_${suffix}`;
}
