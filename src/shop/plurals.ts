// English and French plurals, in words that are already in lower case and without accents.

/** An ending that the general rules would get wrong, and its singular. The first that fits is used. */
const IRREGULAR: [RegExp, string][] = [
  [/(kni|wi|^li)ves$/, "$1fe"],
  [/(lea|loa|shel|^el|hal|cal|wol|scar|dwar|hoo|thie)ves$/, "$1f"],
  [/(bus|^gas|lens|canvas|atlas|iris|thermos|[^aeo]tus|lotus|octopus|bonus|walrus|citrus)es$/, "$1"],
  [/(quiz)zes$/, "$1"],
  [/(cact|octop)i$/, "$1us"],
  [/(^|wo|gentle|snow|fisher|sports|grooms)men$/, "$1man"],
  [/children$/, "child"],
  [/feet$/, "foot"],
  [/teeth$/, "tooth"],
  [/^geese$/, "goose"],
  [/^mice$/, "mouse"],
  [/^yeux$/, "oeil"],
  [/^(cor|em|trav|vitr|vant|soupir)aux$/, "$1ail"],
  [/(eau|yau|^etau|riau|eu|ou)x$/, "$1"],
  [/aux$/, "al"],
];
/** Most words have none of those endings, and a catalogue has millions of words. */
const ANY_IRREGULAR = new RegExp(IRREGULAR.map(([ending]) => ending.source).join("|"));

/**
 * The form that a word's singular and plural share, which need not be a word. "Cookies" and "berries" do not show how
 * their singulars end, so "cookie" and "berry" lose their endings too.
 */
export function withoutPlural(word: string): string {
  const irregular = ANY_IRREGULAR.test(word) ? IRREGULAR.find(([ending]) => ending.test(word)) : undefined;
  return (
    (irregular ? word.replace(...irregular) : word)
      // "Bus" and "vis" are too short to be plurals, but "TVs" is one.
      .replace(/(?<=..[^s]|^[^aeiouy][^aeiouys])s$/, "")
      .replace(/(?<=.[^aeou])(?:ie|y)$/, "i")
      .replace(/(?<=ch|sh|x|ss|tz|zz|...o)e$/, "")
  );
}
