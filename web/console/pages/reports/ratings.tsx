import type { Schemas } from "../../../api-types.ts";
import { withQuery } from "../../lib/api.ts";
import { usePages } from "../../lib/data.ts";
import { number } from "../../lib/format.ts";
import { href } from "../../lib/route.ts";
import { type Headline, Headlines } from "../../parts/headlines.tsx";
import { Ago, Card } from "../../parts/layout.tsx";
import { RatingChip } from "../../parts/rating.tsx";
import { List } from "../../parts/states.tsx";
import { t } from "../../words/index.ts";
import { Columns } from "./charts.tsx";
import { Counted } from "./counted.tsx";
import { share } from "./format.ts";
import type { OutcomeFigures, SectionProps } from "./period.ts";

const words = t.reports.ratings;
const COMMENTS_PER_PAGE = 10;

export function goodShare({ ratings: { good, bad } }: OutcomeFigures): Headline {
  return { name: words.good, value: share(good, good + bad), note: words.outOf(good + bad, number(good + bad)) };
}

export function Ratings({ period }: SectionProps) {
  return (
    <>
      <Counted period={period}>
        {({ all, days }) => {
          const given = all.ratings.good + all.ratings.bad;
          const responses = words.responseShare(share(given, all.conversations));
          return (
            <>
              <Headlines of={[goodShare(all), { name: words.given, value: number(given), note: responses }]} />
              {given > 0 && (
                <Card title={words.byDay} lead={words.byDayLead}>
                  <Columns
                    title={words.byDay}
                    series={[
                      { tone: "action", label: words.values.good },
                      { tone: "upset", label: words.values.bad },
                    ]}
                    days={days.map(({ name, ratings }) => ({ date: name, values: [ratings.good, ratings.bad] }))}
                    format={number}
                  />
                </Card>
              )}
            </>
          );
        }}
      </Counted>
      <Comments period={period} />
    </>
  );
}

function Comments({ period }: SectionProps) {
  const path = withQuery("/ratings", { ...period, commented: true, limit: COMMENTS_PER_PAGE });
  const comments = usePages<Schemas["ListedRating"]>(path, { live: false });
  return (
    <Card title={words.comments}>
      <List paged={comments} class="rating-comments" empty={<p class="muted">{words.noComments}</p>}>
        {({ id, value, comment, rated_at: at }) => (
          <>
            <div class="row wrapped">
              <RatingChip value={value} />
              <small>
                <Ago time={at} />
              </small>
              <a class="end" href={href("inbox", "all", id)}>
                {words.open}
              </a>
            </div>
            <p class="said">{comment}</p>
          </>
        )}
      </List>
    </Card>
  );
}
