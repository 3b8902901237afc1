import { anyOf } from "../lists.ts";
import type { PlainPhrases } from "../plain.ts";

const order = anyOf`(?:(?:mi|el|la) )?(?:ultimo )?(?:pedido|paquete|envio|compra)(?: (?:numero |no |n )?#)?,
    (?:el )?#`;
const ofOrder = anyOf`(?:de |del )?${order}`;
const refund = anyOf`(?:mi|el) reembolso(?: ${ofOrder})?`;
const where = anyOf`donde (?:esta|anda|se encuentra), por donde va, como va, (?:cual es )?(?:el )?estado de,
    (?:hay )?(?:novedades|noticias) (?:de|sobre)`;

export const plain: PlainPhrases = {
  whereabouts: anyOf`${where} ${order}, (?:el )?(?:estado|seguimiento) ${ofOrder},
    (?:seguir|rastrear|localizar) (?:un pedido|${order}),
    (?:cual es )?(?:el |mi )?numero de (?:seguimiento|guia)(?: ${ofOrder})?,
    (?:si )?(?:ya )?(?:(?:han|habeis|se ha) enviado|ha salido|enviaron|salio)(?: ya)? ${order}`,
  arrival: anyOf`(?:cuando|que dia) (?:me )?(?:llega|llegara|va a llegar|entregan|recibire|voy a recibir) ${order}`,
  refund: anyOf`${where} ${refund}, estado del reembolso(?: ${ofOrder})?,
    (?:ya )?(?:han|habeis|se ha) (?:tramitado|procesado)(?: ya)? ${refund}`,
  greeting: anyOf`hola, buenas(?: tardes| noches)?, buenos dias, buen dia, tengo una (?:pregunta|consulta|duda),
    necesito ayuda`,
  thanks: anyOf`(?:(?:ok|vale|perfecto|genial|muy bien) )?(?:muchas |mil )?gracias(?: por (?:su|tu|la) ayuda)?, adios,
    hasta luego`,
  filler: anyOf`por favor, porfa, (?:me )?(?:puede|pueden|podria|podeis) decir(?:me)?,
    (?:quiero|quisiera|queria|me gustaria)(?: saber)?, consulta, ${order}`,
};
