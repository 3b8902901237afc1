/** A stand-in model, to which texts mean the same if they have the same first letter. It records what it is given. */
export function initialsModel(stallsOn = /^$/) {
  const embedded = [];
  const SAME = { Der: "T", What: "H", Thunder: "M", Le: "T" };
  async function doEmbed({ values }) {
    embedded.push(...values);
    if (values.some((text) => stallsOn.test(text))) await new Promise(() => {});
    const initials = values.map((text) => (SAME[text.split(" ")[0]] ?? text).charCodeAt(0) % 128);
    return { embeddings: initials.map((initial) => Array.from({ length: 128 }, (_, at) => Number(at === initial))) };
  }
  return { embedded, maxEmbeddingsPerCall: 16, doEmbed };
}
