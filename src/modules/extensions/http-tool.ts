// A read or an action that guichet.yaml describes as one HTTP call.

import { z } from "zod";
import type { FeatureSetup } from "../../desk/feature.ts";
import type { Language } from "../../lang/language.ts";
import { GuichetError, type Refusal, refuse, type Tool, type ToolContext, toolsFor } from "../../runtime/index.ts";
import type { ShopData } from "../../shop/data.ts";
import { line, ownOrder, touchedOrder } from "../../shop/tools/kit.ts";
import { HttpRequest, readAnswer } from "./http-request.ts";
import { customerValues, fillText, placeholdersIn, requireIdentity, requireOnly, type Values } from "./placeholders.ts";
import { type ArgumentSpec, type HttpToolSpec, textIn, type Wording } from "./settings.ts";

const { defineRead, defineAction } = toolsFor<ShopData>();

const MAX_STRING_CHARS = 200;
/** Of the answers from 400 to 499, these leave it open whether the service has acted or is still acting. */
const UNDECIDED = [408, 409];

export type ToolSetup = Pick<FeatureSetup, "env" | "onWarning">;
type Args = Record<string, string | number | boolean>;

export function httpTool(name: string, spec: HttpToolSpec, { env, onWarning }: ToolSetup): Tool<ShopData> {
  const request = new HttpRequest(spec, env);
  requireIdentity(request.template, spec.kind === "read" && spec.guests);
  const input = z.object(Object.fromEntries(Object.entries(spec.arguments).map(([key, it]) => [key, schemaOf(it)])));
  const orderArguments = Object.keys(spec.arguments).filter((key) => spec.arguments[key]?.type === "order");
  const common = {
    name,
    description: spec.description,
    input,
    timeoutMs: Math.ceil(spec.timeout_seconds * 1000),
    touches: (args: Args) => orderArguments.flatMap((key) => touchedOrder({ order_id: String(args[key]) })),
  };

  async function valuesFor(args: Args, context: ToolContext<ShopData, string | null>): Promise<Values | Refusal> {
    const { services } = context.language.phrases.desk;
    const values = await customerValues(request.template, context);
    if (!values) return refuse("no_email", services.noEmail);
    for (const [key, value] of Object.entries(args)) values[`args.${key}`] = value;
    for (const key of orderArguments) {
      const order = await ownOrder({ ...context, user: context.user ?? "" }, String(args[key]));
      if ("code" in order) return order;
      values[`args.${key}`] = order.id;
    }
    return request.isSafe(values) ? values : refuse("not_found", services.notFound);
  }

  if (spec.kind === "read") {
    return defineRead({
      ...common,
      guests: spec.guests,
      async run(args, context) {
        const values = await valuesFor(args, context);
        if (isRefusal(values)) return values;
        const response = await request.send(values, context.signal);
        if (response?.ok) return readAnswer(response);
        await response?.body?.cancel();
        if (response?.status === 404) return refuse("not_found", context.language.phrases.desk.services.notFound);
        throw failure(name, response);
      },
    });
  }

  requireShown(spec);
  const worded = (texts: Wording, values: Values, language: Language) => fillText(textIn(language.code, texts), values);
  return defineAction({
    ...common,
    external: spec.idempotent ? "idempotent" : true,

    async prepare(args, context) {
      const values = await valuesFor(args, context);
      if (isRefusal(values)) return values;
      // The lock keeps a call whose outcome is unknown from being made again until staff have looked into it.
      const locks = [`${name}:${context.user}`];
      return {
        terms: values,
        recap: worded(spec.recap, values, context.language),
        approval: spec.approval,
        locks,
      };
    },

    async commit(values, { signal, key, language }) {
      const { services } = language.phrases.desk;
      const response = await request.send(values, signal, key);
      // The status says that it is done, even if the body cannot be read.
      if (response?.ok)
        return {
          receipt: worded(spec.receipt, values, language),
          output: await readAnswer(response).catch(() => null),
        };
      await response?.body?.cancel();
      if (response && !isTurnedDown(response)) throw failure(name, response);
      // The cause may be the shop's own, such as a token that has expired.
      onWarning?.(failure(name, response).message);
      return response
        ? refuse(`service_refused_${response.status}`, services.refused)
        : refuse("service_unreachable", services.unreachable);
    },
  });
}

function isTurnedDown({ status }: Response): boolean {
  return status >= 400 && status < 500 && !UNDECIDED.includes(status);
}

/** Nobody can consent to what they were not shown. */
function requireShown({ arguments: args, recap, receipt }: Extract<HttpToolSpec, { kind: "action" }>): void {
  const names = Object.keys(args).map((name) => `args.${name}`);
  requireOnly(names, "recap or receipt", [Object.values(recap), Object.values(receipt)]);
  for (const text of Object.values(recap)) {
    const hidden = names.find((name) => !placeholdersIn(text).includes(name));
    if (hidden) throw new GuichetError("bad_setting", `recap must show \${${hidden}}, in every language`);
  }
}

function schemaOf({ type, description, choices, min, max }: ArgumentSpec): z.ZodType<Args[string]> {
  const bounded = (number: z.ZodNumber) =>
    number.min(min ?? Number.MIN_SAFE_INTEGER).max(max ?? Number.MAX_SAFE_INTEGER);
  const schema = {
    string: choices ? z.enum(choices) : line(max ?? MAX_STRING_CHARS).pipe(z.string().min(min ?? 1)),
    integer: bounded(z.int()),
    number: bounded(z.number()),
    boolean: z.boolean(),
    order: line(MAX_STRING_CHARS),
  }[type];
  return description ? schema.describe(description) : schema;
}

/** The keys of `Values` all hold a dot, so none is "code". */
function isRefusal(values: Values | Refusal): values is Refusal {
  return "code" in values;
}

/** It quotes neither the URL nor the answer, which may hold a secret. */
function failure(tool: string, response: Response | undefined): GuichetError {
  if (!response) return new GuichetError("service_failed", `the service of ${tool} cannot be reached`);
  const isRedirect = response.status >= 300 && response.status < 400;
  return new GuichetError(
    "service_failed",
    `the service of ${tool} answered ${response.status}${isRedirect ? ", and redirects are not followed" : ""}`,
  );
}
