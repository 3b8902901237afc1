import { useEffect, useRef, useState } from "preact/hooks";
import { useAction } from "../../lib/action.ts";
import { go, href } from "../../lib/route.ts";
import { Dialog } from "../../parts/dialog.tsx";
import { Complaint } from "../../parts/states.tsx";
import { toast } from "../../parts/toasts.tsx";
import { t } from "../../words/index.ts";
import { Changes } from "./changes.tsx";
import { type Fault, useDraft } from "./draft.ts";
import { GROUPS, groupOf, isPolicy } from "./groups.ts";

const RECHECK_MS = 400;
const words = t.settings.bar;

export function SaveBar({ page }: { page: string }) {
  const draft = useDraft();
  const { changed, faults, outdated } = draft;
  const action = useAction();
  const [isDiscarding, setDiscarding] = useState(false);
  const showFault = useShownFault();
  const needsReview = page !== "review" && (changed.some(isPolicy) || outdated !== undefined);
  const home = GROUPS[groupOf(changed[0] ?? "")].page;

  // Nothing is called wrong while it is first typed. Once it has been, the fault goes as soon as it is mended.
  useEffect(() => {
    if (faults.length === 0) return;
    const timer = setTimeout(() => draft.validate().catch(() => {}), RECHECK_MS);
    return () => clearTimeout(timer);
  }, [JSON.stringify(draft.overrides)]);

  async function submit() {
    const [fault] = await draft.validate();
    if (fault) return showFault(fault);
    if (needsReview || !(await draft.save())) return go("settings", "review");
    toast(words.saved);
    if (page === "review") go("settings", home);
  }

  async function discard() {
    setDiscarding(false);
    draft.discard();
  }

  /** The second click of a double click would land on Save, and skip the review. */
  function press({ detail: clicks }: MouseEvent) {
    if (clicks <= 1) void action.run(submit);
  }

  if (changed.length === 0) return null;
  return (
    <section class="save-bar" aria-label={words.title}>
      <div role="status">
        {faults.length > 0 ? (
          <strong class="fault">{words.faults(new Set(faults.map(({ path }) => path)).size)}</strong>
        ) : (
          <a href={href("settings", "review")}>{words.unsaved(changed.length)}</a>
        )}
      </div>
      <div class="actions">
        <button type="button" class="button" onClick={() => setDiscarding(true)}>
          {words.discard}
        </button>
        <button type="button" class="button primary" aria-busy={action.busy} onClick={press}>
          {needsReview ? words.review : t.common.save}
        </button>
      </div>
      <Complaint text={action.failure} />
      {isDiscarding && (
        <Dialog title={words.askDiscard} verb={words.discard} danger act={discard} onClose={() => setDiscarding(false)}>
          <Changes before={draft.saved.overrides} after={draft.overrides} />
        </Dialog>
      )}
    </section>
  );
}

/** Returns how to open a fault's sub-page, and put the cursor in its field once that is drawn. */
function useShownFault(): (fault: Fault) => void {
  const isWanted = useRef(false);
  useEffect(() => {
    const control = isWanted.current && document.querySelector(".settings .card .fault:not(:empty)")?.parentElement;
    if (!control) return;
    isWanted.current = false;
    control.scrollIntoView({ block: "center" });
    control.querySelector<HTMLElement>("input, textarea, select, button")?.focus({ preventScroll: true });
  });
  return ({ path }) => {
    isWanted.current = true;
    go("settings", GROUPS[groupOf(path)].page);
  };
}
