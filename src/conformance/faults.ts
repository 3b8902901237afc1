// What can go wrong with one request. Each fault is tried on every request of an effect in turn.
import { attemptNow } from "../desk/tasks/jobs.ts";
import type { Bench } from "./bench.ts";
import type { Reply } from "./proxy.ts";

export interface Moment {
  bench: Bench;
  /** Has the platform act on the request. */
  forward(): Promise<Reply>;
  /** The ids of the tasks that the customer's confirmation gave to the connector. */
  tasks(): Promise<string[]>;
  /** Does this once the attempt that made the request has ended. */
  afterAttempt(work: () => Promise<unknown>): void;
  /** Does this once the attempt that follows it has ended too. */
  afterNextAttempt(work: () => Promise<unknown>): void;
}

/** Resolves to the reply that the connector gets. With none, its connection is cut. */
export type Fault = (moment: Moment) => Promise<Reply | undefined>;

export const FAULTS: Record<string, Fault> = {
  async "a request never arrives"() {
    return undefined;
  },

  async "a reply is lost"({ forward }) {
    await forward();
    return undefined;
  },

  async "the connection is cut while the platform is still at work"({ forward, afterNextAttempt }) {
    afterNextAttempt(forward);
    return undefined;
  },

  async "a 500 comes after the platform has acted"({ forward }) {
    await forward();
    return { status: 500, body: "Internal Server Error" };
  },

  async "a 504 comes while the platform is still at work"({ forward, afterNextAttempt }) {
    afterNextAttempt(forward);
    return { status: 504, body: "Gateway Timeout" };
  },

  async "the desk dies during a call"({ bench, forward, tasks, afterAttempt }) {
    // The customer has had their answer by now.
    await tasks();
    await forward();
    const { proxy } = bench;
    const { intercept } = proxy;
    // Its code runs on in this process, so it is cut off from both the platform and the database.
    proxy.intercept = async () => undefined;
    await bench.killDesk();
    afterAttempt(async () => {
      proxy.intercept = intercept;
      await bench.replaceDesk();
    });
    return undefined;
  },

  async "two desks attempt it at once"({ bench, forward, tasks }) {
    const reply = await forward();
    // The first desk will go on from a reply that the second has made out of date.
    const other = await bench.otherDesk();
    for (const task of await tasks()) attemptNow(task, other);
    await other.outbox.idle();
    return reply;
  },
};
