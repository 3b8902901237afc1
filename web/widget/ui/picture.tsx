import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";

/** A picture that only decorates. Its children stand in for one that is missing, broken, or blocked by the page. */
export function Picture({ src, children }: { src: string | null | undefined; children: ComponentChildren }) {
  const [broken, setBroken] = useState<string>();
  if (!src || src === broken) return <>{children}</>;
  return <img src={src} alt="" loading="lazy" referrerpolicy="no-referrer" onError={() => setBroken(src)} />;
}
