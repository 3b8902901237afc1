// The saved settings, and the owner's unsaved changes to them. Only the changes are kept, so they can be laid over
// whatever a colleague saves meanwhile.

import { createContext } from "preact";
import { useContext, useState } from "preact/hooks";
import type { Answer, Schemas } from "../../../api-types.ts";
import { api, isProblem } from "../../lib/api.ts";
import { useDesk } from "../../lib/desk.ts";
import { storedValues } from "../../lib/storage.ts";
import { isSame, orDefault, type Schema } from "./schema.ts";

export type Settings = Schemas["Settings"];
export type Overrides = Settings["overrides"];
export type Fault = Schemas["SettingFault"];

/** By path. One with no value goes back to the file's, or to the default. */
type Edits = Record<string, { value?: unknown }>;

interface Unsaved {
  edits: Edits;
  /** The overrides that were saved when the first of the edits was made. */
  base: Overrides;
}

const storage = storedValues<Unsaved>("guichet.console.settings.", "sessionStorage");

export type Draft = ReturnType<typeof useNewDraft>;

export const DraftContext = createContext<Draft | undefined>(undefined);

export function useDraft(): Draft {
  const draft = useContext(DraftContext);
  if (!draft) throw new Error("a setting was drawn outside the settings");
  return draft;
}

export function useNewDraft(loaded: Settings) {
  const [saved, setSaved] = useState(loaded);
  const [{ edits, base }, changeUnsaved] = useUnsaved(loaded);
  const [faults, setFaults] = useState<Fault[]>([]);

  // The server refuses a setting that only another release knows.
  const known = Object.keys(saved.fields);
  const given = known.map((path) => [path, edits[path] ? edits[path].value : saved.overrides[path]] as const);
  const overrides: Overrides = Object.fromEntries(given.filter(([, value]) => value !== undefined));
  const changed = known.filter((path) => edits[path]);
  /** The overrides that a colleague's save has replaced since the changes were begun. */
  const outdated = changed.length > 0 && !isSame(base, saved.overrides) ? base : undefined;

  const schemaOf = (path: string) => (saved.fields[path] ?? {}) as Schema;
  /** What applies with those overrides. */
  const valueIn = (all: Overrides, path: string) =>
    orDefault(all[path] === undefined ? saved.file[path] : all[path], schemaOf(path));
  const override = (values: Overrides) => {
    const added = Object.entries(values).map(([path, value]) => [path, { value }]);
    changeUnsaved((latest) => ({
      edits: unsavedIn({ ...latest.edits, ...Object.fromEntries(added) }, saved),
      base: outdated ?? saved.overrides,
    }));
  };

  async function validate(): Promise<Fault[]> {
    const found = await api<Answer<"POST /v1/admin/settings/validate">>("POST", "/settings/validate", { overrides });
    setFaults(found.faults);
    return found.faults;
  }

  async function catchUp(): Promise<void> {
    const newest = await api<Settings>("GET", "/settings");
    if (newest.version === saved.version) return;
    setSaved(newest);
    changeUnsaved((latest) => ({ ...latest, edits: unsavedIn(latest.edits, newest) }));
  }

  return {
    saved,
    overrides,
    faults,
    outdated,
    changed,
    schemaOf,
    valueIn,
    override,
    validate,
    catchUp,

    /** A value that is already the saved one is no change, and one that is the file's or the default overrides nothing. */
    set(path: string, value: unknown): void {
      const same = [saved.overrides, {}].find((all) => isSame(value, valueIn(all, path)));
      override({ [path]: same ? same[path] : (value ?? null) });
    },

    discard(): void {
      changeUnsaved(() => ({ edits: {}, base: saved.overrides }));
      setFaults([]);
    },

    /** False if a colleague has saved first. The changes then lie over theirs, still unsaved. */
    async save(): Promise<boolean> {
      try {
        const newest = await api<Settings>("PUT", "/settings", { overrides, version: saved.version });
        setSaved(newest);
        // What was typed while the request was under way is still to be saved.
        changeUnsaved((latest) => ({ edits: unsavedIn(latest.edits, newest), base: newest.overrides }));
        return true;
      } catch (error) {
        if (!isProblem(error, "conflict")) throw error;
        await catchUp();
        return false;
      }
    },
  };
}

function unsavedIn(edits: Edits, { fields, overrides }: Settings): Edits {
  const isUnsaved = ([path, { value }]: [string, Edits[string]]) => path in fields && !isSame(value, overrides[path]);
  return Object.fromEntries(Object.entries(edits).filter(isUnsaved));
}

/** They outlast a visit to another page and a reload, for as long as the tab is open. */
function useUnsaved(loaded: Settings) {
  const account = useDesk().session.id;
  const [unsaved, setUnsaved] = useState<Unsaved>(() => {
    const { edits = {}, base = loaded.overrides } = storage.get(account) ?? {};
    return { edits: unsavedIn(edits, loaded), base };
  });
  function change(next: (latest: Unsaved) => Unsaved): void {
    setUnsaved((latest) => {
      const changed = next(latest);
      storage.set(account, changed);
      return changed;
    });
  }
  return [unsaved, change] as const;
}
