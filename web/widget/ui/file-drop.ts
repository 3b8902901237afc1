import { useState } from "preact/hooks";
import type { Chat } from "../chat.ts";

/** Handlers for an element on which files may be dropped, and whether some are held over it. */
export function useFileDrop(chat: Chat) {
  const [isOver, setOver] = useState(false);

  /** The browser would otherwise open the file in place of the shop, and the page may have a drop zone of its own. */
  function claim(event: DragEvent): boolean {
    if (!chat.state.settings?.takes_attachments || !event.dataTransfer?.types.includes("Files")) return false;
    event.preventDefault();
    event.stopPropagation();
    return true;
  }

  const handlers = {
    onDragOver: (event: DragEvent) => setOver(claim(event)),
    onDragLeave: () => setOver(false),
    onDrop(event: DragEvent) {
      setOver(false);
      if (claim(event)) chat.files.add([...(event.dataTransfer?.files ?? [])]);
    },
  };
  return { isOver, handlers };
}
