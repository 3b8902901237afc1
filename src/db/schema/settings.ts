export interface SettingTables {
  /** Each save adds a row with all that the console then overrides, as JSON. The newest is in force. */
  setting_versions: { version: number; overrides: string; author: string; saved_at: number };
}

export const SETTING_SCHEMA = [
  `create table setting_versions (
    version integer primary key, overrides text not null, author text not null, saved_at bigint not null)`,
];
