import { GuichetError } from "./errors.ts";

export type Awaitable<T> = T | PromiseLike<T>;

/** A signal costs more to make than most tools take to run, so it is made only when this is read. */
export type Stopper = Pick<AbortController, "signal">;

/** Runs `work` with a signal that fires after `ms` or when `outer` does, and stops waiting even if `work` ignores it. */
export function within<T>(
  ms: number,
  outer: AbortSignal | undefined,
  work: (stopper: Stopper) => Awaitable<T>,
): Promise<T> {
  return new Promise((resolve, reject) => {
    outer?.throwIfAborted();
    const controller = new AbortController();
    const result = work(controller);
    if (!isPromise(result)) return resolve(result);

    const release = () => {
      clearTimeout(timer);
      outer?.removeEventListener("abort", onAbort);
    };
    const stop = (reason: unknown) => {
      release();
      reject(reason);
      controller.abort(reason);
    };
    const onAbort = () => stop(outer?.reason);
    const timer = setTimeout(() => stop(new GuichetError("timeout", `no answer within ${ms} ms`)), ms);
    result.then(resolve, reject).then(release);
    if (outer?.aborted) onAbort();
    else outer?.addEventListener("abort", onAbort);
  });
}

function isPromise<T>(value: Awaitable<T>): value is PromiseLike<T> {
  return typeof Object(value).then === "function";
}
