import { countTrial } from "../../desk/cost/usage.ts";
import type { Desk } from "../../desk/desk.ts";
import { usesModel } from "../../desk/model-switch.ts";
import { GuichetError, type Trial } from "../../runtime/index.ts";

/** Staff's calls obey the pause and the day's budget, and count towards it, as customers' do. */
export async function withModel(desk: Desk, ask: () => Promise<Trial>): Promise<string | undefined> {
  if (!(await usesModel(desk))) throw new GuichetError("no_model", "there is no model, or it is paused or over budget");
  const trial = await ask();
  await countTrial(desk.store, trial);
  if (!trial.events.some(({ type }) => type === "replied")) throw modelFailed();
  return trial.text;
}

export async function prompt(desk: Desk, instructions: string, text: string): Promise<string> {
  const answer = await withModel(desk, () => desk.shop.trial.prompt(instructions, text));
  if (answer === undefined) throw modelFailed();
  return answer;
}

/** In English, for a prompt. */
export function languageName(code: string): string {
  return new Intl.DisplayNames("en", { type: "language" }).of(code) ?? code;
}

function modelFailed(): GuichetError {
  return new GuichetError("model_failed", "the model gave no answer: try again");
}
