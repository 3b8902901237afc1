// A recap ends the turn, and its answer needs no model. With this call a model says that it has more to do then.
import type { Offered } from "./agent.ts";

export const GO_ON: Offered = {
  name: "continue_after_answer",
  description:
    "Call this in the same reply as an action when more of the request remains, such as a question to answer or a step that needs the action's result. You are called again once the user has answered the recap.",
  parameters: {
    type: "object",
    properties: { remaining: { type: "string", description: "What is left to do" } },
    required: ["remaining"],
    additionalProperties: false,
  },
};
