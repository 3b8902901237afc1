// What the browser keeps. Its storage may be refused, full or hold anything, and none of that may stop the console.

type Kind = "localStorage" | "sessionStorage";

/** Undefined if it fails. Merely naming the storage throws in a browser that refuses it. */
export function withStorage<T>(use: (storage: Storage) => T, kind: Kind = "localStorage"): T | undefined {
  try {
    return use(window[kind]);
  } catch {
    return undefined;
  }
}

/** Values kept as JSON, each under `prefix` and its id. Another release may have written one, so it may lack fields. */
export function storedValues<Value>(prefix: string, kind?: Kind) {
  return {
    get(id: string): Partial<Value> | undefined {
      return withStorage((storage) => JSON.parse(storage.getItem(prefix + id) ?? "null"), kind) ?? undefined;
    },

    /** Undefined removes it. Returns false if the browser refuses. */
    set(id: string, value: Value | undefined): boolean {
      function write(storage: Storage): true {
        if (value === undefined) storage.removeItem(prefix + id);
        else storage.setItem(prefix + id, JSON.stringify(value));
        return true;
      }
      return withStorage(write, kind) ?? false;
    },

    ids(): string[] {
      const keys = withStorage(Object.keys, kind) ?? [];
      return keys.filter((key) => key.startsWith(prefix)).map((key) => key.slice(prefix.length));
    },
  };
}
