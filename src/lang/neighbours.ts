// Some languages that are not shipped share many common words with one that is. These words give them away.
import { wordList } from "./lists.ts";

const PORTUGUESE =
  "nao voce seu foi foram vai obrigado obrigada ao uma muito dinheiro cartao encomenda seus suas pelo pela tambem";
const CATALAN = "amb teva teu seva aquest aquesta comanda gracies hem els diners";
const AFRIKAANS = "nie jy julle ek dankie vir sal baie";

export const NEIGHBOURS_WORDS: readonly string[] = wordList(`${PORTUGUESE} ${CATALAN} ${AFRIKAANS}`);
