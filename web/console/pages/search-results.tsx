import type { Schemas } from "../../api-types.ts";
import { withQuery } from "../lib/api.ts";
import { usePages } from "../lib/data.ts";
import { correspondentOf, nameOf } from "../lib/format.ts";
import { Avatar } from "../parts/avatar.tsx";
import { ChannelChip } from "../parts/channel.tsx";
import { Standing } from "../parts/conversation-link.tsx";
import { Ago } from "../parts/layout.tsx";
import { Empty, List, Warning } from "../parts/states.tsx";
import { t } from "../words/index.ts";
import "../styles/search.css";

type Result = Schemas["SearchResult"];
type Excerpt = NonNullable<Result["excerpt"]>;

interface Props {
  query: string;
  /** The conversation that is open beside the list. */
  current: string | undefined;
  hrefOf(id: string): string;
}

export function SearchResults({ query, current, hrefOf }: Props) {
  // Pasted text may hold a tab, which the server would refuse.
  const path = withQuery("/search", { query: query.replace(/\p{Cc}/gu, " ") });
  // It is not live, so that the list holds still while someone goes through it.
  const results = usePages<Result, Pick<Schemas["SearchResults"], "is_complete">>(path, { live: false });
  const empty = (
    <Empty icon="search" title={t.common.noMatch}>
      {t.search.nothing}
    </Empty>
  );
  return (
    <div class="search-results">
      {results.data?.is_complete === false && <Warning text={t.search.incomplete} />}
      <List paged={results} class="entries" empty={empty}>
        {(result) => <ResultLink of={result} href={hrefOf(result.id)} isCurrent={result.id === current} />}
      </List>
    </div>
  );
}

function ResultLink({ of, href, isCurrent }: { of: Result; href: string; isCurrent: boolean }) {
  const { customer, excerpt, preview } = of;
  const isName = excerpt?.source === "name";
  const isMessage = ["customer", "staff", "assistant"].includes(excerpt?.source ?? "");
  return (
    <a class="entry" href={href} aria-current={isCurrent ? "true" : undefined}>
      <Avatar name={customer && nameOf(customer)} />
      <div>
        <div class="row">
          <strong class="clipped">{isName ? <Marked excerpt={excerpt} /> : correspondentOf(of)}</strong>
          <small class="end">
            <Ago time={of.updated_at} />
          </small>
        </div>
        {excerpt && excerpt.source !== "name" && (
          <p class="search-excerpt">
            <small>{t.search.sources[excerpt.source]}</small> <Marked excerpt={excerpt} />
          </p>
        )}
        {!isMessage && <p class="clipped">{preview}</p>}
        <Standing of={of} /> <ChannelChip channel={of.channel} />
      </div>
    </a>
  );
}

function Marked({ excerpt }: { excerpt: Excerpt }) {
  return (
    <>{excerpt.parts.map(({ text, is_match: isMatch }, index) => (isMatch ? <mark key={index}>{text}</mark> : text))}</>
  );
}
