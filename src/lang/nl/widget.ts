export { widget } from "../en/widget.ts";
