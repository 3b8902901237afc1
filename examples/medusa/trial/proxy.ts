// Stands between Guichet and Medusa, and loses the replies that it is told to.
import { listen } from "./loopback.ts";

export async function startProxy(target: string) {
  const toLose: RegExp[] = [];
  const changes: string[] = [];
  const { url, close } = await listen(async ({ method, url: path = "", headers }, body, response) => {
    const isChange = method !== "GET";
    if (isChange) changes.push(`${method} ${path}`);
    const answer = await fetch(target + path, {
      method,
      headers: { authorization: headers.authorization ?? "", "content-type": "application/json" },
      body: body || undefined,
    });
    const text = await answer.text();
    const isLost = method === "POST" && toLose[0]?.test(path);
    if (!isLost) return void response.writeHead(answer.status).end(text);
    toLose.shift();
    response.destroy();
  });
  return {
    url,
    close,
    /** Each request but a GET, so far. */
    changes,
    /** Those of `loseReplies` that have not been asked for yet. */
    toLose,
    /** Medusa carries out the next POST to each of these paths in turn, and the caller is cut off. */
    loseReplies: (...paths: RegExp[]) => void toLose.push(...paths),
  };
}
