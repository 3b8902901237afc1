// What customers think of the help that they got: good or bad, with a comment if they like.
import { featureOf } from "../../desk/feature.ts";
import { ratingSettings } from "../../desk/ratings/settings.ts";
import { ratingOf } from "../../desk/ratings/store.ts";
import { ratingJson } from "./json.ts";

export const ratings = featureOf({
  name: "ratings",
  editable: ratingSettings,
  routes: async () => (await import("./routes.ts")).routes,
  erase: { conversations: (tx, ids) => tx.deleteFrom("ratings").where("id", "in", ids).execute() },
  export: {
    async conversation(id, { store }) {
      const rating = await ratingOf(store.database.sql, id);
      return rating ? { rating: ratingJson(rating) } : {};
    },
  },
});
