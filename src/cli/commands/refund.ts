import { traceOf } from "../../desk/trace.ts";
import type { Locale } from "../../runtime/index.ts";
import { withPayout } from "../../shop/tasks/refund-result.ts";
import { print, printJson } from "../output.ts";
import { withDesk } from "../setup.ts";
import { timeline } from "./trace.ts";

interface Options {
  amount?: string;
  key?: string;
  locale?: Locale;
  trace?: boolean;
  json?: boolean;
}

export function run(customer: string, order: string, { amount, key, locale, trace, json }: Options): Promise<void> {
  return withDesk(async ({ shop, store, config, outbox, now }) => {
    const booked = await shop.refund({ customer, order, amount, key, locale });
    await outbox.idle();
    const result = await withPayout(booked, store.data, { now: now(), locale: locale ?? "en" });
    const steps = trace ? await traceOf(await store.read(result.trace), config.prices) : undefined;
    if (json) return printJson({ ...result, steps });
    if (steps) print(...timeline(steps), "");
    print(result.summary, `Status: ${result.status}${result.reason === result.status ? "" : ` (${result.reason})`}`);
  });
}
