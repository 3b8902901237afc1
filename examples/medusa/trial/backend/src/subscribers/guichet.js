// A shop's own Medusa compiles the subscriber as it builds. The trial's has no build.
module.exports = require("tsx/cjs/api").require("../../../../subscriber.ts", __filename);
