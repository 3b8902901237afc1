// The table of a task's states, walked from the start through every order of events.
import { expect, test } from "vitest";
import { entryStateIn, nextState, waitsForStaff } from "../../src/shop/tasks/states.ts";

const REPORTS = ["connector_unknown", "connector_done", "connector_failed"];
const ANSWERS = ["staff_did_it", "staff_found_it", "staff_dropped_it"];

/** A connector's reports only come in that order, and staff answer only what waits for them. */
function* stories(state = "with_connector", events = [], reports = REPORTS) {
  yield { state, events };
  for (const [index, report] of reports.entries())
    yield* stories(nextState(state, report), [...events, report], reports.slice(index + 1));
  const answers = waitsForStaff(state) ? ANSWERS.filter((answer) => nextState(state, answer) !== state) : [];
  for (const answer of answers)
    yield* stories(
      nextState(state, answer),
      [...events, answer],
      answer === "staff_found_it" ? ["connector_failed"] : reports,
    );
}

test("a refund counts exactly when somebody has paid it, and staff are never asked to pay one that is paid", () => {
  const all = [...stories()];
  expect(new Set(all.map(({ state }) => state)).size).toBe(7);
  for (const { state, events } of all) {
    const isPaidByService =
      events.some((it) => ["connector_done", "staff_found_it"].includes(it)) && !events.includes("connector_failed");
    const isPaid = isPaidByService || events.includes("staff_did_it");
    expect([events, entryStateIn(state, "pay_refund") === "done"]).toEqual([events, isPaid]);
    expect([events, isPaid && waitsForStaff(state)]).toEqual([events, false]);
  }
});
