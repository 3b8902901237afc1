// An MCP server that guichet.yaml names. Only the tools that it lists are taken, each with the customer's identity bound.

import { hasCredentials, parseHttpUrl } from "../../base/url.ts";
import { type FeatureSetup, naming } from "../../desk/feature.ts";
import { type Mounted, mountWithRules, type ToolRules } from "../../mcp/mount/mount.ts";
import { GuichetError, refuse } from "../../runtime/index.ts";
import type { ShopData } from "../../shop/data.ts";
import { checkedHeaders } from "./http-request.ts";
import {
  CUSTOMER_FIELDS,
  customerValues,
  fillText,
  requireIdentity,
  requireOnly,
  secretsFor,
  type Values,
} from "./placeholders.ts";
import { type McpServerSpec, textIn } from "./settings.ts";

export function mountServer(name: string, spec: McpServerSpec, env: FeatureSetup["env"]): Promise<Mounted> {
  const source = `mcp_servers.${name}`;
  const tools = Object.entries(spec.tools);
  const rules = tools.map(([tool, it]) => [tool, naming(`${source}.tools.${tool}`, () => rulesFor(it))] as const);
  const secrets = naming(source, () => secretsOf(spec, env));
  const options = {
    ...naming(source, () => addressOf(spec, secrets)),
    name,
    only: tools.map(([tool]) => tool),
    reads: tools.filter(([, { kind }]) => kind === "read").map(([tool]) => tool),
    timeoutMs: Math.ceil(spec.timeout_seconds * 1000),
  };
  return mountWithRules(options, { byTool: new Map(rules), redirect: "error" }).catch((error: GuichetError) => {
    // The message may quote the server's answer, and that may quote what we sent.
    const hide = (text: string, [variable, secret]: [string, unknown]) =>
      text.replaceAll(String(secret), `\${${variable}}`);
    throw new GuichetError(error.code, Object.entries(secrets).reduce(hide, error.message));
  });
}

function secretsOf({ url, headers, command, args, env: variables }: McpServerSpec, env: FeatureSetup["env"]): Values {
  const template = [url ?? null, headers, variables];
  requireOnly(["env"], "url, headers or env", template);
  // Other users of the machine can read a program's arguments, so no secret may go there.
  requireOnly([], "command or args", [command ?? null, args]);
  return secretsFor(template, env);
}

function addressOf({ url, headers, command, args, env: variables }: McpServerSpec, secrets: Values) {
  const filled = (texts: Record<string, string>) =>
    Object.fromEntries(Object.entries(texts).map(([key, text]) => [key, fillText(text, secrets)]));
  if (command !== undefined) return { command, args, env: filled(variables) };

  const address = parseHttpUrl(fillText(url ?? "", secrets));
  if (!address || hasCredentials(address))
    throw new GuichetError("bad_setting", "url must start with http:// or https://, with no password");
  return { url: address, headers: checkedHeaders(filled(headers)) };
}

function rulesFor(spec: McpServerSpec["tools"][string]): ToolRules<ShopData> {
  const { bind } = spec;
  const guests = spec.kind === "read" && spec.guests;
  requireOnly(CUSTOMER_FIELDS, "bind", bind);
  requireIdentity(bind, guests);
  const { approval, recap, receipt } = spec.kind === "action" ? spec : {};
  requireOnly([], "recap or receipt", [Object.values(recap ?? {}), Object.values(receipt ?? {})]);
  return {
    guests,
    approval,
    recap: recap && ((locale, code = locale) => textIn(code, recap)),
    receipt: receipt && ((locale, code = locale) => textIn(code, receipt)),
    boundNames: Object.keys(bind),
    async boundValues(context) {
      const values = await customerValues(bind, context);
      if (!values) return refuse("no_email", context.language.phrases.desk.services.noEmail);
      return { values: Object.fromEntries(Object.entries(bind).map(([name, text]) => [name, fillText(text, values)])) };
    },
  };
}
