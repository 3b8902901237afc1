export function addedAt(turns, quantile) {
  return turns.map(({ addedMs }) => addedMs).sort((a, b) => a - b)[Math.ceil(turns.length * quantile) - 1];
}

export function named(name, turns) {
  return turns.filter((turn) => turn.name === name);
}

export function range(length) {
  return Array.from({ length });
}

/** Runs `work`, and adds what the server used meanwhile to `total`. */
export async function meter(desk, total, work) {
  const [start, before] = [performance.now(), await desk.usage()];
  const count = await work();
  const [ms, after] = [performance.now() - start, await desk.usage()];
  const used = { count, ms, cpuMs: after.cpuMs - before.cpuMs, statements: after.statements - before.statements };
  for (const [name, value] of Object.entries(used)) total[name] = (total[name] ?? 0) + value;
}
