// What a store derives from its journals: the approvals that wait, and the intents that are not settled.
import type { Approval, Intent, JournalEvent, Store } from "../../runtime/index.ts";
import { AT, type Cases, closed, committed, outcomeOf, rolledBack, said, same } from "./case.ts";

const ODD_LOCK = `nul \0, half \ud83d, ${"long ".repeat(1000)}`;

// Each is in a conversation that has its own id.
const about = (id: string) => ({ id, conversation: id, user: "ann", tool: "pay", recap: "Pay \0?" });
const approval = (id: string, askedAt: number): Approval => ({ ...about(id), reason: "much", askedAt, expiresAt: 9 });
const intent = (id: string, startedAt: number, locks: string[]): Intent => {
  return { ...about(id), status: "running", locks, startedAt, overdueAt: AT };
};

const held = (approval: Approval): JournalEvent => ({ type: "held", proposal: approval.id, approval, at: AT });
const started = (intent: Intent): JournalEvent => ({ type: "started", proposal: intent.id, intent, at: AT });
const granted = (proposal: string, locks: string[]): JournalEvent => {
  return { type: "granted", proposal, grant: { by: "staff", name: "Bo" }, locks, at: AT };
};

function intentsOf(store: Store, locks?: string[]): Promise<Intent[]> {
  if (!store.intents) throw new Error('the store has no `intents`: add it, or leave out the cases named "intents"');
  return store.intents(locks);
}

export const PENDING_CASES: Cases = {
  async "lists the approvals that wait, oldest first, and finds decided ones too"({ store, other }) {
    const [a, b, c] = [approval("a", 3), approval("b", 1), approval("c", 2)];
    for (const it of [a, b, c]) await store.append(it.id, 0, [held(it)]);
    await rolledBack(store, ({ append }) => append("d", 0, [held(approval("d", 4))]));
    await rolledBack(store, ({ append }) => append("a", 1, [closed("a")]));
    same("the waiting approvals", await other.approvals(), [b, c, a]);

    await store.append("a", 1, [granted("a", []), committed("a")]);
    await store.append("b", 1, [closed("b")]);
    same("after a commit and a rejection", await other.approvals(), [c]);
    await store.append("c", 1, [granted("c", []), started(intent("c", 1, []))]);
    same("after an external action has started", await other.approvals(), []);
    same("decided approvals", [await other.approval("a"), await other.approval("b")], [a, b]);
    same("an unknown approval", await other.approval("d"), undefined);
  },

  async "intents: keeps each until it is settled, oldest first, and finds it by its locks"({ store, other }) {
    const [a, b] = [intent("a", 2, ["x", ODD_LOCK, "x"]), intent("b", 1, ["y"])];
    for (const it of [a, b]) await store.append(it.id, 0, [started(it)]);
    await rolledBack(store, ({ append }) => append("c", 0, [started(intent("c", 3, ["z"]))]));
    await rolledBack(store, ({ append }) => append("a", 1, [committed("a")]));
    same("all intents", await intentsOf(other), [b, a]);
    same("the holders of three locks", await intentsOf(other, ["x", ODD_LOCK, "z"]), [a]);
    same("the holders of no lock", await intentsOf(other, []), []);

    const unknown: Intent = { ...b, status: "unknown" };
    await store.append("b", 1, [{ type: "unknown", proposal: "b", intent: unknown, at: AT }]);
    same("after an unknown outcome", await intentsOf(other, ["x", "y"]), [unknown, a]);
    await store.append("a", 1, [committed("a")]);
    await store.append("b", 2, [closed("b")]);
    same("after both are settled", await intentsOf(other), []);
  },

  async "intents: refuses a grant whose lock is held, and adds nothing"({ store, other }) {
    await store.append("a", 0, [started(intent("a", 1, [ODD_LOCK]))]);
    const events = [said("x"), granted("b", ["free", ODD_LOCK])];
    same("a grant of a held lock", await outcomeOf(other.append("b", 0, events)), "lock_held");
    const within = other.transaction([ODD_LOCK], ({ append }) => append("b", 0, events));
    same("the same in a transaction", await outcomeOf(within), "lock_held");
    same("the journal", await store.read("b"), []);
    same("a grant of another lock", await outcomeOf(other.append("c", 0, [granted("c", ["free"])])), "stored");
    const settling = [committed("a"), granted("d", [ODD_LOCK])];
    same("a grant just after the intent's end", await outcomeOf(store.append("a", 1, settling)), "stored");
    same("the first grant again", await outcomeOf(other.append("b", 0, events)), "stored");
  },

  async "snapshot: restores approvals and intents"({ store }) {
    const [waiting, running] = [approval("a", 1), intent("b", 1, ["x"])];
    await store.append("a", 0, [held(waiting)]);
    await store.append("b", 0, [started(running)]);
    const restore = await store.snapshot();
    for (const id of ["a", "b"]) await store.append(id, 1, [closed(id)]);
    await store.append("c", 0, [held(approval("c", 2))]);
    await restore();
    same("the approvals", [await store.approvals(), await store.approval("c")], [[waiting], undefined]);
    if (store.intents) same("the intents", await store.intents(["x"]), [running]);
  },
};
