import { featureOf } from "../../desk/feature.ts";

export const orders = featureOf({ name: "orders" });
