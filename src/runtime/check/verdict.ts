// The last word on a whole reply: the check's, and then the reviewer's if there is one.
import { isInNoneOf, languagesOfProse } from "../../lang/detect.ts";
import type { Scope } from "../scope.ts";
import { ReplyCheck } from "./index.ts";
import { review } from "./reviewer.ts";

export interface Verdict {
  /** In words for the model. Empty when the reply may be shown. */
  problems: string[];
  /** What could not be checked, for the trace. */
  unchecked?: string;
}

const UNREAD_LANGUAGE =
  "The reply is in no language that the check recognises, so its claims, stock and times may be wrong.";
const NO_REVIEW = "The reviewer gave no verdict.";

export async function verdictOn(scope: Scope, reply: string): Promise<Verdict> {
  const problems = await new ReplyCheck(scope).problemsIn(reply);
  if (problems.length > 0) return { problems };
  const { languages, replyCheck } = scope.engine;
  const reviewed = replyCheck.reviewer && (await review(scope, replyCheck.reviewer, reply));
  if (reviewed) return { problems: reviewed };

  const likeliest = languagesOfProse(reply, languages.all);
  const isInAddedLanguage = likeliest.length > 0 && likeliest.every(({ claims }) => !claims);
  const isUnread = isInAddedLanguage || isInNoneOf(reply, languages.all);
  const gaps = [isUnread && UNREAD_LANGUAGE, replyCheck.reviewer && NO_REVIEW];
  return { problems, unchecked: gaps.filter(Boolean).join(" ") || undefined };
}
