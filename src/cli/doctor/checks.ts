// The checks of the files and secrets that every feature depends on.
import { statSync } from "node:fs";
import { secretSetting } from "../../app/env.ts";
import { type Check, failed, ok, warning } from "../../desk/check.ts";
import { CONFIG_FILE } from "../../desk/config.ts";
import type { SettingsVersion } from "../../desk/settings/versions.ts";
import { shadowedIn } from "../../modules/settings/shadowed.ts";
import { readEnvFile } from "../env-file.ts";
import { inForce } from "../saved-settings.ts";
import { ENV_FILE, readConfig, setting } from "../settings.ts";

export function checkConfig(saved?: SettingsVersion): Check {
  try {
    const { origins } = inForce(readConfig(), saved);
    if (origins.length === 0)
      return warning(
        "no site may show the widget",
        `List yours in the console's settings, or in ${CONFIG_FILE}: origins: [https://shop.example]`,
      );
    return ok(`widget allowed on ${origins.join(", ")}`);
  } catch (error) {
    return failed(error, "Correct that file. docs/desk.md lists every key.");
  }
}

/** Says which of the file's settings have no effect. Undefined if the file cannot be read, which has its own check. */
export function checkSaved(saved: SettingsVersion): Check | undefined {
  if (checkConfig().status === "failed") return undefined;
  const which = shadowedIn(readConfig(), saved).join(", ") || "none of its settings";
  return ok(`version ${saved.version}, saved in the console by ${saved.author}, overrides in ${CONFIG_FILE}: ${which}`);
}

/** Undefined if every line is understood. */
export function checkEnvFile(): Check | undefined {
  const { warnings } = readEnvFile();
  return warnings.length > 0
    ? warning(warnings.join("; "), "Correct each, or start it with # as a comment.")
    : undefined;
}

export function checkSecrets(): Check {
  const fix = `Set each to 32 random characters or more in ${ENV_FILE}, as guichet init does.`;
  try {
    const unset = ["GUICHET_SECRET", "GUICHET_ADMIN_TOKEN"].filter(
      (name) => secretSetting(setting, name) === undefined,
    );
    if (unset.length > 0) return warning(`${unset.join(" and ")} unset: the server will run on loopback only`, fix);
  } catch (error) {
    return failed(error, fix);
  }
  const isShared = process.platform !== "win32" && (statSync(ENV_FILE, { throwIfNoEntry: false })?.mode ?? 0) & 0o077;
  return isShared ? warning(`other users can read ${ENV_FILE}`, `Run: chmod 600 ${ENV_FILE}`) : ok("set");
}
