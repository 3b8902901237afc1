// What customers read in Spanish of claims, returns, withdrawal and delivery. Amounts and dates arrive formatted.
import type { remedies as english } from "../en/remedies.ts";
import { PERSON } from "./shop.ts";

export const remedies: typeof english = {
  deliversOnlyTo: (countries) => `Solo hacemos envíos a estos países: ${countries}.`,
  withDelivery: (amount) => `El importe incluye ${amount} de gastos de envío.`,
  goodwill: (order, amount) => `Reembolso de cortesía de ${amount} del pedido ${order}.`,
  tooLateToCancel: (order) =>
    `El pedido ${order} ya había salido, así que no hemos podido cancelarlo. Puede pedir aquí su devolución cuando llegue.`,
  tooLateToMove: (order) => `El pedido ${order} ya había salido, así que irá a su dirección anterior. ${PERSON}`,
  tooLateToRemove: (order) =>
    `Esos artículos del pedido ${order} ya habían salido, así que siguen formando parte de él. Puede pedir aquí su devolución cuando lleguen.`,

  returns: {
    portal: (link) => `Puede tramitar la devolución aquí: ${link}`,
    fee: (amount) => `Se aplica un cargo de ${amount}.`,
    notAccepted: (goods) => `No hemos podido aceptar estos artículos: ${goods}. ${PERSON}`,
  },

  claim: {
    recaps: {
      damaged: (order) => `Dañado, en el pedido ${order}:`,
      wrong_item: (order) => `Pedido en ${order}, pero llegó otra cosa:`,
      missing: (order) => `Falta en el pedido ${order}:`,
      lost: (order) => `Nunca recibido, del pedido ${order}:`,
    },
    replacement: "Se los enviamos de nuevo, sin coste. No tiene que devolver nada.",
    notSent: "Lo que aún no ha salido no se enviará.",
    replacementBooked: (order) =>
      `Su reposición gratuita del pedido ${order} está registrada. Le avisaremos por aquí cuando haya novedades.`,
    replacementOrdered: (order) => `La reposición del pedido ${order} se está preparando para su envío.`,
    replacementDropped: (order) =>
      `Nuestro equipo no ha podido enviar la reposición del pedido ${order}. Puede pedir aquí otra solución.`,
    notLostYet: (order, date) =>
      `Puede que el pedido ${order} siga en camino. Si no ha llegado el ${date}, dígamelo y podré darlo por perdido.`,
    mayTurnUp: (order, date) =>
      `El pedido ${order} figura como entregado, y estos paquetes suelen aparecer en casa de un vecino o en un punto de recogida. Si no ha aparecido el ${date}, dígamelo y podré darlo por perdido.`,
  },

  withdrawal: {
    recap: (order) => `Desisto del contrato de estos artículos del pedido ${order}:`,
    receipt: (order) => `Hemos recibido su desistimiento del pedido ${order}.`,
    notSent: "Los que aún no han salido se retendrán, así que solo devuelve lo que haya recibido.",
    hasLeft: (order) =>
      `No se ha podido detener el pedido ${order}. Su desistimiento sigue siendo válido, así que devuelva los artículos cuando lleguen.`,
  },

  refusals: {
    return_first: (order) =>
      `En el pedido ${order}, reembolsamos los artículos una vez devueltos. Puede pedir una devolución, o decirme si tienen algún problema.`,
    item_excluded: (order) => `Uno de esos artículos del pedido ${order} no admite devolución. ${PERSON}`,
    status_unknown: (order) =>
      `El pedido ${order} tiene un estado que no conozco, así que no puedo cambiarlo ni reembolsarlo. ${PERSON}`,
    other_currency: (order) => `El pedido ${order} está en otra moneda, así que no puedo calcularlo. ${PERSON}`,
    delivery_fee_differs: (order) =>
      `El envío a ese país no cuesta lo mismo, así que no puedo mandar allí el pedido ${order}. ${PERSON}`,
    unknown_product: () => "No encuentro uno de esos productos en el catálogo.",
    item_unavailable: () => "Uno de esos productos no está disponible en esa cantidad.",
    quantity_limit: (order) =>
      `El pedido ${order} tendría más unidades de un producto de las que puedo aceptar. ${PERSON}`,
    nothing_left_to_ship: (order) => `No quedaría nada en el pedido ${order}. En su lugar, puedo cancelarlo.`,
    problem_not_covered: () => `Ese tipo de problema tiene que revisarlo nuestro equipo. ${PERSON}`,
    only_replaced: () => `Para ese problema puedo ofrecer una reposición, pero no un reembolso. ${PERSON}`,
    only_refunded: () => `Para ese problema puedo ofrecer un reembolso, pero no una reposición. ${PERSON}`,
    not_shipped_yet: (order) => `El pedido ${order} aún no se ha enviado.`,
    still_to_come: (order) =>
      `Algunos de esos artículos del pedido ${order} aún no han salido y están por llegar. Si prefiere no esperar, dígame que faltan y pida un reembolso.`,
    already_claimed: (order) =>
      `En el pedido ${order} no quedan tantos de esos artículos sin reposición, reembolso ni devolución. ${PERSON}`,
    claim_window_closed: (order) =>
      `El plazo para comunicar un problema con el pedido ${order} ha terminado. ${PERSON}`,
    photo_needed: () => "Envíeme una foto en la que se vea el problema y podré continuar.",
    replacement_unavailable: () =>
      "Uno de esos artículos está agotado, así que no puedo reponerlo. Puede pedir un reembolso o hablar con una persona.",
    partly_refunded: (order) =>
      `Una parte del pedido ${order} ya tiene un reembolso, así que no puedo reponer además todo eso. ${PERSON}`,
    already_replaced: (order) =>
      `Los artículos del pedido ${order} ya tienen una reposición, así que no puedo devolver más. ${PERSON}`,
    nothing_to_refund: (order) =>
      `Esos artículos del pedido ${order} eran gratuitos, así que no hay nada que reembolsar.`,
    goodwill_used: (order) => `El pedido ${order} ya ha tenido un reembolso de cortesía. ${PERSON}`,
    nothing_left_to_withdraw: (order) => `Todo el pedido ${order} tiene ya una devolución o un reembolso. ${PERSON}`,
  },
};
