import { DEFAULT_DIFFICULTY, DIFFICULTIES } from '../../protocol/games.js';
import { deviceStorage } from '../state/storage.js';
import { t } from '../text.js';
import type { Fields } from './form.js';
import { gameSettingsOf } from './modes.js';

const LABELS = {
  easy: 'settings.difficulty-easy',
  medium: 'settings.difficulty-medium',
  hard: 'settings.difficulty-hard',
} as const;

const difficultyNamed = (name: string | null) =>
  DIFFICULTIES.find((each) => each === name) ?? DEFAULT_DIFFICULTY;

/** The browser remembers the choice, as it does the deck. */
export function DifficultyChoice() {
  const chosen = difficultyNamed(deviceStorage.getItem('difficulty'));
  return (
    <label>
      {t('settings.difficulty')}
      <select
        name="difficulty"
        onChange={({ currentTarget }) => deviceStorage.setItem('difficulty', currentTarget.value)}
      >
        {DIFFICULTIES.map((each) => (
          <option key={each} value={each} selected={each === chosen}>
            {t(LABELS[each])}
          </option>
        ))}
      </select>
    </label>
  );
}

export function botChallengeOf(field: Fields) {
  return { ...gameSettingsOf(field), bot: true, difficulty: difficultyNamed(field('difficulty')) };
}
