// What the runtime itself says to users in Spanish.
import type { runtime as english } from "../en/runtime.ts";

export const runtime: typeof english = {
  confirm: "¿Lo confirma? (sí / no)",
  wordsDoNotConfirm: "Aquí no basta con un sí por escrito, así que todavía no se ha hecho nada.",
  staffWillCheck: "Una persona de nuestro equipo tendrá que dar su aprobación.",
  sentToStaff:
    "Gracias. Su solicitud está pendiente de la aprobación de nuestro equipo; le comunicaremos el resultado por aquí.",
  declined: "De acuerdo, no lo he hecho. ¿Puedo ayudarle en algo más?",
  expired: "Esa propuesta ha caducado, así que no he hecho nada. Vuelva a pedírmelo si aún lo desea.",
  termsChanged: "Los datos han cambiado entretanto, así que no lo he hecho.",
  rejected: (recap) =>
    `Nuestro equipo no ha aprobado esta solicitud, así que no se hará nada de lo siguiente:\n${recap}`,
  reasonGiven: (reason) => `El motivo: ${reason}`,
  lapsed: (recap) => `Nuestro equipo no ha decidido a tiempo, así que esta solicitud ha caducado:\n${recap}`,
  voided: (recap, why) => `Esta solicitud no se ha podido llevar a cabo:\n${recap}\n${why}`,
  failed: "Se ha producido un error por nuestra parte, y no se ha modificado nada.",
  outcomeUnknown:
    "No puedo saber si la operación se ha realizado. Por favor, no vuelva a pedirla hasta que nuestro equipo lo haya comprobado.",
  foundDone: (recap) => `Nuestro equipo lo ha comprobado, y esta operación se ha realizado:\n${recap}`,
  foundNotDone: (recap) => `Nuestro equipo lo ha comprobado, y esta operación no se ha realizado:\n${recap}`,
  busy: "Aún hay otra solicitud en curso, así que no he tramitado esta. Vuelva a pedírmelo en un momento.",
  blockedByUnknown: "Nuestro equipo debe comprobar antes una solicitud anterior, así que no he tramitado esta.",
  notOffered: "Eso ya no se ofrece aquí, así que no se ha hecho.",
  signInFirst: "Por favor, inicie sesión primero.",
  tooOften: "Eso se ha pedido demasiadas veces. Espere un poco, por favor.",
  tooManyHandOffs:
    "Han llegado demasiadas solicitudes de atención personal de usted o de su red, así que no puedo trasladar esta. Sus mensajes quedan guardados aquí, pero no se ha llamado a nuestro equipo. Escriba en una conversación que el equipo ya tenga, o vuelva a pedirlo dentro de 24 horas.",
  notAllowed: "Eso no está permitido.",
  notGranted: "Eso va más allá de lo solicitado.",
  notEstablished: (finding) => `Antes hay que superar una comprobación (${finding}).`,
  withHuman: "Una persona de nuestro equipo atiende esta conversación.",
  stopped: "Me he detenido antes de terminar.",
  cannotFinish: "Lo siento, no he podido terminar.",
  askRestAgain: "No he podido continuar con el resto de su solicitud. Por favor, vuelva a pedírmelo.",
  tryLater: "Vuelva a intentarlo en un momento.",
  noReliableAnswer: "Lo siento, no puedo darle una respuesta fiable. ¿Podría decirlo de otra manera?",
  offerPerson: "También puede pedir hablar con una persona.",
};
