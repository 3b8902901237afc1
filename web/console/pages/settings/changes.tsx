import { useDesk } from "../../lib/desk.ts";
import { t } from "../../words/index.ts";
import { type Overrides, useDraft } from "./draft.ts";
import { isSame } from "./schema.ts";
import { type Change, changesIn, describe, wordsOf } from "./wording.ts";

const words = t.settings.sources;

export function pathsThatDiffer(before: Overrides, after: Overrides): string[] {
  return Object.keys({ ...before, ...after }).filter((path) => !isSame(before[path], after[path]));
}

/** From what to what. Where one side overrides nothing, it shows today's file or the default, and says so. */
export function Changes({ before, after }: { before: Overrides; after: Overrides }) {
  const { saved, schemaOf, valueIn } = useDraft();
  const { currency } = useDesk().overview;

  function linesOf(path: string): Change[] {
    const setting = { path, label: wordsOf(path).label };
    const lines = changesIn(setting, schemaOf(path), [valueIn(before, path), valueIn(after, path)], currency);
    if (lines.length > 0) return lines;
    // The value stays, and only where it comes from changes.
    const value = describe(path, schemaOf(path), valueIn(after, path), currency);
    return [{ ...setting, before: value, after: value }];
  }
  function sourceIn(overrides: Overrides, path: string) {
    const { name } = saved.file[path] === undefined ? words.default : words.file;
    return overrides[path] === undefined && <small> ({name})</small>;
  }

  return (
    <ul class="changes">
      {pathsThatDiffer(before, after).flatMap((path) =>
        linesOf(path).map((line) => (
          <li key={line.path}>
            <strong>{line.label}</strong>
            <p class="said">
              <span class="muted">{line.before}</span>
              {sourceIn(before, path)}
              <span aria-hidden="true"> → </span>
              <span class="unseen">{t.settings.review.becomes}</span>
              {line.after}
              {sourceIn(after, path)}
            </p>
          </li>
        )),
      )}
    </ul>
  );
}
