import { channelName } from "../words/names.ts";
import { Icon } from "./icon.tsx";
import { Chip } from "./layout.tsx";

export const MAIL = "mail";

/** An extension's channel is shown under the name that it gave itself. */
export function ChannelChip({ channel }: { channel: string | null }) {
  if (channel === null) return null;
  return (
    <Chip>
      <Icon name={channel === MAIL ? "mail" : "message"} />
      {channelName(channel)}
    </Chip>
  );
}
