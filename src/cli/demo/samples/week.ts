// What happens in the sample week. Guided mode answers, so every recap and receipt here is the desk's own.
import { DAY_MS } from "../../../base/time.ts";
import type { Overrides } from "../../../desk/settings/fields.ts";
import { readDraft } from "../../../modules/drafts/stored.ts";
import { assign, setUrgent, snooze } from "../../../modules/team/queue.ts";
import { receiveMail, Scene, type Stage } from "./scene.ts";

type Story = [hoursAgo: number, play: (stage: Stage) => Promise<unknown>];

const SAVED_REPLIES = [
  {
    name: "Parcel on its way",
    text: "Hello {customer.first_name}, order {order.id} is on its way. Its tracking number is {order.tracking}.",
  },
  {
    name: "Je regarde",
    text: "Bonjour {customer.first_name}, je regarde votre commande {order.id} et je reviens vers vous. {agent.name}",
  },
];

/** A question that the assistant answers, with or without a rating. */
const asks =
  (customer: Parameters<typeof Scene.inChat>[1], text: string, rating?: "good" | "bad", comment?: string) =>
  async (stage: Stage) => {
    const scene = await Scene.inChat(stage, customer, text);
    if (rating) await scene.rate(rating, comment);
  };

const confirms = (customer: Parameters<typeof Scene.inChat>[1], text: string) => async (stage: Stage) => {
  const scene = await Scene.inChat(stage, customer, text);
  await scene.confirm();
  await scene.rate("good");
};

function saveSettings({ desk: { settings }, colleague }: Stage, overrides: Overrides): Promise<void> {
  const all = { saved_replies: SAVED_REPLIES, ...overrides };
  return settings.save(all, { author: colleague.name, after: settings.saved?.version ?? 0 });
}

async function draftOf({ desk }: Stage, { id }: Scene): Promise<string> {
  await desk.outbox.drain();
  return (await readDraft(desk.store.database.sql, id))?.draft?.text ?? "";
}

export const WEEK: Story[] = [
  [156, (stage) => saveSettings(stage, {})],
  [154, asks("emma", "Where is my order 2002?", "good")],
  [151, confirms("hugo", "Annulez la commande 2003")],
  [149, asks(null, "Do you offer gift wrapping?")],
  [131, confirms("camille", "Remboursez-moi 9 € sur la commande 2001")],
  [128, asks(null, "How long does delivery take?", "good", "Quick and clear.")],
  [
    126,
    async (stage) => {
      const scene = await Scene.inChat(stage, "noah", "I want to talk to a person about my grinder");
      await scene.write("It squeaks when I turn the handle. Is that normal?");
      await scene.replyAfter(18, "Hello Noah, that is normal at first. A drop of cooking oil on the spindle stops it.");
      await scene.write("That did it, thank you!");
      await scene.resolve();
      await scene.rate("good", "Friendly, and it worked.");
    },
  ],
  [
    106,
    async (stage) => {
      const scene = await Scene.inChat(stage, "lena", "Bitte erstatten Sie die Bestellung 2005");
      const approval = await scene.confirm();
      await scene.wait(55);
      const reason = "Bitte senden Sie zuerst die ungeöffneten Packungen zurück.";
      await stage.desk.shop.reject(approval, stage.colleague.name, { reason });
      await scene.rate("bad", "Das ist mir zu umständlich.");
    },
  ],
  [103, asks("ines", "Combien coûte le moulin ?")],
  [101, asks(null, "Can I get my order gift wrapped?", "bad", "It did not know.")],
  [82, confirms("ines", "Je veux retourner les 2 tasses de la commande 2006")],
  [80, (stage) => Scene.byMail(stage, "mateo", "Mi pedido", "Hola, ¿dónde está mi pedido 2008?")],
  [
    78,
    (stage) =>
      receiveMail(
        stage,
        { From: "news@sample.example", Subject: "Sample newsletter", "List-Id": "<news.sample.example>" },
        "Roasting news of the week.",
      ),
  ],
  [60, (stage) => saveSettings(stage, { "drafts.channels": ["mail"] })],
  [
    58,
    async (stage) => {
      const scene = await Scene.byMail(stage, "emma", "Returns", "Hello, what is your return policy?");
      await scene.replyAfter(32, await draftOf(stage, scene));
      await scene.resolve();
    },
  ],
  [
    55,
    async (stage) => {
      const scene = await Scene.byMail(stage, "camille", "Ma commande", "Bonjour, où est ma commande 2009 ?");
      await scene.replyAfter(47, `Bonjour Camille,\n\n${await draftOf(stage, scene)}`);
      await scene.resolve();
    },
  ],
  [53, asks(null, "Is your coffee organic?")],
  [33, asks("priya", "Is the dark chocolate in stock?", "good")],
  [
    30,
    async (stage) => {
      const scene = await Scene.inChat(stage, "hugo", "Je voudrais parler à un conseiller");
      await scene.write("Les tasses de la commande 2012 existent-elles en ocre, en grand format ?");
      await scene.replyAfter(9, "Bonjour Hugo, elles sont épuisées. Je demande la date à l'atelier et je vous écris.");
      await scene.tag("supplier");
      await snooze(stage.desk, scene.id, stage.clock.time + 3 * DAY_MS);
    },
  ],
  [27, asks(null, "Which payment methods do you accept?")],
  [
    7,
    async (stage) => {
      const scene = await Scene.inChat(stage, "emma", "Please refund order 2010");
      await scene.confirm();
    },
  ],
  [
    5,
    async (stage) => {
      const scene = await Scene.inChat(stage, "priya", "I need to speak to someone");
      await scene.write("One of the cups in order 2007 arrived cracked, and it was a present for tomorrow.");
      await scene.replyAfter(6, "Hello Priya, I am sorry about that. Let me see what we can do today.");
      await scene.note(`@${stage.owner.name} could we send another cup by express? She needs it tomorrow.`);
      await scene.wait(3);
      await scene.write("Thank you. Could a new one still reach me in time?");
      await scene.tag("damaged");
      await assign(stage.desk, scene.id, stage.owner.id);
      await setUrgent(stage.desk, scene.id, true);
    },
  ],
  [
    3,
    (stage) => Scene.byMail(stage, "noah", "My order", "Hello, I ordered twice by mistake. Please cancel order 2011."),
  ],
  [2, (stage) => saveSettings(stage, {})],
  [
    1,
    async (stage) => {
      const scene = await Scene.inChat(stage, null, "Can I talk to a human?");
      await scene.write("We run a small hotel. Do you have wholesale prices from 20 kg a month?");
    },
  ],
];
