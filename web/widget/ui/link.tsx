import type { ComponentChildren } from "preact";

interface LinkProps {
  href: string;
  class?: string;
  "aria-label"?: string;
  children: ComponentChildren;
}

export function Link(props: LinkProps) {
  return <a {...props} target="_blank" rel="noopener noreferrer" />;
}
