// The widget holds no words of its own. The server sends the labels of one language, with the shop's settings.
import { answerOf, request, type Settings } from "./api.ts";

const MAX_TAGS = 10;
const MAX_TAG_CHARS = 35;

/** The labels, and the tag with which `Intl` writes times and amounts. */
export type Phrases = Settings["labels"] & { locale: string };

export class Localizer {
  readonly #server: string;
  readonly #pageTags: string[];
  #wanted: string | undefined;

  /** `chosen` is the script's `data-locale`. */
  constructor(server: string, chosen = "") {
    this.#server = server;
    const tags = [chosen, document.documentElement.lang, ...navigator.languages];
    this.#pageTags = tags.filter((tag) => tag !== "" && tag.length <= MAX_TAG_CHARS).slice(0, MAX_TAGS);
  }

  /**
   * The settings in the conversation's language, or in the page's if there is no conversation.
   * Undefined if `shown` will do, or if another language was asked for meanwhile.
   */
  async settingsIn(language: string | undefined, shown: Settings | undefined): Promise<Settings | undefined> {
    const tags = (language ? [language, ...this.#pageTags] : this.#pageTags).join();
    if (tags === this.#wanted) return undefined;
    this.#wanted = tags;
    if (shown && shown.locale === language) return undefined;
    try {
      const url = `${this.#server}/v1/widget?locale=${encodeURIComponent(tags)}`;
      const settings = await answerOf<"GET /v1/widget">(request(url));
      return tags === this.#wanted ? settings : undefined;
    } catch (error) {
      this.#wanted = undefined;
      throw error;
    }
  }

  /** Times follow the region that the page or the browser names for this language, as in `de-AT`. */
  phrasesOf({ labels, locale }: Settings): Phrases {
    const regional = this.#pageTags.find((tag) => new RegExp(`^${locale}-[a-z]{2}$`, "i").test(tag));
    return { ...labels, locale: regional ?? locale };
  }
}

/** Fills in a label such as "Order {number}". */
export function fill(label: string, name: string, value: string | number): string {
  return label.split(`{${name}}`).join(String(value));
}
