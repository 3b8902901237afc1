import type { Schemas } from "../../../api-types.ts";
import { usePages } from "../../lib/data.ts";
import { dateTime } from "../../lib/format.ts";
import { go } from "../../lib/route.ts";
import { Card, Chip } from "../../parts/layout.tsx";
import { Empty, More, When } from "../../parts/states.tsx";
import { t } from "../../words/index.ts";
import { Changes, pathsThatDiffer } from "./changes.tsx";
import { type Overrides, useDraft } from "./draft.ts";

type Version = Schemas["SettingsVersion"];

const words = t.settings.history;

export function History() {
  const { saved } = useDraft();
  return <Versions key={saved.version} />;
}

function Versions() {
  const versions = usePages<Version>("/settings/versions", { live: false });
  return (
    <When loaded={versions}>
      {({ items }) => (
        <>
          {items.length === 0 && (
            <Empty icon="clock" title={words.empty.title}>
              {words.empty.text}
            </Empty>
          )}
          {items.map((version) => (
            <Saved key={version.version} version={version} newest={items[0] ?? version} />
          ))}
          <More paged={versions} />
        </>
      )}
    </When>
  );
}

function Saved({ version, newest }: { version: Version; newest: Version }) {
  const { override } = useDraft();
  const { overrides: after, overrides_before: before } = version;
  /** Nothing is saved yet: going back is reviewed like any other change. */
  function propose(wanted: Overrides, instead: Overrides) {
    override(Object.fromEntries(pathsThatDiffer(instead, wanted).map((path) => [path, wanted[path]])));
    go("settings", "review");
  }
  return (
    <Card
      title={words.version(version.version)}
      lead={words.saved(version.author, dateTime(version.saved_at))}
      tools={version === newest && <Chip tone="good">{words.inForce}</Chip>}
    >
      <Changes before={before} after={after} />
      <div class="actions">
        <button type="button" class="button" onClick={() => propose(before, after)}>
          {words.undo}
        </button>
        {version !== newest && (
          <button type="button" class="button" onClick={() => propose(after, newest.overrides)}>
            {words.restore}
          </button>
        )}
      </div>
    </Card>
  );
}
