// What a module gives the outbox for a kind of job.
import type { Job, NewJob } from "../db/queue/queue.ts";
import type { TaskKind } from "../shop/records.ts";
import type { EventType } from "./events/shop-events.ts";

/**
 * Throwing means "try again later", except for a `GuichetError` "permanent_failure". A job that is returned is stored
 * as this one's successor.
 */
// biome-ignore lint/suspicious/noConfusingVoidType: most handlers return nothing
type Run<Context> = (job: Job, context: Context, stopping: AbortSignal) => Promise<NewJob | void>;

type Describe<Context> = (job: Job, context: Context) => Promise<JobDescription> | JobDescription;

export type JobHandler<Context> = Run<Context> & { describe?: Describe<Context> };

/** What admins are shown of a job that fails. It must hold no secret, such as a code, a link's token or a webhook's URL. */
export interface JobDescription {
  /** An address, or the name of an endpoint or a service. */
  to?: string | null;
  from?: string | null;
  subject?: string | null;
  text?: string | null;
  event?: EventType;
  task?: TaskKind;
  order?: string | null;
  money?: { amount: string; currency: string };
  /** Where to look, if that is not the conversation that the job belongs to. */
  conversation?: string | null;
}

/** A handler that can also say what each of its jobs is about. */
export function described<Context>(run: Run<Context>, describe: Describe<Context>): JobHandler<Context> {
  return Object.assign((...call: Parameters<Run<Context>>) => run(...call), { describe });
}
