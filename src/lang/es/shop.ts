// What the shop's code says to customers in Spanish. Amounts arrive formatted.
import type { shop as english } from "../en/shop.ts";

export const PERSON = "Si lo desea, puedo pasarle con una persona de nuestro equipo.";
const WILL_TELL = "Le avisaremos por aquí en cuanto se confirme.";

const nothingPaid = (order: string) => `No se ha pagado nada del pedido ${order}, así que no hay nada que reembolsar.`;
const alreadyRefunded = (order: string) => `El pedido ${order} ya se ha reembolsado por completo.`;

export const shop: typeof english = {
  orderNotFound: "No encuentro ese pedido entre los suyos.",
  productNotFound: "No encuentro ese producto en el catálogo.",
  nearProducts: (names) => `Esa no es una referencia exacta. Lo más parecido: ${names}.`,
  noAccount: `Su cuenta aún no figura en los registros de la tienda. ${PERSON}`,
  shopUnreachable: `Ahora mismo no puedo consultar los datos de la tienda. Vuelva a intentarlo en un momento. ${PERSON}`,
  customerNotFound: "Ese cliente no existe.",
  andMore: (count) => `… y ${count} más`,

  order: {
    recap: (lines, shipping, total) => `Este es su pedido:\n${lines}\nEnvío: ${shipping}\nTotal: ${total}`,
    goesTo: (address) => `Dirección de entrega: ${address}`,
    noAddress: "Nuestro equipo le pedirá una dirección de entrega.",
    receipt: (order, total) =>
      `Su pedido ${order} queda registrado, por un importe de ${total}. No se le ha cobrado nada: nuestro equipo se pondrá en contacto con usted para el pago y la entrega.`,
    receiptWithLink: (order, total) =>
      `Su pedido ${order} queda registrado, por un importe de ${total}. No se le ha cobrado nada: en un momento recibirá aquí un enlace de pago.`,
    unknownCustomer: `Su cuenta aún no figura en los registros de la tienda, así que no puedo hacer el pedido por usted. ${PERSON}`,
    outOfStock: (name, left) =>
      `${left === 0 ? `No nos quedan existencias de ${name}.` : `Solo tenemos ${left} × ${name}.`} ${PERSON}`,
    quantityLimit: (name, most) => `Puedo pedir como máximo ${most} × ${name} de una vez. ${PERSON}`,
    totalLimit: (most) => `No puedo aceptar un pedido de más de ${most}. ${PERSON}`,
    unpaidLimit: `Ya tiene pedidos pendientes de pago. No puedo reservar más artículos hasta que uno de ellos se pague o se cancele. ${PERSON}`,
  },

  refund: {
    recap: (order, amount) => `Reembolso de ${amount} del pedido ${order}.`,
    goesTo: (method) => `Se abonará en su ${method}.`,
    receipt: (order, amount) =>
      `Su reembolso de ${amount} del pedido ${order} queda registrado. Nuestro equipo se lo abonará.`,
    requested: (order, amount) =>
      `Su reembolso de ${amount} del pedido ${order} se ha solicitado y está pendiente en nuestro servicio de pagos. Le avisaremos por aquí en cuanto se abone.`,
    invalid_amount: "El importe debe ser mayor que cero y no tener más decimales de los que admite la moneda.",
    not_shipped: (order) =>
      `Solo puedo reembolsar pedidos enviados o entregados, y no es el caso del pedido ${order}. ${PERSON}`,
    nothing_paid: nothingPaid,
    already_refunded: alreadyRefunded,
    refund_in_progress: (order) => `Ya está en curso el reembolso de todo lo que queda del pedido ${order}.`,
    exceeds_refundable: (order, most) => `Puedo reembolsar como máximo ${most} del pedido ${order}.`,
  },

  cancel: {
    recap: (order) => `Cancelación del pedido ${order}.`,
    moreLines: (count) => `… y ${count} más. Se cancelará todo el pedido; pregúnteme por él si desea ver el resto.`,
    receipt: (order) => `Su pedido ${order} queda cancelado.`,
    requested: (order) => `Se ha solicitado la cancelación del pedido ${order}. ${WILL_TELL}`,
    reasons: (reasons) => `Solo puedo cancelar un pedido por uno de estos motivos: ${reasons}. ${PERSON}`,
  },

  orderAddress: {
    recap: (order, address) => `Nueva dirección de entrega del pedido ${order}: ${address}`,
    receipt: (order, address) => `La dirección de entrega del pedido ${order} es ahora: ${address}`,
    requested: (order, address) =>
      `Se ha solicitado una nueva dirección de entrega para el pedido ${order}: ${address}. ${WILL_TELL}`,
  },

  customerAddress: {
    recap: (address) => `Nueva dirección de su cuenta (los pedidos existentes conservan la suya): ${address}`,
    receipt: (address) => `La dirección de su cuenta es ahora: ${address}`,
  },

  items: {
    recap: (order, swaps, oldTotal, total) =>
      `Modificación del pedido ${order}:\n${swaps}\nTotal anterior: ${oldTotal}\nNuevo total: ${total}`,
    final: "Compruebe que no falta nada: después, el pedido ya no se podrá modificar ni cancelar.",
    receipt: (order, oldTotal, total) =>
      `Su pedido ${order} queda modificado. El total era de ${oldTotal} y ahora es de ${total}.`,
  },

  payment: {
    recap: (order, amount, method) =>
      `Pasar el pago de ${amount} del pedido ${order} a su ${method}. Le devolveremos el pago anterior en cuanto se cobre el nuevo.`,
    receipt: (order, amount, method) =>
      `Su solicitud sobre el pedido ${order} queda registrada. Nuestro equipo cargará ${amount} en su ${method} y después le devolverá el pago anterior.`,
  },

  return: {
    recap: (order) => `Devolución del pedido ${order}:`,
    receipt: (order) => `Su devolución del pedido ${order} queda registrada.`,
    requested: (order) => `Su devolución del pedido ${order} se ha solicitado, y nuestro equipo aún debe aceptarla.`,
  },

  exchange: {
    recap: (order) => `Cambio de artículos del pedido ${order}:`,
    costs: (old, next) => `Lo que devuelve costó ${old}, y lo que recibirá cuesta ${next}.`,
    receipt: (order) =>
      `Su cambio del pedido ${order} queda registrado. Nuestro equipo enviará los artículos nuevos en cuanto lleguen los suyos.`,
  },

  returns: {
    howToSend: "Nuestro equipo le indicará cómo devolver los artículos.",
    back: (amount, method) => `Cuando recibamos los artículos, le reembolsaremos ${amount} en su ${method}.`,
    toCollect: (amount, method) => `Cuando recibamos los artículos, nuestro equipo cargará ${amount} en su ${method}.`,
    nothingDue: "No hay nada que pagar ni que reembolsar.",
    once: "Compruebe que no falta nada: cada pedido admite una sola devolución o un solo cambio.",
  },

  money: {
    back: (amount, method) => `Le reembolsaremos ${amount} en su ${method}.`,
    booked: (amount, method) =>
      `Queda registrado un reembolso de ${amount}, que nuestro equipo abonará en su ${method}.`,
    requested: (amount, method) =>
      `Hay un reembolso de ${amount} a su ${method} pendiente; le avisaremos por aquí en cuanto se abone.`,
    toCollect: (amount, method) => `Nuestro equipo cargará ${amount} más en su ${method}.`,
  },

  refusals: {
    order_cancelled: (order) => `El pedido ${order} está cancelado.`,
    too_late_to_change: (order) => `Ya es tarde para que yo modifique o cancele el pedido ${order}. ${PERSON}`,
    change_in_progress: (order) => `Aún está en curso una solicitud anterior sobre el pedido ${order}. ${PERSON}`,
    already_changed: (order) => `El pedido ${order} ya se ha modificado, así que no puedo hacerlo. ${PERSON}`,
    payment_outstanding: (order) =>
      `Nuestro equipo aún tiene que cobrar la última modificación del pedido ${order}. ${PERSON}`,
    refund_in_progress: (order) => `Antes debe completarse un reembolso del pedido ${order}. ${PERSON}`,
    total_limit: (order) => `Con eso, el pedido ${order} superaría el importe máximo que puedo aceptar. ${PERSON}`,
    item_not_in_order: (order) => `Uno de esos artículos no está en el pedido ${order}.`,
    quantity_exceeded: (order) => `En el pedido ${order} no quedan tantas unidades de uno de esos artículos.`,
    item_not_returnable: (order) =>
      `Uno de esos artículos del pedido ${order} no consta como enviado o no admite devolución. ${PERSON}`,
    same_variant: () => `Un artículo solo puede cambiarse por una variante distinta. ${PERSON}`,
    not_a_variant: () => "Un artículo solo puede cambiarse por otra variante del mismo producto.",
    variant_unavailable: () => "Una de las nuevas variantes no está disponible en esa cantidad.",
    unknown_payment_method: () => "No encuentro ese método de pago entre los suyos.",
    gift_card_insufficient: () => "El saldo de la tarjeta regalo no es suficiente.",
    refund_method_not_allowed: (order) =>
      `El reembolso no puede hacerse a ese método de pago. Sí puede hacerse al que se usó para pagar el pedido ${order}.`,
    same_payment_method: (order) => `Ese ya es el método de pago del pedido ${order}.`,
    no_payment_to_move: (order) => `El pedido ${order} no tiene ningún pago que trasladar. ${PERSON}`,
    not_delivered: (order) => `El pedido ${order} no se ha entregado, así que aún no se puede devolver nada.`,
    return_window_closed: (order) => `El plazo para devolver artículos del pedido ${order} ha terminado. ${PERSON}`,
    already_returned: (order) => `El pedido ${order} ya ha tenido una devolución o un cambio. ${PERSON}`,
    nothing_paid: nothingPaid,
    already_refunded: alreadyRefunded,
  },

  methods: {
    original: "método de pago original",
    card: "tarjeta",
    paypal: "cuenta de PayPal",
    gift_card: "tarjeta regalo",
    other: "método de pago",
  },

  notices: {
    paidBack: (order, amount) => `Nuestro equipo le ha reembolsado ${amount} del pedido ${order}.`,
    refundDropped: (order, amount) =>
      `Nuestro equipo ha cerrado el reembolso de ${amount} del pedido ${order} sin abonarlo. ${PERSON}`,
    paid: (order) => `Hemos recibido su pago del pedido ${order}.`,
    shipped: (order) => `Su pedido ${order} se ha enviado.`,
    cancelledUnpaid: (order) => `Su pedido ${order} no se ha pagado, por lo que queda cancelado.`,
    changeUndone: (order) =>
      `No hemos podido cobrar la modificación del pedido ${order}, así que vuelve a quedar como estaba.`,
    changeDropped: (order) =>
      `Nuestro equipo no ha podido atender su solicitud sobre el pedido ${order}, así que se queda como estaba. ${PERSON}`,
    received: (order) => `Hemos recibido los artículos que devolvió del pedido ${order}.`,
    returnRefused: (order) =>
      `Nuestro equipo ha cerrado su solicitud de devolución o cambio del pedido ${order} sin aceptarla. ${PERSON}`,
    replacementShipped: (order) => `Hemos enviado los artículos de sustitución del pedido ${order}.`,
  },

  connectorTasks: {
    refunded: (order, amount) =>
      `Su reembolso de ${amount} del pedido ${order} se ha abonado. Su banco puede tardar unos días en mostrarlo.`,
    refundFailed: (order, amount) =>
      `Su reembolso de ${amount} del pedido ${order} no se ha podido realizar. Nuestro equipo se ocupará de ello.`,
    refundUnknown: (order, amount) =>
      `Aún no sabemos si su reembolso de ${amount} del pedido ${order} se ha realizado. Nuestro equipo lo comprobará.`,
    withStaff: (order) =>
      `No hemos podido confirmar su solicitud sobre el pedido ${order}. Nuestro equipo se ocupará de ella.`,
    link: (order, link) => `Puede pagar el pedido ${order} aquí: ${link}`,
    noLink: (order) =>
      `Ahora mismo el pedido ${order} no se puede pagar con un enlace. Nuestro equipo se pondrá en contacto con usted para el pago.`,
  },

  handoff: {
    recap: "Pasar la conversación a una persona.",
    receipt: (ticket) =>
      `He pasado esta conversación a nuestro equipo (ticket ${ticket}). Una persona le responderá por aquí.`,
  },
};
