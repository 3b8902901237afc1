import { choiceSetting, numberSetting } from "../../app/env.ts";
import { parseHttpUrl } from "../../base/url.ts";
import { GuichetError } from "../../runtime/index.ts";
import { setting } from "../settings.ts";

type Signal = "TRACES" | "METRICS";

export interface TelemetrySettings {
  /** Undefined for a signal that is not exported. */
  traces: { asJson: boolean } | undefined;
  metrics: { asJson: boolean; intervalMs: number } | undefined;
}

/** Undefined unless an OTEL_* variable names a collector or an exporter. */
export function telemetrySettings(): TelemetrySettings | undefined {
  if (setting("OTEL_SDK_DISABLED")?.toLowerCase() === "true") return undefined;
  const traces = isExported("TRACES") ? { asJson: wantsJson("TRACES") } : undefined;
  const intervalMs = () => numberSetting(setting, "OTEL_METRIC_EXPORT_INTERVAL", 60_000, 86_400_000) || 60_000;
  const metrics = isExported("METRICS") ? { asJson: wantsJson("METRICS"), intervalMs: intervalMs() } : undefined;
  return traces || metrics ? { traces, metrics } : undefined;
}

function isExported(signal: Signal): boolean {
  const name = otlpVariable(signal, "ENDPOINT");
  const endpoint = setting(name);
  if (endpoint !== undefined && !parseHttpUrl(endpoint))
    throw new GuichetError("bad_setting", `${name} must be an HTTP URL`);
  const exporter = choiceSetting(setting, `OTEL_${signal}_EXPORTER`, ["otlp", "none"]);
  return exporter === undefined ? endpoint !== undefined : exporter === "otlp";
}

function wantsJson(signal: Signal): boolean {
  return choiceSetting(setting, otlpVariable(signal, "PROTOCOL"), ["http/protobuf", "http/json"]) === "http/json";
}

/** The signal's own variable if it is set, or else the one that all signals share. */
function otlpVariable(signal: Signal, suffix: string): string {
  const own = `OTEL_EXPORTER_OTLP_${signal}_${suffix}`;
  return setting(own) ? own : `OTEL_EXPORTER_OTLP_${suffix}`;
}
