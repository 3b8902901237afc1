import type { Config } from "../../desk/config.ts";
import { writtenIn } from "../../desk/settings/fields.ts";
import type { SettingsVersion } from "../../desk/settings/versions.ts";

/** The paths of the file's settings that have no effect, because the console sets them too. */
export function shadowedIn(file: Config, saved: SettingsVersion | undefined): string[] {
  return Object.keys(saved?.overrides ?? {}).filter((path) => writtenIn(file, path) !== undefined);
}
