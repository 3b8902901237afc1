// Takes a turn, and answers with its stream.
import { GuichetError, type SendOptions, type Turn } from "../runtime/index.ts";
import { replyId } from "./history.ts";
import { proposalIn } from "./parts.ts";
import type { Problem } from "./problems.ts";
import { type Exchange, Relay } from "./relay.ts";
import { Writer } from "./writer.ts";

/** Waits for the turn's first progress or its end, so that a message that is turned down can still get a status. */
export async function streamTurn(
  exchange: Exchange,
  request: Request,
  problemOf: (error: unknown) => Problem,
): Promise<Response> {
  // Some servers report a client that has gone through the request's signal, and others by cancelling the body.
  const stopper = new AbortController();
  const stop = () => stopper.abort();
  if (request.signal.aborted) stop();
  request.signal.addEventListener("abort", stop);

  const writer = new Writer(stop);
  const relay = new Relay(exchange, writer);
  writer.start("key" in exchange.input ? replyId(exchange.input.key) : undefined);

  let relayed = Promise.resolve();
  const fail = (error: unknown) => relay.fail(JSON.stringify(problemOf(error)));
  await new Promise<void>((begin, refuse) => {
    let hasBegun = false;
    const enqueue = (step: () => void | Promise<void>) => {
      hasBegun = true;
      relayed = relayed.then(step).catch(fail);
      begin();
    };
    const onProgress: SendOptions["onProgress"] = (progress) => enqueue(() => relay.progress(progress));
    takeTurn(exchange, { signal: stopper.signal, onProgress }).then(
      (turn) => enqueue(() => relay.finish(turn)),
      (error) => (hasBegun ? enqueue(() => fail(error)) : refuse(error)),
    );
  });
  return writer.response;
}

async function takeTurn(
  { conversation, input }: Exchange,
  options: Pick<SendOptions, "signal" | "onProgress">,
): Promise<Turn | undefined> {
  try {
    if ("key" in input) return await conversation.send(input.text, { ...options, key: input.key });
    return await conversation[input.approved ? "confirm" : "decline"](proposalIn(input.approval), options);
  } catch (error) {
    if (!(error instanceof GuichetError)) throw error;
    // The page is behind, which is no error: the stream tells it what became of the recap.
    if (error.code === "proposal_closed") return undefined;
    if (error.code !== "key_reused") throw error;
    throw new GuichetError(error.code, "a message that has been sent cannot be edited: send the new text as a new one");
  }
}
