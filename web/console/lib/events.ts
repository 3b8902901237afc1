import type { Route, StreamEvent } from "../../api-types.ts";

/** `EventSource` cannot send a body, so the stream is read by hand. It ends quietly if it is dropped or aborted. */
export async function* eventsIn<Name extends Route>(
  response: Response,
  signal?: AbortSignal,
): AsyncIterable<StreamEvent<Name>> {
  const reader = response.body?.pipeThrough(new TextDecoderStream(), { signal }).getReader();
  for (let unread = ""; ; ) {
    const chunk = await reader?.read().catch(() => undefined);
    if (chunk?.value === undefined) return;
    const blocks = (unread + chunk.value).split("\n\n");
    unread = blocks.pop() ?? "";
    for (const block of blocks) {
      const [, event, data] = /^event: (\w+)\ndata: (.*)$/s.exec(block) ?? [];
      if (event && data) yield { event, data: JSON.parse(data) } as StreamEvent<Name>;
    }
  }
}
