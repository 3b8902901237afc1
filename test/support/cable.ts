import { once } from "node:events";
import { createServer, connect as dial } from "node:net";
import { onTestFinished } from "vitest";

/** A way to a PostgreSQL that can be cut, or frozen: it then takes connections and bytes, and passes on nothing. */
export async function cableTo(location) {
  const { hostname, port } = new URL(location);
  const sockets = new Set();
  let isFrozen = false;
  let awaited: RegExp[] = [];

  function setFrozen(frozen) {
    isFrozen = frozen;
    for (const socket of sockets) frozen ? socket.pause() : socket.resume();
  }

  function forward(from, to) {
    sockets.add(from.on("error", () => {}));
    from.on("close", () => sockets.delete(from) && to.end());
    let passed = 0;
    from.on("data", (bytes) => {
      to.write(bytes);
      if (!awaited[passed]?.test(bytes.toString("latin1")) || ++passed < awaited.length) return;
      awaited = [];
      setFrozen(true);
    });
    if (isFrozen) from.pause();
  }

  const relay = createServer({ noDelay: true }, (near) => {
    const far = dial({ port: Number(port || 5432), host: hostname, noDelay: true });
    forward(near, far);
    forward(far, near);
  });
  await once(relay.listen(0, "127.0.0.1"), "listening");
  const address = { host: "127.0.0.1", port: relay.address().port };
  function cut() {
    relay.close();
    for (const socket of sockets) socket.destroy();
  }
  onTestFinished(cut);
  return {
    location: Object.assign(new URL(location), { host: `${address.host}:${address.port}` }).href,
    cut,
    mend: () => once(relay.listen(address), "listening"),
    freeze: () => setFrozen(true),
    /** Once these have passed in order on one connection. The last still gets through, but its answer does not. */
    freezeAfter(...patterns: RegExp[]) {
      awaited = patterns;
    },
    thaw: () => setFrozen(false),
  };
}
