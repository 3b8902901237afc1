// What an agent is told that differs by user or by day. It is appended to the history, so the prompt stays cacheable.
import { HOUR_MS } from "../../base/time.ts";
import { lastIndexWhere } from "../journal/readings.ts";
import { contextOf, report, type Scope } from "../scope.ts";
import { within } from "../timing.ts";

const lastBriefingOrSignIn = lastIndexWhere(
  (event) => event.type === "signed_in" || (event.type === "noted" && event.isBriefing === true),
);

/** It comes before the user's message is stored, so it is given that message's `channel`. */
export async function brief(scope: Scope, channel: string | undefined): Promise<void> {
  const { agent, journal, engine } = scope;
  const { briefing } = agent;
  if (!briefing) return;
  const last = journal.events[lastBriefingOrSignIn(journal.events)];
  const earlier = last?.type === "noted" ? last : undefined;
  // Days begin on the hour nearly everywhere, so within one hour there is nothing new to look up.
  const isFresh = earlier && Math.floor(earlier.at / HOUR_MS) === Math.floor(engine.clock.now() / HOUR_MS);
  if (isFresh && channel === journal.header.channel) return;
  try {
    const text = await within(engine.limits.toolMs, scope.signal, async (stopper) =>
      briefing({ ...contextOf(scope, engine.store.data, stopper), channel }),
    );
    if (text !== earlier?.text) journal.add({ type: "noted", text, isBriefing: true });
  } catch (error) {
    report(scope, "briefing", error);
  }
}
