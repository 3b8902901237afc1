import { useState } from "preact/hooks";
import type { Answer } from "../../../api-types.ts";
import { useAction } from "../../lib/action.ts";
import { api, withQuery } from "../../lib/api.ts";
import { href } from "../../lib/route.ts";
import { submitted } from "../../parts/form.tsx";
import { Card } from "../../parts/layout.tsx";
import { Complaint, Warning } from "../../parts/states.tsx";
import { t } from "../../words/index.ts";

type Found = Answer<"GET /v1/admin/help/search">;

const words = t.help.try;

export function TryQuestion() {
  const [found, setFound] = useState<Found>();
  const action = useAction();
  async function search(question = ""): Promise<void> {
    setFound(undefined);
    setFound(await api<Found>("GET", withQuery("/help/search", { q: question.replace(/\s+/g, " ") })));
  }
  return (
    <Card title={words.title} lead={words.lead}>
      <form class="row" onSubmit={submitted(({ question }) => action.run(() => search(question)))}>
        <input
          name="question"
          required
          pattern=".*\S.*"
          maxLength={500}
          aria-label={words.question}
          placeholder={words.example}
        />
        <button type="submit" class="button end" aria-busy={action.busy}>
          {words.verb}
        </button>
      </form>
      <Complaint text={action.failure} />
      <div role="status" class="stack help-found">
        {found?.passages.length === 0 && <Warning text={words.nothing} />}
        {found?.passages.map(({ source, text, page_id: id, location }) => (
          <div key={`${id ?? location} ${text}`} class="help-quote">
            <p>
              <strong>{id ? <a href={href("help", id)}>{source}</a> : source}</strong>{" "}
              <small>{location ?? t.help.written.title}</small>
            </p>
            <p class="said">{text}</p>
          </div>
        ))}
      </div>
    </Card>
  );
}
