import { wordList } from "../lists.ts";
import { cuesFrom, numbersFrom, type Requests } from "../requests.ts";
import { examples } from "./examples.ts";

const cues = cuesFrom({
  cancel: `cancelar, cancel*, anular, anul*, no lo envíen, no lo enviéis, no me lo mandéis, ya no lo quiero, ya no
    quiero el pedido, no me mandéis, no me envíen`,
  regret: `arrepentido, arrepentida, sin querer, por error, echar atrás`,
  refund: `reembolso, reembols*, reintegr*, devol* _ dinero, devuelv* _ dinero, devol* _ importe, devuelv* _ importe,
    devuélvanme, devolvedme, devuélveme, mi dinero, abono, abonen`,
  back: `devolver, devuelv*, recuperar`,
  return: `devolver, devolver*, devolución, devoluciones, devuelvo, devuelto, retornar, de vuelta, desistimiento`,
  change: `cambiar, cambi*, modific*, corregir, corrij*, actualiz*, me equivoqué, he equivocado, olvidé añadir,
    cantidad`,
  add: `añadir, añad*, agreg*, también, además, más, otro, otra, sumar`,
  remove: `quitar, quit*, elimin*, sacar, saca, saque, borr*`,
  without: `sin, menos`,
  address: `dirección, domicilio, mudado, mudanza, calle, a la oficina, al trabajo, a mi trabajo, el piso, portal, mal
    _ código postal, vecin*, otro sitio, punto de recogida`,
  damage: `dañad*, roto, rota, rotos, rotas, estropead*, aplastad*, rajad*, golpead*, defectuos*, moho, caducad*,
    perdido, extraviad*, robado, falta, faltan, faltaba, nunca llegó, producto equivocado, artículo equivocado,
    mandado _ equivocad*, enviado _ equivocad*, llegado _ equivocad*, recibido _ equivocad*, producto incorrecto,
    mandado _ que no es, mandado otro, no funciona, pone entregado, como entregado, dice entregado, en pedazos, no es
    lo que, venía abierto, llegado abierto, llegó abierto, venía vacío, derramad*, rayad*, abollad*, incomplet*,
    partid*, no venía, derretid*, no enciende`,
  track: `seguimiento, rastre*, localizar, estado de, estado del, dónde está, dónde anda, por dónde va, cómo va, ha
    salido, enviado, en camino, número de guía`,
  waiting: `cuándo, todavía, aún, sigo, esperando, retras*, tardando, novedades, prometieron, llega, llegará, no _
    llegado, no _ recibido, no llega`,
  purchase: `pedido, pedidos, mi paquete, el paquete, mi envío, compra`,
  bought: `compré, pedí, he comprado, he pedido`,
  received: `recibí, recibido, llegó, llegado, vino, entregado`,
  money: `dinero, ingreso, importe, transferencia, cargo`,
  buy: `comprar, compro, pedir, encargar, hacer un pedido, me llevo, volver a pedir, nuevo pedido`,
  want: `quiero, kiero, quisiera, querría, gustaría, necesito, ponme, ponedme, póngame, dame, deme, envíenme, mándame,
    solicito, exijo, quier*, deseo, desearía, queremos`,
  price: `cuánto, precio*, cuesta*, tienen, tenéis, tienes, venden, vendéis, busco`,
  product: `recomend*, recomiend*, diferencia, contiene, lleva, ingrediente*, tamaño, talla, ecológico, vegano,
    gluten, lavavajillas, sabor, origen, alérg*, alerg*, cafeína, material, medidas, pesa, capacidad, suave, sirve
    para`,
  stock: `stock, disponible*, existencias, queda, quedan, agotado, repon*`,
  browse: `productos, producto, catálogo, qué venden`,
  policy: `política, condiciones, plazo*, cuánto tarda*, cuánto tiempo, cuántos días, garantía, gastos, forma* de
    pago, método* de pago, pagar, aceptan, aceptáis, paypal, bizum, contra reembolso, envían, enviáis, hacen envíos,
    hacéis envíos, extranjero, horario*, tienda física, descuento*, cupón, gratis, gratuito, abren, abrís, envolver, a
    plazos, con tarjeta, rebajas, tarjeta regalo`,
  shipping: `envío, envíos, entrega, portes, transportista`,
  person: `persona, humano, agente, alguien, operador*, asesor*, encargado, responsable, supervisor, atención al
    cliente, llámenme, gerente, jefe`,
  talk: `hablar, contactar, pásame, páseme, pasadme, comunic*, llamar`,
  complaint: `queja*, reclamación, reclamaciones, vergüenza, inaceptable, pésim*, estafa, fraude, denunci*, cobrado
    dos veces, cobraron dos veces, cobro duplicado, ridículo, indignante, lamentable, harto, harta, desastre, fatal,
    tomadura`,
  account: `mi cuenta, una cuenta, perfil, contraseña, registr*, boletín, newsletter, suscri*, de baja, factura*,
    dirección de correo, mis datos, reseña, pago _ rechazado`,
  signIn: `iniciar sesión, identificarme`,
  bot: `bot, robot, chatbot, máquina, ia`,
  whoAreYou: `quién eres, eres _ humano, eres _ persona, eres _ robot, eres _ bot, es usted _ persona`,
  greeting: `hola, buenas, buenos días, buenas tardes, buenas noches, qué tal, ayuda, menú, una pregunta, un problema,
    buen día`,
  thanks: `gracias, muchas gracias, adiós, hasta luego`,
  not: `no, nunca, nada, ningún, ninguna, ni`,
  opener: `puedo, puede, pueden, puedes, podéis, podría*, se puede, me puede*, me podéis, cómo, qué, cuándo, dónde,
    por qué, cuál, cuánto, hay, tienen, tenéis`,
  doubt: `posible, saber, pregunt*, quizá*, tal vez, pensando, duda, información, sobre, no puedo, no sé`,
  if: `si, en caso`,
  past: `cancelado, anulado, reembolsado, devuelto, devolví, cancelé, solicité, tengo un*, gracias por, mi reembolso,
    el reembolso, mi devolución, la cancelación, pagué, pagado`,
  instead: `mejor, que sean, al final, en su lugar`,
  insteadOf: `en vez, en lugar`,
  replace: `cambia*, cambie*, sustitu*, reemplaz*`,
  with: `por, a`,
  only: `solo, solamente, únicamente`,
  partly: `mitad, parte, parcial*`,
  all: `todo, entero, completo`,
  except: `excepto, salvo, todo menos`,
  and: `y, e, luego`,
  but: `pero, sino, porque`,
  article: `un, una, otro, otra`,
  filler: `por favor, porfa, vale, ok, perfecto, x, bolsa, bolsas, paquete, paquetes, tableta, tabletas, unidad,
    unidades, artículo, artículos, algo, cesta, carrito, último, ver`,
  unit: `kg, kilo, kilos, g, gramos, ml, cl, cm, mm, litro, litros, día, días, semana, semanas, mes, meses, años,
    horas, veces`,
  currency: `eur, euro, euros, dólar, dólares, pesos`,
  cents: `céntimo, céntimos, centavos`,
  month: `enero, febrero, marzo, abril, mayo, junio, julio, agosto, septiembre, octubre, noviembre, diciembre`,
  date: `desde, en, el, del`,
  number: `número, núm, referencia`,
  otherNumber: `teléfono, tel, móvil, código postal, cp, tarjeta`,
});

export const requests: Requests = {
  cues,
  numbers: numbersFrom(`uno, dos/par, tres, cuatro, cinco, seis, siete, ocho, nueve, diez, once, doce/docena, trece,
    catorce, quince, dieciséis, diecisiete, dieciocho, diecinueve, veinte, treinta, cuarenta, cincuenta, sesenta,
    setenta, ochenta, noventa, cien`),
  plurals: wordList(`/s /es z/ces`),
  examples,
};
