import { z } from "@hono/zod-openapi";
import { channelNamed } from "../../desk/channels/channel.ts";
import { GuichetError } from "../../runtime/index.ts";
import type { Router, ServerContext } from "../../server/context.ts";
import { pathId } from "../../server/fields.ts";
import { bodyText } from "../../server/limits.ts";
import { answersText, openRoute } from "../../server/route.ts";

const MAX_BODY_BYTES = 2 * 1024 * 1024;

export function webhookRoutes(routes: Router, { desk }: ServerContext): void {
  // Some services check a webhook's address with a GET before they post to it.
  for (const method of ["GET", "POST"] as const) {
    const webhook = openRoute(`${method} /v1/channels/{name}`, {
      summary: "Where the service behind an extension's channel sends its requests",
      maxBytes: MAX_BODY_BYTES,
      request: { params: z.object({ name: pathId }) },
      responses: answersText("*/*", "Whatever the channel answers"),
    });
    routes.openapi(webhook, async (c) => {
      const { name } = c.req.valid("param");
      const answer = channelNamed(desk, name)?.webhook;
      if (!answer) throw new GuichetError("not_found", `no channel named ${name} takes requests`);
      // The channel reads the body itself, so a copy is checked first for being whole and not nested too deep.
      await bodyText(c.req.raw.clone());
      return answer(c.req.raw, desk);
    });
  }
}
