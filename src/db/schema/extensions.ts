export interface ExtensionTables {
  /** `value` is JSON. `customer_id` is empty for what belongs to the whole shop. */
  extension_data: { customer_id: string; name: string; key: string; value: string };
}

export const EXTENSION_SCHEMA = [
  `create table extension_data (
    customer_id text not null, name text not null, key text not null, value text not null,
    primary key (customer_id, name, key))`,
];
