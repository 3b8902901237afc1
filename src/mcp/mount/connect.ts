import { Client, type FetchLike, StreamableHTTPClientTransport, type Transport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { limitedTo } from "../../base/limited.ts";
import { IDENTITY } from "../identity.ts";

const MAX_MESSAGE_BYTES = 4 * 1024 * 1024;
const MAX_PAGES = 200;
/** Some 2025 servers on stdio never answer the request that asks for their version of the protocol. */
const STDIO_PROBE_MS = 5_000;

/** A program to start, which gets `env` and a few harmless variables such as PATH, or a Streamable HTTP address. */
export type Address =
  | { command: string; args?: string[]; env?: Record<string, string>; cwd?: string }
  | { url: string | URL; headers?: Record<string, string> };

/** It declares no capability, so the server can ask nothing of the user, the model or the disk. */
export async function connect(address: Address, redirect: RequestInit["redirect"]): Promise<Client> {
  const probe = "command" in address ? { timeoutMs: STDIO_PROBE_MS } : {};
  const client = new Client(IDENTITY, { versionNegotiation: { mode: "auto", probe }, listMaxPages: MAX_PAGES });
  await client.connect(transportTo(address, redirect));
  return client;
}

function transportTo(address: Address, redirect: RequestInit["redirect"]): Transport {
  if ("url" in address) {
    const requestInit = { headers: address.headers };
    const boundedFetch: FetchLike = async (url, init) =>
      limitedTo(MAX_MESSAGE_BYTES, await fetch(url, { ...init, ...(redirect && { redirect }) }));
    return new StreamableHTTPClientTransport(new URL(address.url), { requestInit, fetch: boundedFetch });
  }
  const { command, args, env, cwd } = address;
  return new StdioClientTransport({ command, args, env, cwd, maxBufferSize: MAX_MESSAGE_BYTES });
}
