import { limitedSettings, type MatchSettings } from '../domain/challenges/settings.js';
import type { PlayServices } from './services.js';

/**
 * Makes a duel unrated if its two players have reached the day's limit on points, as the draw does for two who are
 * known by then. The store applies the limit again when it saves the result.
 */
export async function withDailyLimit(
  { store, limits, date }: Pick<PlayServices, 'store' | 'limits' | 'date'>,
  settings: MatchSettings,
  [user, rival]: (string | undefined)[],
): Promise<MatchSettings> {
  if (!limits || !settings.rated || user === undefined || rival === undefined) return settings;
  return (await store.isAtLimit(user, rival, date())) ? limitedSettings(settings) : settings;
}
