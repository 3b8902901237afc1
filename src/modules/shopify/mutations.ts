// All that is asked of Shopify. Each answer is named `result`, with its refusals as `userErrors`.
import type { Operation } from "./api.ts";
import { DRAFT, type DraftNode } from "./queries.ts";

export type Mutation<Result> = Operation<{ result: Result & { userErrors: { message: string }[] } }>;
type Made = { id: string } | null;

const ERRORS = "userErrors { message }";

export const REFUND: Mutation<{ refund: Made }> = `mutation refundCreate($input: RefundInput!, $key: String!) {
  result: refundCreate(input: $input) @idempotent(key: $key) { refund { id } ${ERRORS} } }`;

// No money moves here: the refund follows as a task of its own, under a key.
export const CANCEL: Mutation<{ jobResult: Made }> = `mutation orderCancel($id: ID!, $note: String) {
  result: orderCancel(
    orderId: $id, reason: CUSTOMER, restock: true, staffNote: $note, refundMethod: { originalPaymentMethodsRefund: false }
  ) { jobResult { id } userErrors: orderCancelUserErrors { message } } }`;

export const UPDATE_ORDER: Mutation<object> = `mutation orderUpdate($input: OrderInput!) {
  result: orderUpdate(input: $input) { ${ERRORS} } }`;

export const REQUEST_RETURN: Mutation<{ return: Made }> = `mutation returnRequest($input: ReturnRequestInput!) {
  result: returnRequest(input: $input) { return { id } ${ERRORS} } }`;

export const CREATE_DRAFT: Mutation<{ draftOrder: DraftNode | null }> = `
  mutation draftOrderCreate($input: DraftOrderInput!) {
    result: draftOrderCreate(input: $input) { draftOrder ${DRAFT} ${ERRORS} } }`;

export const COMPLETE_DRAFT: Mutation<{ draftOrder: DraftNode | null }> = `mutation draftOrderComplete($id: ID!) {
  result: draftOrderComplete(id: $id) { draftOrder ${DRAFT} ${ERRORS} } }`;

export const DELETE_DRAFT: Mutation<object> = `mutation draftOrderDelete($id: ID!) {
  result: draftOrderDelete(input: { id: $id }) { ${ERRORS} } }`;

export const SUBSCRIBE: Mutation<object> = `
  mutation webhookSubscriptionCreate($topic: WebhookSubscriptionTopic!, $uri: String!) {
    result: webhookSubscriptionCreate(topic: $topic, webhookSubscription: { uri: $uri, format: JSON }) { ${ERRORS} } }`;

export const MOVE_SUBSCRIPTION: Mutation<object> = `mutation webhookSubscriptionUpdate($id: ID!, $uri: String!) {
  result: webhookSubscriptionUpdate(id: $id, webhookSubscription: { uri: $uri }) { ${ERRORS} } }`;

/** Why Shopify refused, if it did. */
export function refusalIn({ userErrors }: { userErrors: { message: string }[] }): string | undefined {
  return userErrors.map(({ message }) => message).join(" ") || undefined;
}
