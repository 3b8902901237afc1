// Scenarios played by their own scripts. This shows that they can be passed, and nothing about any model.
import { messageOf } from "../base/errors.ts";
import { call, say, scriptedModel } from "../testing/scripted-model.ts";
import type { Player } from "./play.ts";

export function scriptedPlayer(): Player {
  const model = scriptedModel();
  return {
    model,
    beforeTurn: ({ script }) => model.play(...script.map((it) => ("say" in it ? say(it.say) : call(it.call, it.with)))),
    finish() {
      try {
        model.assertDone();
        return undefined;
      } catch (error) {
        return messageOf(error);
      }
    },
  };
}
