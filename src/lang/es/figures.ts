import type { FigureWords } from "../claims.ts";
import { anyOf, numbered } from "../lists.ts";

export const figures: FigureWords = {
  numbers: [
    ...numbered(
      `cero uno dos/segunda/segundo tres cuatro cinco seis siete ocho nueve diez once doce/docena trece catorce quince dieciseis diecisiete
      dieciocho diecinueve`,
      0,
    ),
    ...numbered("veinte/veinti treinta cuarenta cincuenta sesenta setenta ochenta noventa ciento/cien", 20, 10),
  ],
  one: "una?",
  and: "y",
  upTo: anyOf`a, o, y`,
  currencies: anyOf`dolar(?:es)?, libras?, pavos`,
  cents: anyOf`centimos?, centavos?`,
  costs: anyOf`cuestan?, (?:precio|total) es de`,
  isFree: "(?:es|son|sale) (?:ahora )?(?:gratis|gratuit[oa]s?)",
  discount: anyOf`descuento, rebaja\w*, cupon`,
  comparing: anyOf`mas, menos, diferencia, ahorr\w+, sobr\w+, falt\w+, qued\w+, rest\w+, super\w+, pasa\w*, exced\w+, encima, debajo, total, en (?:lugar|vez), extra, adicional\w*, margen, por`,
  perUnit: anyOf`kilos?, (?:el|por|/) ?(?:kg|litro), 100 ?g, peso, misma cantidad`,
  withinBudget: anyOf`tus, sus, con(?: esos| los)?, (?:menos|mas|debajo|encima|dentro) de(?: los)?, hasta, supera(?: los)?, ^por, ^para`,
  budget: anyOf`presupuesto, limite, tope, (?:que )?(?:indicas?|mencionas?|pides?)`,
  durations: { hour: "horas?", day: "dias?", week: "semanas?", month: "mes(?:es)?", year: "anos?" },
  elapsed: anyOf`hace, llevas?, retraso, buen`,
  record: anyOf`pedido, reembolso, referencia, seguimiento, cliente, factura, incidencia, caso`,
  number: anyOf`numero, n\.?[°º], es, el`,
  stock: {
    inStock: anyOf`(?:en|hay|tenemos) (?:stock|existencias), en (?:el )?almacen, de sobra`,
    available: anyOf`disponibles?, disponibilidad, l[oa]s? tenemos, claro que tenemos, si tenemos, nos quedan`,
    soldOut: anyOf`agotad[oa]s?, sin (?:stock|existencias), no (?:nos )?quedan?(?! (?:nada|ningun|importe|saldo)), tampoco quedan?`,
    counts: [
      "solo (?:hay|tenemos) #",
      "(?:quedan?|stock (?:de|es de)|ultim[oa]s)(?: solo)? #",
      String.raw`(?:hay|tenemos)(?: solo)? #(?= (?:unidades|en|disponibles)|\W*$)`,
      String.raw`# (?:\S+ ){0,4}?(?:en stock|disponibles|en almacen)`,
    ],
  },
};
