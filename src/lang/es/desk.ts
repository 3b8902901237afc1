// What the desk's code says or mails to customers in Spanish. Amounts and dates arrive formatted.
import type { desk as english } from "../en/desk.ts";

export const desk: typeof english = {
  away: (until) => `Nuestro equipo volverá a estar disponible el ${until}.`,
  awayMail: "Si tenemos su dirección de correo electrónico, también recibirá allí la respuesta.",
  resolved: (ticket) =>
    `Nuestro equipo ha marcado el ticket ${ticket} como resuelto. Si aún necesita ayuda, escríbanos por aquí.`,
  services: {
    notFound: "No he encontrado nada con esos datos.",
    noEmail: "Para eso hace falta una dirección de correo electrónico, y su cuenta no tiene ninguna.",
    unreachable:
      "Ese servicio no está disponible ahora mismo, así que no se ha hecho nada. Vuelva a intentarlo más tarde.",
    refused: "No se ha podido hacer, y no ha cambiado nada.",
  },
  notInHelp: "Nuestras páginas de ayuda no lo indican. Si lo desea, puedo pasarle con una persona de nuestro equipo.",

  mail: {
    subject: (shop, topic) => (shop ? `${shop}: ${topic}` : topic),
    codeSubject: "Su código de acceso",
    code: (code, minutes) =>
      `Su código es ${code}\n\nEscríbalo en el formulario de acceso del chat en un plazo de ${minutes} minutos. Nadie de nuestro equipo se lo pedirá nunca.\n\nSi no ha solicitado ningún código, puede ignorar este correo.`,
    replySubject: "Hemos respondido a su mensaje",
    outcomeSubject: "Novedades sobre su solicitud",
    greeting: "Hola:",
    staffWrote: (name, text) => `${name} ha escrito:\n${text}`,
    filesInChat: "Puede descargar los archivos adjuntos en el chat.",
    howToAnswer: (site) => `Para responder, abra el chat en ${site ?? "nuestra web"}.`,
    noSubject: "Su mensaje",
  },

  channel: {
    howToConfirm: (deadline) =>
      `Para continuar, abra este enlace y pulse su botón. Sirve una sola vez, hasta el ${deadline}.`,
    confirmLink: "Revisar y confirmar",
    stillWaits: "Esto sigue pendiente de su confirmación. Si ya no lo desea, no tiene que hacer nada.",
    recapDropped:
      "La solicitud que esperaba su confirmación no se ha llevado a cabo, y su enlace ya no funciona. Si aún la desea, díganoslo.",
    choices: "Para continuar, responda con una de estas letras:",
    unknownAddress:
      "No sé de qué cuenta se trata. Envíenos un mensaje nuevo desde la dirección con la que hizo el pedido, o inicie sesión en el chat.",
    byAi: "Esta respuesta la ha escrito una IA. Puede pedir hablar con una persona en cualquier momento.",
    byCode: "Esta respuesta es automática. Puede pedir hablar con una persona en cualquier momento.",
    chatLink: "Continuar en el chat",
    ratingLink: "Valorar nuestra ayuda",
  },

  link: {
    title: "Su solicitud",
    nothingYet: "No se hará nada hasta que lo confirme.",
    confirm: "Confirmar",
    decline: "No continuar",
    isOver: "Este enlace ya no es válido. Si todavía necesita ayuda, vuelva a escribirnos.",
    newLink: "Le hemos enviado un nuevo enlace para confirmarlo.",
    personAsked: "Ha pedido hablar con una persona.",
    withStaff: "Nuestro equipo tiene su solicitud y le escribirá.",
  },
};
