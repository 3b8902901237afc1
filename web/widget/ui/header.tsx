import { isBusy } from "../state.ts";
import { modeOf, type Props } from "./common.ts";
import { Icon, type IconName } from "./icon.tsx";
import { Picture } from "./picture.tsx";

interface HeaderProps extends Props {
  title: string;
  isListing: boolean;
  onList(isListing: boolean): void;
  onClose(): void;
}

export function Header({ chat, t, title, isListing, onList, onClose }: HeaderProps) {
  const { settings, view, others } = chat.state;
  const canStartOver = Boolean(view?.messages.length) && !isBusy(chat.state);
  return (
    <header>
      <span class="avatar" aria-hidden="true">
        <Picture src={settings?.logo}>{[...title][0]}</Picture>
      </span>
      <div>
        <h2>{title}</h2>
        <p>{t.standing[view?.state === "with_human" ? "human" : modeOf(chat.state)]}</p>
      </div>
      {others.length > 0 && (
        <Tool
          icon={isListing ? "back" : "list"}
          label={t.history[isListing ? "back" : "title"]}
          onClick={() => onList(!isListing)}
        />
      )}
      {canStartOver && (
        <Tool
          icon="restart"
          label={t.startOver}
          onClick={() => {
            onList(false);
            chat.history.startOver();
          }}
        />
      )}
      <Tool icon="close" label={t.close} onClick={onClose} />
    </header>
  );
}

function Tool({ icon, label, onClick }: { icon: IconName; label: string; onClick(): void }) {
  return (
    <button type="button" class="tool" aria-label={label} title={label} onClick={onClick}>
      <Icon name={icon} />
    </button>
  );
}
