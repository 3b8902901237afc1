// Files that a customer sends. Guided mode cannot look at them, and only the shop's gate counts that a photo came.
import type { Dialogue } from "./dialogue.ts";
import { reportProblem } from "./problems.ts";
import type { Request } from "./reading/requests.ts";
import { amended, startsOtherRequest } from "./replies.ts";

export function filesIn({ turn }: Dialogue) {
  return turn.history.findLast(({ by }) => by === "user")?.attachments ?? [];
}

/** Goes on with the problem that is being reported. False if there is none, or the message asks for something else. */
export async function backsProblem(dialogue: Dialogue, [request, another]: readonly Request[]): Promise<boolean> {
  const { draft, phrases } = dialogue;
  if (draft?.kind !== "problem" || !request || another || startsOtherRequest(draft, request)) return false;
  const hasPhoto = filesIn(dialogue).some(({ mediaType }) => mediaType.startsWith("image/"));
  dialogue.intent = "problem";
  dialogue.say(hasPhoto ? phrases.gotFile : phrases.notAPhoto);
  const report = await amended(dialogue, draft, request, []);
  await reportProblem(dialogue, {
    ...(report?.kind === "problem" ? report : draft),
    order: draft.order ?? request.orders[0],
  });
  return true;
}

export function askAboutFile(dialogue: Dialogue): void {
  const { gotFile, whatIsFileFor } = dialogue.phrases;
  dialogue.offer(`${gotFile} ${whatIsFileFor}`, "problem", "person", "menu");
}
