export { runtime } from "../en/runtime.ts";
