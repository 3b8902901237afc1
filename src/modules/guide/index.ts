// Guided mode: code in the model's place, on the same tools and through the same door. It keeps no state of its own.
// What it asked last, and the basket or request under way, are read from the `extra` of its earlier messages.
// On a desk with a model, `plain/` gives a few of the same answers when it is sure of them.
import { featureOf } from "../../desk/feature.ts";
import { playTurn } from "./answer.ts";
import { intentOfText } from "./intent.ts";
import { classifierOf } from "./learning/classifier.ts";
import { answerIfPlain } from "./plain/answer.ts";
import { plainSettings } from "./plain/settings.ts";

export const guide = featureOf({
  name: "guide",
  editable: plainSettings,
  guide: playTurn,
  intercept: answerIfPlain,
  intentOf: intentOfText,
  start(desk) {
    // Not awaited: the server takes requests while the examples are embedded and learnt.
    void classifierOf(desk).prepare();
  },
});
