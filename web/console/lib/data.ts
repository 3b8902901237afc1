// Reading from the server, and keeping what was read fresh.
import { useEffect, useMemo, useState } from "preact/hooks";
import { api, isProblem, withQuery } from "./api.ts";
import { onChange } from "./live.ts";
import type { Page } from "./types.ts";

export interface Loaded<Data> {
  data: Data | undefined;
  error: unknown;
  reload(): void;
}

/** `Rest` is what a page holds beside its items and its `next`. */
export interface Paged<Item, Rest = unknown> extends Loaded<Page<Item> & Rest> {
  more(): Promise<void>;
}

/** What is costly and in no hurry is not `live`. */
export function useLoad<Data>(path: string, { live = true } = {}): Loaded<Data> {
  const { data, error, update } = useSource<Data>(path, live, () => api("GET", path));
  return { data, error, reload: () => update() };
}

/** A list whose every page shown so far is kept fresh. */
export function usePages<Item, Rest = unknown>(path: string, { live = true } = {}): Paged<Item, Rest> {
  type Shown = Page<Item> & Rest;
  async function extend(shown: Shown | undefined): Promise<Shown> {
    const page = await api<Shown>("GET", withQuery(path, { after: shown?.next ?? undefined }));
    return { ...page, items: [...(shown?.items ?? []), ...page.items] };
  }
  const { data, error, update } = useSource<Shown>(path, live, async (shown) => {
    let fresh = await extend(undefined);
    while (fresh.next && fresh.items.length < (shown?.items.length ?? 0)) fresh = await extend(fresh);
    return fresh;
  });
  return {
    data,
    error,
    reload: () => update(),
    more: () => update(async (shown) => (shown?.next ? extend(shown) : shown)),
  };
}

type Fetch<Data> = (shown: Data | undefined) => Promise<Data | undefined>;

/** Updates run one after another, so that an older answer never replaces a newer one. */
function useSource<Data>(key: string, live: boolean, refresh: Fetch<Data>) {
  const [, redraw] = useState({});
  const source = useMemo(() => {
    let queue = Promise.resolve();
    let refreshWaits = false;
    const state: { data?: Data; error?: unknown } = {};
    function update(fetch = refresh): Promise<void> {
      if (fetch === refresh && refreshWaits) return queue;
      refreshWaits ||= fetch === refresh;
      queue = queue.then(async () => {
        if (fetch === refresh) refreshWaits = false;
        try {
          Object.assign(state, { data: await fetch(state.data), error: undefined });
        } catch (error) {
          // What is shown outlasts a lost connection, but not its own erasure.
          Object.assign(state, { data: isProblem(error, "not_found") ? undefined : state.data, error });
        }
        redraw({});
      });
      return queue;
    }
    return { state, update };
  }, [key]);

  useEffect(() => {
    source.update();
    return live ? onChange(() => source.update()) : undefined;
  }, [source]);
  return { data: source.state.data, error: source.state.error, update: source.update };
}
