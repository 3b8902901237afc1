// Writes the types of the built server's routes, against which the console and the widget are checked.
// They go outside web/, because a new file there would make scripts/setup.mjs build again.
import { mkdirSync, writeFileSync } from "node:fs";
import openapiTS, { astToString, COMMENT_HEADER } from "openapi-typescript";
import { openApiDocument } from "./surface/product.mjs";

const folder = new URL("../generated/", import.meta.url);
// Without this option, a request's field that has a default would count as required.
const types = await openapiTS(await openApiDocument(), { defaultNonNullable: false });
mkdirSync(folder, { recursive: true });
writeFileSync(new URL("api.d.ts", folder), COMMENT_HEADER + astToString(types));
