import type { ComponentChildren } from "preact";
import { Icon } from "../../../parts/icon.tsx";
import "../../../styles/assist.css";

/** A frame for what a machine has written for staff, so that it is never taken for something that was said. */
export function Aid({
  title,
  actions,
  children,
}: {
  title: string;
  actions?: ComponentChildren;
  children?: ComponentChildren;
}) {
  return (
    <div class="aid">
      <small class="row">
        <Icon name="spark" />
        {title}
      </small>
      {children}
      {actions && <div class="row wrapped">{actions}</div>}
    </div>
  );
}

/** It scrolls if it is long, so that it cannot push the reply box off a phone's screen. */
export function AidText({ text }: { text: string }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
    <p class="said" tabIndex={0}>
      {text}
    </p>
  );
}
