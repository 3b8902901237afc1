import { defineAction } from "guichet";
import { call } from "guichet/testing";
import { z } from "zod";

/** A shop's own external action, whose service never answers. `sent` gathers the keys that it was sent with. */
export function subscriptions({ approval }: { approval?: string } = {}) {
  const sent: string[] = [];
  const pause = defineAction({
    name: "pause_subscription",
    description: "Pause this customer's subscription.",
    input: z.object({ weeks: z.int() }),
    external: true,
    prepare: (terms, { user }) => ({
      terms,
      recap: `Pause your subscription for ${terms.weeks} weeks.`,
      approval,
      locks: [`subscription:${user}`],
    }),
    commit(_terms, { key }) {
      sent.push(key);
      throw new Error("the service hung up");
    },
  });
  return { sent, modules: [{ name: "subscriptions", tools: [pause] }] };
}

/** Has a customer confirm a pause. Returns the conversation and the proposal's id. */
export async function pauseAsked({ talk }, customer = "C001", weeks = 2) {
  const chat = await talk(customer);
  const turn = await chat.send("Please pause my subscription", call("pause_subscription", { weeks }));
  await chat.confirm(turn);
  return { chat, id: turn.proposal.id };
}
