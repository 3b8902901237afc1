import type { Answer, Schemas } from "../../api-types.ts";
import { useLoad } from "../lib/data.ts";
import "../styles/reports.css";
import { t } from "../words/index.ts";
import { Chip } from "./layout.tsx";

/** What the customer thought of a conversation. It shows nothing until they have rated it. */
export function Rating({ conversation }: { conversation: string }) {
  const path = `/conversations/${encodeURIComponent(conversation)}/rating`;
  const rating = useLoad<Answer<"GET /v1/admin/conversations/{id}/rating">>(path).data?.rating;
  if (!rating) return null;
  if (rating.comment === null) return <RatingChip value={rating.value} />;
  return (
    <details class="rated">
      <summary>
        <RatingChip value={rating.value} /> <q class="clipped">{rating.comment}</q>
      </summary>
      <p class="said">{rating.comment}</p>
    </details>
  );
}

export function RatingChip({ value }: Pick<Schemas["Rating"], "value">) {
  return <Chip tone={value}>{t.reports.ratings.rated[value]}</Chip>;
}
