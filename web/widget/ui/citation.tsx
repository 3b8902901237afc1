// A passage of the help pages, beneath a reply.
import type { Source } from "../api.ts";
import type { Phrases } from "../language.ts";
import { Link } from "./link.tsx";

interface CitationProps {
  source: Source;
  /** Whether the message is the passage itself. */
  isQuoted: boolean;
  isBest: boolean;
  t: Phrases;
}

export function Citation({ source: { source, url, text }, isQuoted, isBest, t }: CitationProps) {
  if (isQuoted) {
    return (
      <p class="source">
        {t.source} {url ? <Link href={url}>{source}</Link> : source}
      </p>
    );
  }
  return (
    <details class="lookup passage" open={isBest}>
      <summary class="origin">
        {t.source} {source}
      </summary>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a long passage scrolls, so the keyboard must reach it */}
      <blockquote tabIndex={0}>{text}</blockquote>
      {url && <Link href={url}>{t.readPage}</Link>}
    </details>
  );
}
