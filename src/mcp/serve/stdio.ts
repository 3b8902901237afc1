import { StdioServerTransport, serveStdio } from "@modelcontextprotocol/server/stdio";
import type { Runtime } from "../../runtime/index.ts";
import { createServer, serverSettings } from "./server.ts";
import { ToolRunner, type ToolRunnerOptions } from "./tool-runner.ts";

const MAX_MESSAGE_BYTES = 1024 * 1024;

/** Serves an agent's tools on standard input and output, for one user. Resolves once the client has gone. */
export async function serveMcp<Data, Context = unknown>(
  runtime: Runtime<Data, Context>,
  options: ToolRunnerOptions<Data, NoInfer<Context>> & { onError?(error: unknown): void },
): Promise<void> {
  const runner = new ToolRunner(runtime, options);
  const settings = serverSettings(options);
  const transport = new StdioServerTransport(process.stdin, process.stdout, { maxBufferSize: MAX_MESSAGE_BYTES });
  serveStdio(() => createServer(runner, settings), { transport, onerror: settings.onError });

  // `serveStdio` owns the transport, and has no other way to tell that it closed.
  const { onclose } = transport;
  await new Promise<void>((resolve) => {
    transport.onclose = () => {
      onclose?.();
      resolve();
    };
  });
  await runner.idle();
}
