/** How customers ask for things, as guided mode reads it. */
export type Requests = object;
