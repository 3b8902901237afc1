// The words of each setting that is not part of the policy, by its path. A `*` stands for any one name or number.
import { names } from "./names.ts";

export interface FieldWords {
  label: string;
  hint?: string;
  /** What having no value means. */
  empty?: string;
  /** By value. */
  options?: Record<string, string>;
  /** What to do about a fault that its schema does not explain. */
  fault?: string;
  /** In a list: what one item is called, and the button that adds one. */
  item?: string;
  add?: string;
  /** What can be put into a text, with its name. */
  inserts?: Record<string, string>;
}

const day = (empty: string, fault: string) => (label: string) => ({ label, empty, fault });
const enDay = day("Closed", "Fill in both times, with the second after the first.");
const frDay = day("Fermé", "Indiquez les deux heures, la seconde après la première.");

const en = {
  name: {
    label: "Shop name",
    hint: "As your customers know it. The widget, the e-mails and the assistant use it.",
    fault: "Write up to 80 characters, on one line.",
  },
  origins: {
    label: "Sites that may show the widget",
    hint: "Such as shop.example. With and without www are two sites.",
  },
  staff_language: {
    label: "Your team's language",
    hint: "In which Guichet tells your team why a conversation needs them. Automatic is French for a French conversation, and English for any other.",
    empty: "Automatic",
    options: { en: "English", fr: "French" },
  },
  instructions: {
    label: "Instructions for the assistant",
    hint: "Its tone, and what to stress. They cannot loosen the policy, which code enforces. Put facts in the help pages.",
  },
  hours: {
    label: "Opening hours",
    hint: "Outside them, customers who ask for a person are told when your team is back.",
    fault: "Tick at least one day, or switch opening hours off.",
  },
  "hours.time_zone": { label: "Time zone", fault: "Pick another time zone: the server does not know this one." },
  "hours.monday": enDay("Monday"),
  "hours.tuesday": enDay("Tuesday"),
  "hours.wednesday": enDay("Wednesday"),
  "hours.thursday": enDay("Thursday"),
  "hours.friday": enDay("Friday"),
  "hours.saturday": enDay("Saturday"),
  "hours.sunday": enDay("Sunday"),
  "hours.closed": {
    label: "Closed days",
    hint: "Holidays and other exceptions.",
    item: "Closed day",
    add: "Add a closed day",
  },
  "widget.logo": {
    label: "Logo",
    hint: "The address of a square picture. Without one, the widget shows your initial.",
  },
  "widget.greeting": { label: "Greeting", hint: "The first thing that a visitor reads.", empty: "How can we help?" },
  "widget.starters": {
    label: "Suggested first messages",
    hint: "Up to six that a visitor sends with one press. Until you write your own, the widget offers its usual ones.",
    empty: "The usual ones",
    item: "Message",
    add: "Add a message",
  },
  "widget.privacy_url": {
    label: "Link to your privacy notice",
    hint: "It is shown before the first message.",
    fault: "Enter a whole address that starts with https://.",
  },
  "ratings.ask": {
    label: "Ask for a rating",
    hint: "Once a matter has ended, the customer can rate it with one press.",
  },
  saved_replies: {
    label: "Saved replies",
    hint: "Details such as the customer's name are filled in when a reply is picked.",
    item: "Reply",
    add: "Add a reply",
  },
  "saved_replies.*.name": { label: "Name", fault: "Write a name of up to 80 characters." },
  "saved_replies.*.text": {
    label: "Text",
    fault: "Something between { } is not a known detail. Delete it, and pick one from the list under the text.",
    inserts: {
      "{customer.first_name}": "Customer's first name",
      "{customer.name}": "Customer's full name",
      "{customer.email}": "Customer's e-mail address",
      "{order.id}": "Order number",
      "{order.total}": "Order total",
      "{order.status}": "Order status",
      "{order.tracking}": "Tracking",
      "{agent.name}": "Your name",
      "{shop.name}": "Shop name",
    },
  },
  plain_answers: {
    label: "Answer plain questions without the model",
    hint: "Such as “Where is my order?” or a greeting. The answer comes at once and costs nothing. In any doubt, the model answers.",
  },
  "drafts.channels": {
    label: "Only write drafts on these channels",
    hint: "Every message that arrives there waits for your team.",
    options: names.en.channels,
  },
  "drafts.intents": {
    label: "Only write drafts on these subjects",
    hint: "On any channel. Guichet tells the subject from the customer's words, and can be wrong.",
    options: names.en.intents,
  },
  "woocommerce.statuses": {
    label: "What your own statuses mean",
    hint: "Plugins can add statuses to WooCommerce's. Once you save, every order is read again.",
  },
  "woocommerce.statuses.*": {
    label: "Meaning",
    options: {
      pending: "Waiting for payment",
      processing: "Not shipped yet",
      partly_shipped: "Partly shipped",
      shipped: "Shipped",
      delivered: "Delivered",
      cancelled: "Cancelled",
    },
  },
} satisfies Record<string, FieldWords>;

const fr: typeof en = {
  name: {
    label: "Nom de la boutique",
    hint: "Tel que vos clients le connaissent. Le widget, les e-mails et l'assistant l'emploient.",
    fault: "Écrivez 80 caractères au plus, sur une ligne.",
  },
  origins: {
    label: "Sites autorisés à afficher le widget",
    hint: "Par exemple boutique.example. Avec et sans www, ce sont deux sites.",
  },
  staff_language: {
    label: "Langue de votre équipe",
    hint: "Celle dans laquelle Guichet dit à l'équipe pourquoi une conversation l'attend. En automatique : français si le client écrit en français, sinon anglais.",
    empty: "Automatique",
    options: { en: "Anglais", fr: "Français" },
  },
  instructions: {
    label: "Consignes pour l'assistant",
    hint: "Son ton, ce qu'il doit mettre en avant. Elles n'assouplissent pas vos règles, que le code applique. Mettez les faits dans les pages d'aide.",
  },
  hours: {
    label: "Horaires d'ouverture",
    hint: "En dehors, le client qui demande un conseiller apprend quand l'équipe revient.",
    fault: "Cochez au moins un jour, ou désactivez les horaires.",
  },
  "hours.time_zone": {
    label: "Fuseau horaire",
    fault: "Choisissez un autre fuseau : le serveur ne connaît pas celui-ci.",
  },
  "hours.monday": frDay("Lundi"),
  "hours.tuesday": frDay("Mardi"),
  "hours.wednesday": frDay("Mercredi"),
  "hours.thursday": frDay("Jeudi"),
  "hours.friday": frDay("Vendredi"),
  "hours.saturday": frDay("Samedi"),
  "hours.sunday": frDay("Dimanche"),
  "hours.closed": {
    label: "Jours de fermeture",
    hint: "Jours fériés et autres exceptions.",
    item: "Fermeture",
    add: "Ajouter un jour de fermeture",
  },
  "widget.logo": { label: "Logo", hint: "L'adresse d'une image carrée. À défaut, le widget affiche votre initiale." },
  "widget.greeting": {
    label: "Message d'accueil",
    hint: "Ce que le visiteur lit en premier.",
    empty: "Comment vous aider ?",
  },
  "widget.starters": {
    label: "Premiers messages suggérés",
    hint: "Jusqu'à six, que le visiteur envoie d'un geste. Tant que vous n'en écrivez pas, le widget propose les siens.",
    empty: "Ceux du widget",
    item: "Message",
    add: "Ajouter un message",
  },
  "widget.privacy_url": {
    label: "Lien vers votre politique de confidentialité",
    hint: "Il est affiché avant le premier message.",
    fault: "Saisissez une adresse complète, qui commence par https://.",
  },
  "ratings.ask": {
    label: "Demander un avis",
    hint: "Une fois sa demande traitée, le client peut la noter d'un geste.",
  },
  saved_replies: {
    label: "Réponses types",
    hint: "Les informations comme le nom du client sont complétées quand on choisit la réponse.",
    item: "Réponse",
    add: "Ajouter une réponse",
  },
  "saved_replies.*.name": { label: "Nom", fault: "Donnez un nom de 80 caractères au plus." },
  "saved_replies.*.text": {
    label: "Texte",
    fault:
      "Ce qui est entre { } n'est pas une information connue. Effacez-le, et choisissez dans la liste sous le texte.",
    inserts: {
      "{customer.first_name}": "Prénom du client",
      "{customer.name}": "Nom complet du client",
      "{customer.email}": "Adresse e-mail du client",
      "{order.id}": "Numéro de commande",
      "{order.total}": "Total de la commande",
      "{order.status}": "Statut de la commande",
      "{order.tracking}": "Suivi du colis",
      "{agent.name}": "Votre nom",
      "{shop.name}": "Nom de la boutique",
    },
  },
  plain_answers: {
    label: "Répondre aux questions simples sans le modèle",
    hint: "Par exemple « Où est ma commande ? » ou un bonjour. La réponse est immédiate et gratuite. Au moindre doute, le modèle répond.",
  },
  "drafts.channels": {
    label: "N'écrire que des brouillons sur ces canaux",
    hint: "Tout message qui y arrive attend votre équipe.",
    options: names.fr.channels,
  },
  "drafts.intents": {
    label: "N'écrire que des brouillons sur ces sujets",
    hint: "Sur tous les canaux. Guichet déduit le sujet des mots du client, et peut se tromper.",
    options: names.fr.intents,
  },
  "woocommerce.statuses": {
    label: "Le sens de vos propres états",
    hint: "Des extensions peuvent ajouter des états à ceux de WooCommerce. Après l'enregistrement, toutes les commandes sont relues.",
  },
  "woocommerce.statuses.*": {
    label: "Sens",
    options: {
      pending: "En attente de paiement",
      processing: "Pas encore expédiée",
      partly_shipped: "Expédiée en partie",
      shipped: "Expédiée",
      delivered: "Livrée",
      cancelled: "Annulée",
    },
  },
};

export const settingFields = { en, fr };
