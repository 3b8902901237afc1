// The saved settings, and the owner's unsaved changes to them. Only the changes are kept, so they can be laid over
// whatever a colleague saves meanwhile.
import { createContext } from "preact";
import { useContext, useState } from "preact/hooks";
import type { Answer, Schemas } from "../../../api-types.ts";
import { api, isProblem } from "../../lib/api.ts";
import { useDesk } from "../../lib/desk.ts";
import { isSame, orDefault, type Schema } from "./schema.ts";

export type Settings = Schemas["Settings"];
export type Overrides = Settings["overrides"];
export type Fault = Schemas["SettingFault"];

/** By path. One with no value goes back to the file's, or to the default. */
type Edits = Record<string, { value?: unknown }>;

export type Draft = ReturnType<typeof useNewDraft>;

export const DraftContext = createContext<Draft | undefined>(undefined);

export function useDraft(): Draft {
  const draft = useContext(DraftContext);
  if (!draft) throw new Error("a setting was drawn outside the settings");
  return draft;
}

export function useNewDraft(loaded: Settings) {
  const [saved, setSaved] = useState(loaded);
  const [edits, setEdits] = useStoredEdits(loaded);
  const [faults, setFaults] = useState<Fault[]>([]);
  /** The overrides that a colleague's save has replaced since this page was opened. */
  const [outdated, setOutdated] = useState<Overrides>();

  // The server refuses a setting that only another release knows.
  const known = Object.keys(saved.fields);
  const given = known.map((path) => [path, edits[path] ? edits[path].value : saved.overrides[path]] as const);
  const overrides: Overrides = Object.fromEntries(given.filter(([, value]) => value !== undefined));

  const schemaOf = (path: string) => (saved.fields[path] ?? {}) as Schema;
  /** What applies with those overrides. */
  const valueIn = (all: Overrides, path: string) =>
    orDefault(all[path] === undefined ? saved.file[path] : all[path], schemaOf(path));
  const override = (values: Overrides) => {
    const added = Object.entries(values).map(([path, value]) => [path, { value }]);
    setEdits(unsavedIn({ ...edits, ...Object.fromEntries(added) }, saved));
  };

  async function validate(): Promise<Fault[]> {
    const found = await api<Answer<"POST /v1/admin/settings/validate">>("POST", "/settings/validate", { overrides });
    setFaults(found.faults);
    return found.faults;
  }

  async function catchUp(): Promise<void> {
    const newest = await api<Settings>("GET", "/settings");
    if (newest.version === saved.version) return;
    setOutdated(outdated ?? saved.overrides);
    setSaved(newest);
    setEdits((latest) => unsavedIn(latest, newest));
  }

  return {
    saved,
    overrides,
    faults,
    outdated,
    changed: known.filter((path) => edits[path]),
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
      setEdits({});
      setFaults([]);
      setOutdated(undefined);
    },

    /** False if a colleague has saved first. The changes then lie over theirs, still unsaved. */
    async save(): Promise<boolean> {
      try {
        const newest = await api<Settings>("PUT", "/settings", { overrides, version: saved.version });
        setSaved(newest);
        // What was typed while the request was under way is still to be saved.
        setEdits((latest) => unsavedIn(latest, newest));
        setOutdated(undefined);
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
function useStoredEdits(loaded: Settings) {
  const key = `guichet.console.settings.${useDesk().session.id}`;
  const [edits, setEdits] = useState(() => unsavedIn(stored(key), loaded));
  function change(next: Edits | ((latest: Edits) => Edits)): void {
    setEdits((latest) => store(key, typeof next === "function" ? next(latest) : next));
  }
  return [edits, change] as const;
}

function stored(key: string): Edits {
  try {
    return JSON.parse(sessionStorage.getItem(key) ?? "{}");
  } catch {
    return {};
  }
}

function store(key: string, edits: Edits): Edits {
  try {
    sessionStorage.setItem(key, JSON.stringify(edits));
  } catch {
    // In a browser that refuses storage, they last while the settings are on the screen.
  }
  return edits;
}
