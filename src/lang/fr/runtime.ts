// What the runtime itself says to users in French.
import type { runtime as english } from "../en/runtime.ts";

export const runtime: typeof english = {
  confirm: "Confirmez-vous ? (oui / non)",
  wordsDoNotConfirm: "Un oui écrit ne suffit pas ici : rien n'a encore été fait.",
  staffWillCheck: "Un membre de notre équipe devra l'approuver.",
  sentToStaff: "Merci. Votre demande attend l'accord de notre équipe ; nous vous donnerons la réponse ici.",
  declined: "Entendu, je n'ai rien fait. Puis-je vous aider autrement ?",
  expired: "Cette proposition a expiré, je n'ai donc rien fait. Redemandez-la-moi si vous la souhaitez toujours.",
  termsChanged: "Les conditions ont changé entre-temps, je n'ai donc rien fait.",
  rejected: (recap) => `Notre équipe n'a pas approuvé cette demande, et rien de ce qui suit ne sera fait :\n${recap}`,
  reasonGiven: (reason) => `Son motif : ${reason}`,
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
  tooManyHandOffs:
    "Trop de demandes de conseiller sont venues de vous ou de votre réseau, et je ne peux pas transmettre celle-ci. Vos messages sont conservés ici, mais notre équipe n'a pas été appelée. Écrivez dans une conversation déjà transmise, ou redemandez dans 24 heures.",
  notAllowed: "Ce n'est pas autorisé.",
  notGranted: "Cela dépasse ce qui a été demandé.",
  notEstablished: (finding) => `Une vérification est d'abord nécessaire (${finding}).`,
  withHuman: "Un membre de notre équipe s'occupe de cette conversation.",
  stopped: "Je me suis arrêté avant d'avoir terminé.",
  cannotFinish: "Désolé, je n'ai pas pu terminer.",
  askRestAgain: "Je n'ai pas pu traiter le reste de votre demande. Merci de me la redemander.",
  tryLater: "Merci de réessayer dans un instant.",
  noReliableAnswer: "Désolé, je ne peux pas vous donner de réponse fiable. Pouvez-vous reformuler ?",
  offerPerson: "Vous pouvez aussi demander à parler à quelqu'un.",
};
