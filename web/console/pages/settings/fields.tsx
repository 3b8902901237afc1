// A sub-page's settings, in their groups. Each says where its value comes from.
import { useDesk } from "../../lib/desk.ts";
import { Card, Chip } from "../../parts/layout.tsx";
import { t } from "../../words/index.ts";
import { Control } from "./controls/control.tsx";
import { useDraft } from "./draft.ts";
import { GROUP_NAMES, GROUPS, type Group, groupOf } from "./groups.ts";
import { describe, wordsOf } from "./wording.ts";

const MAX_SHOWN_CHARS = 500;
const words = t.settings.sources;

export function Fields({ page }: { page: string }) {
  const paths = Object.keys(useDraft().saved.fields);
  const pathsIn = (group: Group) => paths.filter((path) => groupOf(path) === group);
  const groups = GROUP_NAMES.filter((group) => GROUPS[group].page === page && pathsIn(group).length > 0);
  const jumpTo = (group: Group) => {
    const target = document.getElementById(`settings-${group}`);
    target?.scrollIntoView();
    target?.focus({ preventScroll: true });
  };
  return (
    <>
      {groups.length > 2 && (
        <nav class="jumps" aria-label={t.settings.jump}>
          {groups.map((group) => (
            <button key={group} type="button" class="link" onClick={() => jumpTo(group)}>
              {t.settings.groups[group].title}
            </button>
          ))}
        </nav>
      )}
      {groups.map((group) => (
        <div key={group} id={`settings-${group}`} tabIndex={-1}>
          <Card {...t.settings.groups[group]}>
            {pathsIn(group).map((path) => (
              <Setting key={path} path={path} />
            ))}
          </Card>
        </div>
      ))}
    </>
  );
}

function Setting({ path }: { path: string }) {
  const { overrides, schemaOf, valueIn, set } = useDraft();
  return (
    <div class="setting">
      <Control path={path} schema={schemaOf(path)} value={valueIn(overrides, path)} onChange={(it) => set(path, it)} />
      <Source path={path} />
    </div>
  );
}

function Source({ path }: { path: string }) {
  const { saved, overrides, changed, schemaOf, override } = useDraft();
  const { currency } = useDesk().overview;
  const isInFile = saved.file[path] !== undefined;
  const isSetHere = overrides[path] !== undefined;
  const beneath = isInFile ? words.file : words.default;
  const button = (text: string, value: unknown) => (
    <button type="button" class="link" onClick={() => override({ [path]: value })}>
      {text}
      <span class="unseen"> ({wordsOf(path).label})</span>
    </button>
  );
  return (
    <div class="source">
      {isSetHere ? (
        <Chip tone="info">{words.here}</Chip>
      ) : (
        <Chip tone={isInFile ? "good" : "plain"}>{beneath.name}</Chip>
      )}
      {isSetHere && (
        <span class="beneath">
          {beneath.says(shortened(describe(path, schemaOf(path), saved.file[path], currency)))}
        </span>
      )}
      {isSetHere && button(beneath.use, undefined)}
      {changed.includes(path) && (
        <span class="row end">
          <Chip tone="warn">{words.unsaved}</Chip>
          {button(words.undo, saved.overrides[path])}
        </span>
      )}
    </div>
  );
}

function shortened(text: string): string {
  return text.length > MAX_SHOWN_CHARS ? `${text.slice(0, MAX_SHOWN_CHARS)}…` : text;
}
