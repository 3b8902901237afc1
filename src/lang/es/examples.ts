import { type Requests, sentences } from "../requests.ts";

export const examples: Requests["examples"] = {
  track: sentences(`¿Han mandado ya mi compra? | Mi paquete no llega | ¿Cómo va el pedido 5521? | ¿Cuándo me entregan
    el sofá? | El seguimiento lleva días sin moverse | Quisiera saber dónde se encuentra mi envío | Llevo dos semanas
    esperando las zapatillas | número de rastreo porfa | Tenía que llegar el martes y nada`),
  cancel: sentences(`Anulen mi compra, por favor | Me he arrepentido, no lo manden | Hice el pedido sin querer y no lo
    necesito | ¿Estoy a tiempo de cancelar el televisor? | cancelación pedido 7731 | Lo encontré más barato, ya no
    quiero el pedido | Borren el pedido que hice repetido | Ya no me hace falta, paren el pedido`),
  refund: sentences(`Devuélvanme lo que pagué | Pido que me reembolsen | ¿Cómo recupero el dinero de la crema? |
    ¿Pueden abonarme 30 euros en la tarjeta? | No quiero un vale, quiero mi dinero | reembolso por favor | La calidad
    es mala, solicito la devolución del importe | Quiero que me devuelvan los gastos de envío | ¿Me reembolsan las
    velas?`),
  refund_status: sentences(`El reembolso no aparece en mi banco | ¿Cuándo me devuelven el dinero? | Devolví la
    chaqueta hace quince días y aún no me han pagado | ¿Cómo va mi reembolso? | ¿Han hecho ya el abono que
    prometieron? | Cancelé el lunes y el importe no ha vuelto | Sigo esperando mis 40 euros | estado reembolso`),
  return: sentences(`Quiero devolver este artículo | Necesito una etiqueta de devolución | El pantalón me queda
    pequeño, ¿puedo cambiarlo por otra talla? | ¿Cómo les mando de vuelta los auriculares? | No me gusta el sillón,
    ¿pueden venir a recogerlo? | Recibí la camisa y no me la voy a quedar | tramitar devolución | Las botas que recibí
    no me valen`),
  change: sentences(`Quiten un artículo de mi pedido | Quiero modificar la cantidad que pedí | Elegí mal la talla,
    pongan la L antes de enviarlo | ¿Puedo añadir un cable al pedido de ayer? | Al final prefiero el azul en vez del
    negro que pedí | Pedí uno pero necesito dos | ¿Se puede pasar mi entrega al jueves? | Que sean 3 en vez de 2 en el
    pedido 4410`),
  address: sentences(`Mándenlo a mi nueva dirección | Puse mal el número de la calle | Me he mudado después de comprar
    | ¿Pueden llevar el paquete a mi oficina? | cambiar dirección de entrega | El código postal está mal y falta el
    piso | No estaré en casa, envíenlo a casa de mis padres | El pedido 3307 tiene que ir a la calle Mayor 8`),
  problem: sentences(`Esto no es lo que pedí | La pantalla llegó rota | Faltan los tornillos del mueble | Figura como
    entregado pero no tengo nada | La aspiradora no enciende | Los yogures venían caducados | Me mandaron la M en
    lugar de la L | El vestido tiene una mancha y un agujero | El frasco se derramó dentro de la caja | Mi paquete ha
    llegado dañado | Pagué seis y solo vinieron cuatro`),
  order: sentences(`Me llevo dos paquetes de té | Quiero comprar una lámpara de escritorio | Añade los vaqueros al
    carrito | ¿Cómo hago un pedido? | 3 botes de vitaminas por favor | Me gustaría encargar un cargador | Póngame una
    botella de aceite | Quiero volver a pedir lo mismo de la otra vez`),
  product: sentences(`¿Tienen este abrigo en negro? | ¿Qué precio tiene la mesa? | ¿Qué portátil me recomiendan para
    estudiar? | ¿Estas galletas llevan lactosa? | ¿Cuándo repondrán el modelo blanco? | ¿Venden pilas? | ¿Cuánto mide
    la cama? | ¿Los zapatos tallan pequeño? | Busco una crema para piel sensible | ¿La funda vale para mi móvil?`),
  question: sentences(`¿Cuáles son los gastos de envío? | ¿Cuántos días hay para devolver algo? | ¿Hacen envíos a
    Canarias? | ¿Se puede pagar a plazos? | ¿A qué hora abren los sábados? | ¿Hay algún código de descuento? | ¿Cuánto
    suele tardar la entrega? | ¿Qué cubre la garantía? | ¿Se puede recoger en tienda? | ¿Cuál es su política de
    reembolsos? | ¿Cuándo empiezan las rebajas?`),
  person: sentences(`Páseme con un agente | Quiero hablar con una persona de verdad | ¿Cómo contacto con atención al
    cliente? | Que me llame un responsable | un humano por favor`),
  complaint: sentences(`Es inaceptable, nadie me contesta | Quiero poner una reclamación | Un servicio horrible, no
    vuelvo a comprar | El repartidor fue muy maleducado`),
  account: sentences(`He olvidado mi contraseña | Envíenme la factura de mi pedido | No quiero recibir más correos |
    Me rechaza la tarjeta al pagar | Eliminen mi cuenta | ¿Dónde dejo una opinión?`),
  other: sentences(`Hola, ¿qué tal? | Gracias, eso es todo | ¿Va a llover mañana? | Cuéntame un chiste | ¿Buscan
    personal?`),
};
