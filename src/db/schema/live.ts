export interface LiveTables {
  /** What a connector to a live shop keeps, as JSON: its cursors, and its token, sealed. */
  connector_state: { name: string; value: string };
}

export const LIVE_SCHEMA = ["create table connector_state (name text primary key, value text not null)"];
