import { once } from "node:events";
import { request as forward } from "node:http";
import { buffer } from "node:stream/consumers";
import { loopback } from "./loopback.ts";

/**
 * The worst page cache: it stores every GET whatever its cookies and headers, and lets any origin read any answer.
 * `passed` lists the requests that reached `upstream`, with the answer to each.
 */
export async function carelessCache(upstream, { isStoring = true } = {}) {
  const stored = new Map();
  const passed = [];

  async function pass({ method, url, headers, body }) {
    const [response] = await once(forward(upstream + url, { method, headers, agent: false }).end(body), "response");
    const answer = { status: response.statusCode, headers: response.headers, body: await buffer(response) };
    passed.push({ method, url, ...answer });
    if (method === "GET" && isStoring) stored.set(url, answer);
    return answer;
  }

  const { origin } = await loopback(async (request, response) => {
    const hit = request.method === "GET" && stored.get(request.url);
    const { status, headers, body } = hit || (await pass(request).catch(() => ({ status: 502 })));
    const cors = {
      "access-control-allow-origin": request.headers.origin ?? "*",
      "access-control-allow-credentials": "true",
    };
    response.writeHead(status, { ...headers, ...cors }).end(body);
  });
  return { origin, stored, passed };
}
