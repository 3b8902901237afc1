import { useDesk } from "../../lib/desk.ts";
import { Facts } from "../../parts/facts.tsx";
import { Card } from "../../parts/layout.tsx";
import { t } from "../../words/index.ts";

/** What the console does not set, and where that is. */
export function Elsewhere() {
  const { retention_days: days } = useDesk().overview;
  const { elsewhere: words, retention } = t.settings;
  return (
    <Card title={words.title}>
      <Facts
        facts={[
          [words.secrets.title, words.secrets.text],
          [words.file.title, words.file.text],
          [retention.title, days === null ? retention.forever : retention.days(days)],
        ]}
      />
    </Card>
  );
}
