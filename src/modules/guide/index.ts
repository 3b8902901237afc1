// Guided mode: code in the model's place, on the same tools and through the same door. It keeps no state of its own.
// What it asked last, and the basket or request under way, are read from the `extra` of its earlier messages.
import { featureOf } from "../../desk/feature.ts";
import { playTurn } from "./answer.ts";
import { intentOfText } from "./intent.ts";
import { classifierOf } from "./learning/classifier.ts";

export const guide = featureOf({
  name: "guide",
  guide: playTurn,
  intentOf: intentOfText,
  start(desk) {
    // Not awaited: the server takes requests while the examples are embedded and learnt.
    void classifierOf(desk).prepare();
  },
});
