// What a model has said remains to be done, taken up once its recaps are answered.
import type { Events } from "../journal/events.ts";
import { unansweredProposal } from "../journal/queries.ts";
import { lastIndexWhere } from "../journal/readings.ts";
import type { Scope } from "../scope.ts";
import { phrasesOf, say } from "../speech.ts";
import { GO_ON } from "../tools/go-on.ts";
import { askAgent, sayAnswer } from "./respond.ts";

const NOTE = `The user has answered, and has read the outcome. Go on with what you gave to ${GO_ON.name}.`;

const lastGoOn = lastIndexWhere(
  (event) => event.type === "called" && event.tool === GO_ON.name && event.outcome.status === "ok",
);

export async function goOn(scope: Scope, useModel: boolean): Promise<void> {
  const { journal } = scope;
  const { events, header } = journal;
  const isOutcomeUnknown =
    events.findLast(({ type }) => type === "unknown" || type === "turn_ended")?.type === "unknown";
  const mustWait = unansweredProposal(events) || header.withHuman || isOutcomeUnknown;
  if (mustWait || !hasWorkLeft(events)) return;

  journal.add({ type: "noted", text: NOTE });
  const ending = await askAgent(scope, useModel);
  if ("text" in ending) sayAnswer(scope, ending);
  // The user has the receipt, so a ticket or a menu would be out of place.
  else if (ending.ended !== "acted") say(scope, phrasesOf(scope).askRestAgain);
}

/** The work is forgotten once it is taken up, staff or guided mode take over, or a turn ends with no recap waiting. */
function hasWorkLeft(events: Events): boolean {
  const asked = lastGoOn(events);
  if (asked < 0) return false;
  return !events.slice(asked).some((event, offset) => {
    if (event.type === "turn_ended") return !unansweredProposal(events.slice(0, asked + offset));
    return (
      (event.type === "noted" && event.text === NOTE) ||
      event.type === "handed_off" ||
      (event.type === "said" && event.by === "guide")
    );
  });
}
