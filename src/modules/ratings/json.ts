import { iso } from "../../base/time.ts";
import type { Rating } from "../../desk/ratings/store.ts";

export function ratingJson({ value, comment, rated_at: at }: Rating) {
  return { value, comment, rated_at: iso(at) };
}
