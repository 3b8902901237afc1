import { z } from "@hono/zod-openapi";
import { serialQueue } from "../../../base/queues.ts";
import type { Desk } from "../../../desk/desk.ts";
import { GuichetError } from "../../../runtime/index.ts";
import type { AdminRouter, ServerContext } from "../../../server/context.ts";
import { MAX_OVERRIDES_BYTES, overridesSchema } from "../../../server/overrides.ts";
import { adminRoute, answers, body } from "../../../server/route.ts";
import { type Policy, policyIn } from "../../../shop/policy.ts";
import { compare, LIMITS } from "./compare.ts";
import { exposureUnder } from "./exposure.ts";
import { impactJson, impactSchema } from "./json.ts";
import { Replay } from "./replay.ts";

const impact = adminRoute("POST /settings/impact", {
  summary: `Which of the last ${LIMITS.days} days' decisions these settings would have changed. Nothing is saved`,
  maxBytes: MAX_OVERRIDES_BYTES,
  request: { body: body(z.strictObject({ overrides: overridesSchema })) },
  responses: answers(impactSchema, "The settings in force, compared with these"),
});

export function impactRoutes(routes: AdminRouter, { desk }: ServerContext): void {
  const oneAtATime = serialQueue();

  routes.openapi(impact, async (c) => {
    const proposed = policyIn(desk.settings.with(c.req.valid("json").overrides));
    const { signal } = c.req.raw;
    const answer = await oneAtATime(() => impactOf(desk, proposed, signal)).catch((error) => {
      throw signal.aborted ? new GuichetError("busy", "the comparison was stopped, since its caller has left") : error;
    });
    return c.json(answer, 200);
  });
}

async function impactOf(desk: Desk, proposedPolicy: Policy, signal: AbortSignal) {
  const presentPolicy = policyIn(desk.config);
  const [present, proposed] = [new Replay(desk, presentPolicy), new Replay(desk, proposedPolicy)];
  const currency = await desk.store.data.currency();
  const exposure = {
    before: exposureUnder(presentPolicy, (tool) => present.offers(tool), currency),
    after: exposureUnder(proposedPolicy, (tool) => proposed.offers(tool), currency),
  };
  return impactJson(await compare(desk, { present, proposed }, signal), exposure, currency);
}
