// Reads labelled messages, and maps the public sets' labels to guided mode's intents. The map was made from what each
// label means, before any score was seen. A label has several intents only where its messages span them.
import { readFileSync } from "node:fs";
import { parse as parseCsv } from "csv-parse/sync";
import { parse as parseYaml } from "yaml";

/** Each line gives the intents that count as right, then the labels. */
const MAP = `
  track: track_order ORDER_STATUS ORDER_QUERY
  track question: delivery_period RESUME_DELIVERY
  track problem: DELAY_IN_PARCEL DELAY_IN_DELIVERY
  cancel: cancel_order CANCEL_ORDER
  refund: get_refund
  refund_status: track_refund
  refund return: RETURN_EXCHANGE
  refund refund_status return problem: REFUNDS_RETURNS_REPLACEMENTS
  change: change_order
  address: change_shipping_address set_up_shipping_address MODIFY_ADDRESS
  order: place_order
  order product: RECOMMEND_PRODUCT PILLOWS
  order person: LEAD_GEN
  product: SIDE_EFFECT ORTHO_FEATURES ERGO_FEATURES COMPARISON SIZE_CUSTOMIZATION WHAT_SIZE_TO_ORDER MATTRESS_COST
  product: PRODUCT_VARIANTS
  product question: EXPIRY_DATE ORIGINAL_PRODUCT OFFERS
  product other: CONSULT_START IMMUNITY ABOUT_SOF_MATTRESS
  question: check_cancellation_fee check_payment_methods check_refund_policy delivery_options INTERNATIONAL_SHIPPING
  question: MODES_OF_PAYMENTS ORDER_TAKING CHECK_PINCODE STORE_INFORMATION EMI COD WARRANTY 100_NIGHT_TRIAL_OFFER
  question: DISTRIBUTORS
  question other: WORK_FROM_HOME
  person: contact_human_agent complaint CHAT_WITH_AGENT
  person question: contact_customer_service CALL_CENTER
  person other: payment_issue
  other: check_invoice get_invoice create_account delete_account edit_account switch_account recover_password
  other: registration_problems newsletter_subscription review FRANCHISE PAYMENT_AND_BILL PORTAL_ISSUE REFER_EARN SIGN_UP
  other: START_OVER USER_GOAL_FORM`;

/** HINT3's label for a message that fits none of that shop's own intents. It does not say which of ours it has. */
const OUT_OF_SCOPE = "NO_NODES_DETECTED";

const INTENTS = new Map(
  MAP.trim()
    .split("\n")
    .flatMap((line) => {
      const [intents, labels] = line.split(":").map((part) => part.trim().split(" "));
      return labels.map((label) => [label, intents]);
    }),
);

/** `{ text, label, intents, language }` for each message of a Rasa YAML, a HINT3 CSV or a JSONL file. */
export function messagesIn(path) {
  const content = readFileSync(path, "utf8");
  if (path.endsWith(".jsonl")) {
    const lines = content.split("\n").filter((line) => line.trim() !== "");
    return lines.map((line) => JSON.parse(line)).map((it) => ({ ...it, label: it.intent, intents: [it.intent] }));
  }
  const rows = path.endsWith(".csv") ? parseCsv(content, { columns: true, bom: true }) : rasaRows(content);
  return rows
    .filter(({ sentence, label }) => label !== OUT_OF_SCOPE && sentence.trim() !== "")
    .map(({ sentence, label }) => {
      if (!INTENTS.has(label)) throw new Error(`${path}: the label ${label} is not in the map`);
      return { text: sentence.trim(), label, intents: INTENTS.get(label), language: "en" };
    });
}

function rasaRows(content) {
  return parseYaml(content).nlu.flatMap(({ intent, examples }) =>
    examples.split("\n").map((line) => ({ sentence: line.replace(/^- /, ""), label: intent })),
  );
}
