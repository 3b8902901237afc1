// Guided mode: buttons and plain matching in the model's place, on the same tools and through the same door.
// It keeps no state. What it asked last is read from the buttons of its last message.
import { featureOf } from "../../desk/feature.ts";
import { playTurn } from "./answer.ts";

export const guide = featureOf({ name: "guide", guide: playTurn });
