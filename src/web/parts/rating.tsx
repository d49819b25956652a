import { DAILY_POINTS, type HeadToHead, type RatingChange } from '../../protocol/ratings.js';
import { t } from '../text.js';

export function NewRating({ rating, ratingChange = 0, provisional, capped }: Partial<RatingChange>) {
  if (rating === undefined) return null;
  return (
    <p class="centred">
      {t('rating.new', { rating, change: ratingChange, provisional: String(provisional) })}
      {capped && <small>{t('rating.capped')}</small>}
    </p>
  );
}

export function LimitedNote() {
  return <p class="soft">{t('rating.limited', { points: DAILY_POINTS })}</p>;
}

export function FriendRecord({ record }: { record?: HeadToHead }) {
  if (!record) return null;
  const { won, lost, drawn } = record;
  return (
    <div>
      <small>{t('friends.record', { won, lost, drawn })}</small>
    </div>
  );
}
