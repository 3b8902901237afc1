// The step before saving: what changes, what a colleague has saved meanwhile, and what a new policy would do.
import { useEffect } from "preact/hooks";
import { href } from "../../../lib/route.ts";
import { Card } from "../../../parts/layout.tsx";
import { Complaint, Empty } from "../../../parts/states.tsx";
import { t } from "../../../words/index.ts";
import { Changes } from "../changes.tsx";
import { useDraft } from "../draft.ts";
import { isPolicy } from "../groups.ts";
import { Check } from "./check.tsx";
import { Impact } from "./impact.tsx";

const words = t.settings.review;

export function Review() {
  const { saved, overrides, changed, outdated, catchUp } = useDraft();
  // If this fails, saving still finds a colleague's save.
  useEffect(() => void catchUp().catch(() => {}), []);

  if (changed.length === 0) {
    return (
      <Empty icon="check" title={words.nothing}>
        <a href={href("settings", "history")}>{t.settings.tabs.history}</a>
      </Empty>
    );
  }
  return (
    <>
      {outdated && (
        <Card title={words.theirs.title}>
          <Complaint text={words.theirs.text} />
          <Changes before={outdated} after={saved.overrides} />
        </Card>
      )}
      <Card title={words.title} lead={words.lead}>
        <Changes before={saved.overrides} after={overrides} />
      </Card>
      {changed.some(isPolicy) && <Impact key={JSON.stringify([saved.version, overrides])} />}
      {changed.some(isPolicy) && <Check />}
    </>
  );
}
