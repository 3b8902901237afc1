import type { Config } from "../../desk/config.ts";
import { naming } from "../../desk/feature.ts";
import { HELP_TOOL } from "../../desk/sources.ts";
import { GuichetError } from "../../runtime/index.ts";
import { shopAgents } from "../../shop/agents.ts";
import { policyIn } from "../../shop/policy.ts";
import { defineExtension, type Extension } from "./extension.ts";
import type { ToolSetup } from "./http-tool.ts";
import type { ExtensionSettings } from "./settings.ts";

export interface LoadedExtensions {
  /** Those in code. */
  written: Extension[];
  /** Those that guichet.yaml describes: one for each HTTP tool and each MCP server. */
  described: Extension[];
  /** Disconnects from the MCP servers. */
  close(): Promise<void>;
}

/** Each kind loads its own machinery only if the settings call for it, so most shops pay for none. */
export async function loadExtensions(
  { config, ...setup }: ToolSetup & { config: Config & ExtensionSettings },
  given: readonly Extension[] = [],
): Promise<LoadedExtensions> {
  const loaded: LoadedExtensions = { written: [], described: [], close };
  const mounts: { close(): Promise<void> }[] = [];
  const claim = nameRegistry(config);
  async function close(): Promise<void> {
    await Promise.allSettled(mounts.map((mount) => mount.close()));
  }

  try {
    for (const file of config.extensions)
      loaded.written.push(claim(await (await import("./import.ts")).importExtension(file), file));
    for (const extension of given)
      loaded.written.push(claim(defineExtension(extension), `the extension ${extension.name}`));
    for (const [name, spec] of Object.entries(config.http_tools)) {
      const source = `http_tools.${name}`;
      const { httpTool } = await import("./http-tool.ts");
      loaded.described.push(
        claim({ name: source, tools: [naming(source, () => httpTool(name, spec, setup))] }, source),
      );
    }
    for (const [name, spec] of Object.entries(config.mcp_servers)) {
      const mounted = await (await import("./mcp-server.ts")).mountServer(name, spec, setup.env);
      mounts.push(mounted);
      loaded.described.push(claim({ name: `mcp_servers.${name}`, tools: mounted.tools }, `mcp_servers.${name}`));
    }
    return loaded;
  } catch (error) {
    await close();
    throw error;
  }
}

/** Returns a function that refuses an extension whose name, or one of whose tools' names, is already another's. */
function nameRegistry(config: Config): (extension: Extension, source: string) => Extension {
  let owners: Map<string, string> | undefined;
  return (extension, source) => {
    owners ??= new Map(builtInTools(config).map((name) => [`the tool name ${name}`, "Guichet"]));
    const { name, tools = [] } = extension;
    for (const claim of [`the name ${name}`, ...tools.map((tool) => `the tool name ${tool.name}`)]) {
      if (owners.has(claim))
        throw new GuichetError("bad_setting", `${source}: ${claim} is taken by ${owners.get(claim)}`);
      owners.set(claim, source);
    }
    return extension;
  };
}

function builtInTools(config: Config): string[] {
  const { assistant, verifier, staff } = shopAgents(policyIn(config), [], {});
  const offered = [assistant, verifier, staff].flatMap((agent) => [...agent.tools.keys()]);
  return [...offered, ...Object.keys(config.actions), HELP_TOOL];
}
