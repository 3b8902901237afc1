// The AI SDK's providers report a body that is cut, unreadable or too large as an HTTP error with the status 200, which
// the runtime would neither try again nor record as a broken reply.
import { APICallError, type LanguageModelV3 } from "@ai-sdk/provider";

export type Caller = Pick<LanguageModelV3, "doGenerate" | "doStream">;

/** The same model, which throws the cause of such an error in its place. */
export function exposingBrokenReplies(model: Caller): Caller {
  return {
    doGenerate: (options) => model.doGenerate(options).then(undefined, throwCause),
    async doStream(options) {
      const { stream, ...rest } = await model.doStream(options).then(undefined, throwCause);
      const reader = stream.getReader();
      return {
        ...rest,
        stream: new ReadableStream({
          async pull(controller) {
            const { done, value } = await reader.read().catch(throwCause);
            if (done) controller.close();
            else controller.enqueue(value);
          },
          cancel: (reason) => reader.cancel(reason),
        }),
      };
    },
  };
}

function throwCause(error: unknown): never {
  throw APICallError.isInstance(error) && error.statusCode === 200 ? (error.cause ?? error) : error;
}
