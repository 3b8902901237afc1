// The PDF reader uses a few built-ins that came with Node 22. Only its own thread loads this, so no other code sees them.

type Test = (item: unknown) => boolean;

function supply(target: object, members: object): void {
  for (const [name, value] of Object.entries(members))
    if (!(name in target)) Object.defineProperty(target, name, { value, writable: true, configurable: true });
}

const iterator: object = Object.getPrototypeOf(Object.getPrototypeOf([].values()));

supply(globalThis, { Iterator: { prototype: iterator } });
supply(iterator, {
  toArray(this: Iterable<unknown>) {
    return [...this];
  },
  filter(this: Iterable<unknown>, test: Test) {
    return [...this].filter(test).values();
  },
  find(this: Iterable<unknown>, test: Test) {
    return [...this].find(test);
  },
  some(this: Iterable<unknown>, test: Test) {
    return [...this].some(test);
  },
});
supply(Set.prototype, {
  intersection(this: Set<unknown>, other: Set<unknown>) {
    return new Set([...this].filter((item) => other.has(item)));
  },
});
supply(ArrayBuffer.prototype, {
  transferToFixedLength(this: ArrayBuffer, length: number) {
    return this.slice(0, length);
  },
});
