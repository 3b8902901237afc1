// All that the runtime itself says to users.
import type { Locale } from "./language.ts";

const en = {
  confirm: "Do you confirm? (yes / no)",
  staffWillCheck: "A member of our team will have to approve it.",
  sentToStaff: "Thank you. Your request now waits for our team's approval, and we will tell you the outcome here.",
  declined: "All right, I have not done it. Is there anything else I can do?",
  expired: "That offer has expired, so I have not done it. Ask me again if you still want it.",
  termsChanged: "The details changed before this could be done, so I have not done it.",
  rejected: (recap: string) => `Our team did not approve this request:\n${recap}`,
  lapsed: (recap: string) => `Our team did not decide in time, so this request has lapsed:\n${recap}`,
  voided: (recap: string, why: string) => `This request could not be carried out:\n${recap}\n${why}`,
  failed: "Something went wrong on our side, and nothing was changed.",
  outcomeUnknown: "I cannot tell whether that went through. Please do not ask again until our team has checked.",
  foundDone: (recap: string) => `Our team has checked, and this went through:\n${recap}`,
  foundNotDone: (recap: string) => `Our team has checked, and this did not go through:\n${recap}`,
  busy: "Another request is still being carried out, so I have not done this one. Please ask again in a moment.",
  blockedByUnknown: "Our team has to check an earlier request first, so I have not done this one.",
  notOffered: "That is no longer offered here, so it has not been done.",
  signInFirst: "Please sign in first.",
  tooOften: "That has been asked too often. Please wait a little.",
  notAllowed: "That is not allowed.",
  notGranted: "That goes beyond what was asked for.",
  notEstablished: (finding: string) => `A check has to pass first (${finding}).`,
  withHuman: "A member of our team has this conversation.",
  stopped: "I stopped before finishing.",
  cannotFinish: "I am sorry, I could not finish this.",
  tryLater: "Please try again in a moment.",
  noReliableAnswer: "I am sorry, I cannot give you a reliable answer to that. Could you put it another way?",
  offerPerson: "You can also ask for a person.",
  ticketReason: (cause: string, lastMessage: string) =>
    `The assistant could not finish (${cause}). Last message: ${lastMessage}`,
  unknownTicket: (id: string, recap: string) =>
    `The assistant could not finish (outcome_unknown). Find out whether ${id} went through: ${recap}`,
};

const fr: typeof en = {
  confirm: "Confirmez-vous ? (oui / non)",
  staffWillCheck: "Un membre de notre équipe devra l'approuver.",
  sentToStaff: "Merci. Votre demande attend l'accord de notre équipe ; nous vous donnerons la réponse ici.",
  declined: "Entendu, je n'ai rien fait. Puis-je vous aider autrement ?",
  expired: "Cette proposition a expiré, je n'ai donc rien fait. Redemandez-la-moi si vous la souhaitez toujours.",
  termsChanged: "Les conditions ont changé entre-temps, je n'ai donc rien fait.",
  rejected: (recap) => `Notre équipe n'a pas approuvé cette demande :\n${recap}`,
  lapsed: (recap) => `Notre équipe n'a pas décidé à temps, cette demande a donc expiré :\n${recap}`,
  voided: (recap, why) => `Cette demande n'a pas pu aboutir :\n${recap}\n${why}`,
  failed: "Un problème est survenu de notre côté, et rien n'a été modifié.",
  outcomeUnknown:
    "Je ne sais pas si l'opération a abouti. Merci de ne pas la redemander avant que notre équipe ait vérifié.",
  foundDone: (recap) => `Notre équipe a vérifié, et cette opération a abouti :\n${recap}`,
  foundNotDone: (recap) => `Notre équipe a vérifié, et cette opération n'a pas abouti :\n${recap}`,
  busy: "Une autre demande est encore en cours, je n'ai donc rien fait. Merci de redemander dans un instant.",
  blockedByUnknown: "Notre équipe doit d'abord vérifier une demande précédente, je n'ai donc rien fait.",
  notOffered: "Ce n'est plus proposé ici, cela n'a donc pas été fait.",
  signInFirst: "Merci de vous connecter d'abord.",
  tooOften: "Cela a été demandé trop souvent. Merci de patienter un peu.",
  notAllowed: "Ce n'est pas autorisé.",
  notGranted: "Cela dépasse ce qui a été demandé.",
  notEstablished: (finding) => `Une vérification est d'abord nécessaire (${finding}).`,
  withHuman: "Un membre de notre équipe s'occupe de cette conversation.",
  stopped: "Je me suis arrêté avant d'avoir terminé.",
  cannotFinish: "Désolé, je n'ai pas pu terminer.",
  tryLater: "Merci de réessayer dans un instant.",
  noReliableAnswer: "Désolé, je ne peux pas vous donner de réponse fiable. Pouvez-vous reformuler ?",
  offerPerson: "Vous pouvez aussi demander à parler à quelqu'un.",
  ticketReason: (cause, lastMessage) => `L'assistant n'a pas pu terminer (${cause}). Dernier message : ${lastMessage}`,
  unknownTicket: (id, recap) =>
    `L'assistant n'a pas pu terminer (outcome_unknown). Vérifiez si ${id} a abouti : ${recap}`,
};

export const PHRASES: Record<Locale, typeof en> = { en, fr };
