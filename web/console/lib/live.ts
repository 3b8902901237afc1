// One signal for the whole console: something may have changed, so look again.
import { useEffect, useState } from "preact/hooks";
import type { Schemas } from "../../api-types.ts";
import { API } from "./api.ts";

const RETRY_MS = 3000;
const HIDDEN_POLL_MS = 10_000;
/** An account may make 50 requests a second, and its other windows and its own actions need their share. */
const READS_PER_SECOND = 12;

const listeners = new Set<() => void>();

export function onChange(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function changed(): void {
  for (const listener of listeners) listener();
}

let isRoundPlanned = false;
let nextRoundAllowedAt = 0;

/** Each part of the screen reads for itself, so the more there are, the longer the pause between two rounds. */
function changedOnServer(): void {
  if (isRoundPlanned) return;
  isRoundPlanned = true;
  setTimeout(() => {
    isRoundPlanned = false;
    nextRoundAllowedAt = performance.now() + (1000 * listeners.size) / READS_PER_SECOND;
    changed();
  }, nextRoundAllowedAt - performance.now());
}

let present: Schemas["Presence"][] = [];
/** Apart from the others, so that a colleague who starts typing makes nothing be read again. */
const presenceListeners = new Set<() => void>();

function setPresent(everyone: typeof present): void {
  present = everyone;
  for (const listener of presenceListeners) listener();
}

/** Who has this conversation open, oneself included. */
export function usePresent(conversation: string): typeof present {
  const [, redraw] = useState({});
  useEffect(() => {
    const listener = () => redraw({});
    presenceListeners.add(listener);
    listener();
    return () => void presenceListeners.delete(listener);
  }, []);
  return present.filter((it) => it.conversation_id === conversation);
}

/** Whether this tab is on the screen. */
export function useIsVisible(): boolean {
  const [isVisible, setVisible] = useState(!document.hidden);
  useEffect(() => {
    const follow = () => setVisible(!document.hidden);
    document.addEventListener("visibilitychange", follow);
    return () => document.removeEventListener("visibilitychange", follow);
  }, []);
  return isVisible;
}

/** Follows the server's changes, and returns whether it is reached. */
export function useLiveUpdates(): boolean {
  const [connected, setConnected] = useState(true);

  useEffect(() => {
    let source: EventSource | undefined;
    let timer: number | undefined;
    function stop() {
      source?.close();
      clearTimeout(timer);
      setPresent([]);
    }
    function lookThenFollow(after: number) {
      changed();
      timer = setTimeout(follow, after);
    }
    function follow() {
      stop();
      // A browser has six connections to a host, and tabs in the background must not use them up.
      if (document.hidden) return lookThenFollow(HIDDEN_POLL_MS);
      source = new EventSource(`${API}/events`);
      source.addEventListener("change", () => {
        setConnected(true);
        changedOnServer();
      });
      source.addEventListener("presence", ({ data }) => setPresent(JSON.parse(data)));
      source.addEventListener("error", () => {
        stop();
        setConnected(false);
        lookThenFollow(RETRY_MS);
      });
    }
    follow();
    document.addEventListener("visibilitychange", follow);
    return () => {
      stop();
      document.removeEventListener("visibilitychange", follow);
    };
  }, []);
  return connected;
}
