import type { Body, Schemas } from "../../../api-types.ts";

export type StaffOrder = Schemas["StaffOrder"];
export type Item = StaffOrder["items"][number];
export type Action = StaffOrder["actions"][number];
export type Input = Schemas["OrderActionInput"];
export type Offer = Extract<Schemas["OrderActionPreview"], { status: "offered" }>;
export type Asked = Body<"POST /v1/admin/order-actions/preview">;
export type Confirmed = Body<"POST /v1/admin/order-actions">;
export type ProductChoice = Schemas["ProductChoice"];
