import { useLayoutEffect, useRef, useState } from "preact/hooks";

const NEAR_END_PX = 80;

/** Keeps a log at its end as `content` changes, its last part grows or it is squeezed. Someone who has scrolled up is left there. */
export function useFollowing(content: string) {
  const log = useRef<HTMLDivElement>(null);
  const [isAtEnd, setAtEnd] = useState(true);

  useLayoutEffect(() => {
    const element = log.current;
    if (!element || !isAtEnd) return;
    const toEnd = () => element.scrollTo({ top: element.scrollHeight });
    toEnd();
    const resizes = new ResizeObserver(toEnd);
    for (const part of [element, element.lastElementChild]) if (part) resizes.observe(part);
    return () => resizes.disconnect();
  }, [content, isAtEnd]);

  function onScroll({ currentTarget: { scrollHeight, scrollTop, clientHeight } }: { currentTarget: HTMLElement }) {
    setAtEnd(scrollHeight - scrollTop - clientHeight < NEAR_END_PX);
  }
  return { log, isAtEnd, onScroll };
}
