/** Each fact is a name and its value. Those with no value are left out. */
export function Facts({ facts }: { facts: (string | null | undefined)[][] }) {
  return (
    <dl class="facts">
      {facts
        .filter(([, value]) => value)
        .map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
    </dl>
  );
}
