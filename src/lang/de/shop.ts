export { shop } from "../en/shop.ts";
