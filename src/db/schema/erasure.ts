/** Without these, an erasure reads every stored mail, and retention every open ticket for each conversation. */
export const ERASURE_SCHEMA = [
  "create index inbound_to_erase on inbound_messages (address)",
  "create index outbound_to_erase on outbound_messages (address)",
  "create index tickets_by_conversation_status on tickets (conversation_id, status)",
];
