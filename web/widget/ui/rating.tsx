import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Phrases } from "../language.ts";
import { useRating } from "../rating.ts";
import type { Props } from "./common.ts";
import { Icon } from "./icon.tsx";

const MAX_COMMENT_CHARS = 1_000;

/** `onLeave` is called before the control that has the focus goes. */
export function Rating({ chat, t, onLeave }: Props & { onLeave(): void }) {
  const { isDue, hasFailed, rating, give } = useRating(chat);
  const [isCommenting, setCommenting] = useState(false);
  const words = t.rating;
  if (!isDue) return null;

  const offersPerson = rating?.value === "bad";
  const answer = rating && (rating.comment === null ? words.answers[rating.value] : words.commentKept);

  async function sendComment(comment: string): Promise<void> {
    if (!rating || !(await give({ value: rating.value, comment }))) return;
    onLeave();
    setCommenting(false);
  }

  return (
    <section class="rating" aria-labelledby="rating">
      <div>
        <span id="rating">{words.question}</span>
        <div class="thumbs">
          {(["good", "bad"] as const).map((value) => (
            <button
              type="button"
              key={value}
              value={value}
              aria-pressed={rating?.value === value}
              onClick={() => give({ value })}
            >
              <Icon name="thumb" />
              {words[value]}
            </button>
          ))}
        </div>
      </div>
      {hasFailed ? <p class="trouble">{t.problems.failed}</p> : answer && <p>{answer}</p>}
      {rating && isCommenting && <Comment t={t} text={rating.comment ?? ""} onSend={sendComment} />}
      {rating && (
        <div class="choices">
          {offersPerson && (
            <button
              type="button"
              onClick={() => {
                onLeave();
                void chat.courier.askForPerson(t.person);
              }}
            >
              {t.person}
            </button>
          )}
          {!isCommenting && (
            <button type="button" onClick={() => setCommenting(true)}>
              {rating.comment === null ? words.addComment : words.comment}
            </button>
          )}
        </div>
      )}
    </section>
  );
}

function Comment({ t, text, onSend }: { t: Phrases; text: string; onSend(comment: string): void }) {
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => input.current?.focus(), []);
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        onSend(input.current?.value ?? "");
      }}
    >
      <input
        ref={input}
        aria-label={t.rating.comment}
        placeholder={t.rating.comment}
        defaultValue={text}
        maxLength={MAX_COMMENT_CHARS}
      />
      <button type="submit" class="secondary">
        {t.send}
      </button>
    </form>
  );
}
