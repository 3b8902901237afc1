import { type Requests, sentences } from "../requests.ts";

export const examples: Requests["examples"] = {
  track: sentences(`¿Han mandado ya mi compra? | Mi paquete no llega`),
  cancel: sentences(`Anulen mi compra, por favor | Me he arrepentido, no lo manden`),
  refund: sentences(`Devuélvanme lo que pagué | Pido que me reembolsen`),
  refund_status: sentences(`El reembolso no aparece en mi banco | ¿Cuándo me devuelven el dinero?`),
  return: sentences(`Quiero devolver este artículo | Necesito una etiqueta de devolución`),
  change: sentences(`Quiten un artículo de mi pedido | Quiero modificar la cantidad que pedí`),
  address: sentences(`Mándenlo a mi nueva dirección`),
  problem: sentences(`Esto no es lo que pedí | El producto llegó dañado`),
  order: sentences(`Me llevo dos paquetes de té | Póngame una tetera`),
  product: sentences(`¿Este té es fuerte? | ¿Qué precio tiene la tetera?`),
  question: sentences(`¿Cuáles son los gastos de envío? | ¿Cuántos días hay para devolver algo?`),
  person: sentences(`Páseme con un agente`),
  complaint: sentences(`Es inaceptable, nadie me contesta`),
  other: sentences(`Hola, ¿qué tal?`),
};
