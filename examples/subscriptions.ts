// An extension: subscribers can pause their deliveries. To try it, name this file under `extensions` in guichet.yaml.
import { refuse, type ToolContext, toolsFor } from "guichet";
import { defineExtension, type ExtensionData } from "guichet/desk";
import { z } from "zod";

const { defineRead, defineAction } = toolsFor<ExtensionData>();

const MONTHS_WITHOUT_APPROVAL = 3;

const PHRASES = {
  en: {
    none: "You have no subscription.",
    already: (until: string) => `Your subscription is already paused until ${until}.`,
    recap: (until: string) => `Pause your subscription until ${until}.`,
    receipt: (until: string) => `Your subscription is paused until ${until}.`,
  },
  fr: {
    none: "Vous n'avez pas d'abonnement.",
    already: (until: string) => `Votre abonnement est déjà suspendu jusqu'au ${until}.`,
    recap: (until: string) => `Suspendre votre abonnement jusqu'au ${until}.`,
    receipt: (until: string) => `Votre abonnement est suspendu jusqu'au ${until}.`,
  },
};

/** The customer is `user`, whom Guichet has signed in. No tool takes a customer as an argument. */
async function subscriptionOf({ data, user, now }: ToolContext<ExtensionData>) {
  const plan = (await data.customer(user))?.plan;
  const until = await data.storage("subscriptions", user).get("paused_until");
  const isPaused = typeof until === "string" && Date.parse(until) > now;
  return plan ? { plan, paused_until: isPaused ? until : null } : undefined;
}

/** The first day of a month, so that a recap which is confirmed a few minutes later still has the same terms. */
function monthsAfter(now: number, months: number): string {
  const today = new Date(now);
  return new Date(Date.UTC(today.getUTCFullYear(), today.getUTCMonth() + 1 + months)).toISOString().slice(0, 10);
}

const getSubscription = defineRead({
  name: "get_subscription",
  description: "Give the customer's subscription, and until when it is paused.",
  input: z.object({}),
  run: async (_input, context) =>
    (await subscriptionOf(context)) ?? refuse("no_subscription", PHRASES[context.locale].none),
});

const pauseSubscription = defineAction({
  name: "pause_subscription",
  description: "Pause the customer's subscription for some months.",
  input: z.object({ months: z.int().min(1).max(12) }),
  does: "change",

  async prepare({ months }, context) {
    const phrases = PHRASES[context.locale];
    const subscription = await subscriptionOf(context);
    if (!subscription) return refuse("no_subscription", phrases.none);
    if (subscription.paused_until) return refuse("already_paused", phrases.already(subscription.paused_until));
    const until = monthsAfter(context.now, months);
    const approval = months > MONTHS_WITHOUT_APPROVAL ? `A pause of over ${MONTHS_WITHOUT_APPROVAL} months` : undefined;
    return { terms: { until }, recap: phrases.recap(until), approval };
  },

  // This write, the customer's consent and the receipt are stored together, or not at all.
  async commit({ until }, { data, user, locale }) {
    await data.storage("subscriptions", user).set("paused_until", until);
    return { receipt: PHRASES[locale].receipt(until) };
  },
});

export default defineExtension({
  name: "subscriptions",
  tools: [getSubscription, pauseSubscription],
  instructions: "- A subscription: get_subscription. To pause it: pause_subscription.",
  check: { values: { months: [MONTHS_WITHOUT_APPROVAL, MONTHS_WITHOUT_APPROVAL + 1] } },
});
