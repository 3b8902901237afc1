// Exports spans and metrics as the standard OTEL_* variables say. Loaded only when one of them asks for it.
import { DiagLogLevel, diag, metrics } from "@opentelemetry/api";
import { OTLPMetricExporter as JsonMetrics } from "@opentelemetry/exporter-metrics-otlp-http";
import { OTLPMetricExporter as ProtobufMetrics } from "@opentelemetry/exporter-metrics-otlp-proto";
import { OTLPTraceExporter as JsonTraces } from "@opentelemetry/exporter-trace-otlp-http";
import { OTLPTraceExporter as ProtobufTraces } from "@opentelemetry/exporter-trace-otlp-proto";
import { defaultResource, detectResources, envDetector, resourceFromAttributes } from "@opentelemetry/resources";
import { MeterProvider, PeriodicExportingMetricReader } from "@opentelemetry/sdk-metrics";
import { BatchSpanProcessor, NodeTracerProvider } from "@opentelemetry/sdk-trace-node";
import type { Logger } from "pino";
import { requestSpans } from "../../server/tracing.ts";
import { withTelemetry } from "../../telemetry/index.ts";
import type { TelemetrySettings } from "./telemetry-settings.ts";

export function startTelemetry(settings: TelemetrySettings, log: Logger) {
  // The SDK is silent about a collector that it cannot reach. What it says may quote that collector, so it is not kept.
  const [ignore, warn] = [() => {}, () => log.warn("telemetry could not be exported")];
  diag.setLogger({ error: warn, warn: ignore, info: ignore, debug: ignore, verbose: ignore }, DiagLogLevel.ERROR);

  // Without an id of their own, replicas would overwrite each other's metrics.
  const service = resourceFromAttributes({ "service.name": "guichet", "service.instance.id": crypto.randomUUID() });
  const resource = defaultResource()
    .merge(service)
    .merge(detectResources({ detectors: [envDetector] }));
  const providers: { shutdown(): Promise<void> }[] = [];

  if (settings.traces) {
    const exporter = settings.traces.asJson ? new JsonTraces() : new ProtobufTraces();
    const provider = new NodeTracerProvider({ resource, spanProcessors: [new BatchSpanProcessor(exporter)] });
    provider.register();
    providers.push(provider);
  }
  if (settings.metrics) {
    const exporter = settings.metrics.asJson ? new JsonMetrics() : new ProtobufMetrics();
    const reader = new PeriodicExportingMetricReader({ exporter, exportIntervalMillis: settings.metrics.intervalMs });
    const provider = new MeterProvider({ resource, readers: [reader] });
    metrics.setGlobalMeterProvider(provider);
    providers.push(provider);
  }

  return {
    watchStore: withTelemetry,
    watchRequests: requestSpans(),
    flush: () => Promise.allSettled(providers.map((provider) => provider.shutdown())),
  };
}
