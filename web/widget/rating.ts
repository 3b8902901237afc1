// The rating of the conversation as it stands. The server says when to ask for it.
import { useEffect, useRef, useState } from "preact/hooks";
import type { Body } from "../api-types.ts";
import { answerOf, type RatingPrompt } from "./api.ts";
import type { Chat } from "./chat.ts";

type Given = Body<"POST /v1/conversations/{id}/rating">;

export function useRating({ session, store }: Chat) {
  const [prompt, setPrompt] = useState<RatingPrompt>();
  const [isDue, setDue] = useState(false);
  const [hasFailed, setFailed] = useState(false);
  const queue = useRef<Promise<unknown>>(Promise.resolve());

  /** One after another, so that the last tap is the one that stands, here and on the server. */
  function ask(given?: Given): Promise<void> {
    const { id } = session.saved;
    const asked = queue.current.then(async () => {
      if (session.saved.id !== id) return;
      setPrompt(await answerOf<"GET /v1/conversations/{id}/rating">(session.call("/rating", given)));
    });
    queue.current = asked.catch(() => {});
    return asked;
  }

  // It may have been given in another tab, in another browser or from a mail. If this fails, nothing is asked.
  useEffect(() => {
    const look = () => void (document.hidden || ask().catch(() => {}));
    look();
    document.addEventListener("visibilitychange", look);
    return () => document.removeEventListener("visibilitychange", look);
  }, [store.state.ratedAt]);

  useEffect(() => {
    const wait = prompt?.ask_in_ms ?? null;
    if (wait === null) return setDue(false);
    const timer = setTimeout(() => setDue(true), wait);
    return () => clearTimeout(timer);
  }, [prompt]);

  /** Returns whether the server has it. */
  async function give(given: Given): Promise<boolean> {
    const isStored = await ask(given).then(
      () => true,
      () => false,
    );
    setFailed(!isStored);
    if (isStored) session.save({ ratedAt: Date.now() });
    return isStored;
  }

  return { isDue, hasFailed, rating: prompt?.rating, give };
}
