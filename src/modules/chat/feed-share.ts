// A feed lasts for as long as its client likes, so a limit on the rate of requests does not bound how many it holds.
import { finished } from "node:stream";
import type { HttpBindings } from "@hono/node-server";
import type { MiddlewareHandler } from "hono";
import { Tally } from "../../base/tally.ts";
import { reportShare } from "../../desk/shares/reached.ts";
import { GuichetError } from "../../runtime/index.ts";
import type { ServerContext } from "../../server/context.ts";
import { clientAddress } from "../../server/limits.ts";

const SHARE_OF_AN_ADDRESS = 1 / 20;

export function feedShare({ desk, load, proxies }: ServerContext): MiddlewareHandler<{ Bindings: HttpBindings }> {
  const most = Math.ceil(load.capacity.feeds * SHARE_OF_AN_ADDRESS);
  const feeds = new Tally();

  return async (c, next) => {
    const address = clientAddress(c, proxies);
    if (feeds.of(address) >= most) {
      await reportShare(desk, { share: "live_feeds", holder: { kind: "address", id: address } });
      throw new GuichetError("rate_limited", `an address has at most ${most} live feeds`);
    }
    feeds.add(address, 1);
    // This calls back even if the client has already gone.
    finished(c.env.outgoing, () => feeds.add(address, -1));
    await next();
  };
}
