import type { ClaimWords, Verbs } from "../claims.ts";
import { anyOf } from "../lists.ts";
import { figures } from "./figures.ts";

const STAFF = anyOf`companer[oa]s?, agente, equipo, alguien, persona, asesora?, responsable, departamento, servicio, soporte, atencion al cliente, almacen`;
const MONEY = String.raw`(?:\b(?:reembolso|dinero|importe|abono|euros)\b|€)`;

/** `done` has participles without their last vowel, and `doing` the stems of regular verbs. */
function assertions({ done, doing }: Verbs): string[] {
  // After an article, "pedido" and its like are nouns.
  const stated = String.raw`(?<!\b(?:el|del|al|un|tus?|sus?|l[oa]s|este|ese|de|dos|otro|que) )\b${done}[oa]s?`;
  if (!doing) return [stated];
  return [
    stated,
    String.raw`\b(?:(?:acab(?:o|amos|an?) de|(?:voy|vamos|procedo) a|(?:he|hemos) (?:podido|conseguido)) ${doing}[aei]r\w*|(?:estoy|estamos|se estan?) (?:ya )?${doing}(?:ando|iendo))`,
    String.raw`\b(?:${doing}(?:amos|[aei]re|[aei]remos|aron)|(?:se|ya) (?:te |le |l[oa]s? )?${doing}(?:o|e|ara|aran)|(?:te|le|ahora|mismo) (?:l[oa]s? )?${doing}o)`,
  ];
}

export const claims: ClaimWords = {
  kinds: {
    refund: {
      noun: anyOf`reembolsos?, dinero, importe, abono, reintegro, cargo`,
      done: anyOf`reembolsad, abonad, reintegrad, ingresad, devuelt`,
      doing: anyOf`reembols, abon, reintegr, devolv`,
    },
    cancellation: {
      noun: anyOf`cancelacion, anulacion`,
      done: anyOf`cancelad, anulad, detenid`,
      doing: anyOf`cancel, anul`,
    },
    exchange: {
      noun: anyOf`sustitucion, reemplazo, repuesto, recambio, un[oa]? (?:\w+ )?nuev[oa](?! (?:reembolso|direccion)), otr[oa]`,
      done: anyOf`sustituid, reemplazad`,
    },
    return: { noun: anyOf`devolucion, etiqueta, recogida` },
    discount: {
      noun: anyOf`descuento, cupon, un vale, bono, portes, gastos de envio, urgente, expres`,
      done: anyOf`descontad, rebajad`,
    },
    message: { noun: anyOf`correo, e-?mail, sms, factura, comprobante` },
    change: {
      noun: anyOf`cambio, modificacion, direccion`,
      done: anyOf`cambiad, modificad, actualizad, corregid, redirigid, desviad, ajustad, quitad, eliminad`,
      doing: anyOf`cambi, modific, actualiz`,
    },
    handoff: {
      noun: anyOf`ticket, incidencia, caso, reclamacion, consulta, investigacion, transportista, ${STAFF}`,
      done: anyOf`transferid, derivad, trasladad, escalad, avisad, notificad, informad, contactad, reclamad, remitid, dado avis`,
      doing: anyOf`transfi?e?ri?, deriv, traslad, escal, avis, pas(?=o|ando)`,
    },
    shipment: { done: anyOf`enviad, expedid, despachad`, doing: "envi" },
    delivery: { done: anyOf`entregad`, doing: "entreg" },
    order: {
      noun: anyOf`pedido, compra, encargo`,
      done: anyOf`(?<=(?:he|hemos|estan?|quedan?) )pedid, encargad, reservad, apartad, comprad`,
      doing: anyOf`reserv, encarg`,
    },
  },
  completion: {
    done: anyOf`procesad, tramitad, gestionad, realizad, efectuad, hech, emitid, cread, abiert, registrad, confirmad, aprobad, aceptad, autorizad, iniciad, completad,
      finalizad, aplicad, anadid, activad, generad, programad, guardad, mandad, (?:re)?enviad, cursad, concedid, list, en curs, en march, en proces, ordenad, concertad`,
    doing: anyOf`proces, tramit, gestion, realiz, emit, registr, abr, mand, envi, aplic, aprob, complet`,
  },
  assertions,
  deed: String.raw`\b(?:(?:he|hemos) (?:\w+[ai]do|hecho|puesto|abierto|escrito)|acab(?:o|amos) de \w+)\b`,
  harmless: anyOf`comprob\w+, revis\w+, consult(?:ado|ar\w*), encontrado, mir(?:ado|ar\w*), buscado, intentado, preparado, entendido, localizado, verific\w+, podido, comparado, calculado,
    leido, recibido, indicado, comentado, tenido, sido, ver, mostrado, ensenado`,
  idioms: [
    ["arrival", String.raw`\bya\b.*\bingresad[oa]s?\b`],
    [
      "arrival",
      String.raw`\bya (?:tienes?|estan?)\b.*${MONEY}.*\ben (?:tu|su)\b|${MONEY}.*\bya (?:estan?|han? llegado|aparecen?|figuran?) (?:de vuelta )?(?:en|a) (?:tu|su)\b`,
    ],
    [
      "refund",
      String.raw`${MONEY}.*\b(?:(?:de|en) camino|de vuelta|llegaran?|volveran?|apareceran?|vuelven)\b|\b(?:recibiras?|veras?|tendras?|recuperaras?)\b.*${MONEY}`,
    ],
    [
      "payment",
      String.raw`\b(?:(?:cobrad|cargad)[oa]s?|pago\b.*\b(?:recibido|confirmado)|recibido (?:tu|su|el) pago)\b`,
    ],
    [
      "exchange",
      String.raw`\b(?:repuesto|reemplazo|sustitucion|nuev[oa] (?!direccion))\b.*\b(?:(?:de|en) camino|sale|saldra)\b`,
    ],
    [
      "shipment",
      String.raw`\b(?:(?:de|en) camino|en (?:reparto|transito|ruta)|salio|salieron|han? salido|acaban? de salir|(?:en manos|recogio|recogido) (?:por )?d?el (?:transportista|repartidor|mensajero))\b`,
    ],
    [
      "delivery",
      String.raw`\b(?:han? llegado|llego|(?:llega\w*|recib(?:es?|iras?)|tendras?|tienes)\b.*\b(?:manana|tarde|hoy|lunes|martes|miercoles|jueves|viernes|sabado)|manana\b.*\b(?:en casa|llega\w*))\b`,
    ],
    ["order", String.raw`\bgracias por (?:tu|su) (?:pedido|compra)`],
    [
      "change",
      String.raw`\bahora (?:ira|va|se (?:enviara|entregara)|llegara) (?:a|en)\b|\bdireccion\b.{0,30}\b(?:es ahora|ahora es|ya es)\b`,
    ],
    [
      "handoff",
      String.raw`\b(?:${STAFF}\b.*\b(?:se pondran? en contacto|contactaran?|llamaran?|escribiran?|atenderan?|responderan?|ya (?:lo )?esta)|en manos d\w+ (?:\w+ )?${STAFF}|(?:te|le) (?:paso|pongo|estoy pasando) (?:\w+ )?(?:con|en contacto))\b`,
    ],
    [
      "message",
      String.raw`\b(?:recibiras?|llegara|tienes?|encontraras?)\b.*\b(?:un (?:correo|e-?mail|sms)|(?:en (?:tu|su)|por) (?:correo|e-?mail|bandeja))\b`,
    ],
    [
      undefined,
      String.raw`^(?:(?:ya|esta|todo) )*(?:hecho|listo|solucionado|resuelto|arreglado|en marcha)\W*$|^ya esta\W*$`,
    ],
    ["forecast", String.raw`\b(?:ira|llegara|llevara|recibiras?)\b`],
    [undefined, String.raw`\b(?:dado|dio|tiene)\b.*\b(?:visto bueno|luz verde)\b|\b(?:dalo|delo) por hecho`],
    ["shipment", String.raw`\b(?:viaja|rumbo a|en la furgoneta|sal(?:e|dra)\b.*\b(?:hoy|manana|tarde))\b`],
  ],
  staff: STAFF,
  conjunctions: anyOf`pero, y, aunque, así que, porque, mientras`,
  orderAsAside: "(?:del|al|(?:de|en|para|a) (?:el|tu|su|este|ese)) pedido",
  hedges: {
    negation: anyOf`no(?! (?:te|se) preocupe| hay problema), nada, nunca, ningun\w*, ni, tampoco, sin(?! problema), pendientes? de, tarde para, rechazad[oa]`,
    doubt: anyOf`pued\w+, podemos, \w+[aei]ria[ns]?, \w+dria[ns]?, quizas?, tal vez, debe\w*, tienen? que, falta, necesita\w*, ^o, ojala, habria, hay que, pudiera, posible`,
    condition: anyOf`si(?= \w), cuando, en cuanto, una vez, hasta que, antes de, despues de, tras, en caso, siempre que, salvo, al recibir\w*`,
    offer: anyOf`con (?:mucho )?gusto, encantad[oa]`,
    request: anyOf`dime, digame, dame, indica\w*, indique\w*, responde, responda, confirma\w*, confirme\w*, escrib[ea]\w*, basta`,
    generality: anyOf`(?:(?:todos )?l[oa]s |nuestros )(?:reembolsos|pedidos|devoluciones|articulos|productos|paquetes|envios|facturas), cada`,
    habit: anyOf`normalmente, suelen?, solemos, por lo general, generalmente, habitualmente`,
    sympathy: anyOf`siento, lamento, pena`,
    asking: "(?<=¿).",
    relative: "que (?:has|ha|hiciste|hizo|te|le)",
  },
  tenses: {
    promise: anyOf`voy a, vamos a, van? a, \w+[aeid]r(?:e|emos|as?|an)(?<!\bpara)`,
    past: anyOf`he, hemos, han?, fue, fueron, acab\w+`,
    particular: anyOf`ya, ahora, hoy, manana, estoy, estamos, camino, seguro`,
    earlier: anyOf`ya, antes, anteriormente, fue, estaba, sigue\w*, consta\w*, figura\w*, el \d+, has, en total`,
    anew: anyOf`acab\w+, nuevo, otra vez, segundo`,
    unsettled: anyOf`solicitud, solicitad[oa], peticion, pendiente, en curso, en proceso, revision, aprobacion, registrad[oa]s?, anotad[oa]s?`,
    approved: anyOf`aprobad[oa]s?, aceptad[oa]s?, autorizad[oa]s?, visto bueno, luz verde`,
    finished: anyOf`completad[oa]s?`,
  },
  figures,
};
