export interface Headline {
  name: string;
  value: string;
  note?: string;
}

export function Headlines({ of }: { of: Headline[] }) {
  return (
    <dl class="figures">
      {of.map(({ name, value, note }) => (
        <div key={name} class="card">
          <dt>{name}</dt>
          <dd>
            {value}
            <small>{note}</small>
          </dd>
        </div>
      ))}
    </dl>
  );
}
