import { expect, vi } from "vitest";

/** What a conversation's live feed has sent so far. */
export async function follow(server, { id, token }) {
  const headers = { authorization: `Bearer ${token}`, accept: "text/event-stream" };
  const { body } = await fetch(`${server.origin}/v1/conversations/${id}/events`, { headers });
  const chunks = [];
  const gather = new WritableStream({ write: (chunk) => void chunks.push(chunk) });
  body
    .pipeThrough(new TextDecoderStream())
    .pipeTo(gather)
    .catch(() => {});
  const shows = (words) => vi.waitFor(() => expect(chunks.join("")).toContain(words), { timeout: 20_000 });
  await shows("event: view");
  return { shows };
}
