import { differencesOf } from '../../client/differences.js';
import type { MissedCard } from '../../protocol/messages.js';
import { t } from '../text.js';
import { AppealButton } from './appeal-button.js';
import { Card } from './layout.js';
import { Letters } from './verdict.js';
import { WordRow } from './word-row.js';

export function Missed({ missed, ...where }: { missed: MissedCard[]; deck?: string; match?: string }) {
  if (missed.length === 0) return null;
  return (
    <Card title={t('missed.title')}>
      <ul class="rows">
        {missed.map(({ word, typed, ...back }) => (
          <WordRow key={word} card={{ word, ...back }} remark={typed && remarkOn(back.answers, typed)}>
            <AppealButton {...where} word={word} typed={typed} />
          </WordRow>
        ))}
      </ul>
    </Card>
  );
}

function remarkOn(answers: string[], typed: string) {
  const differences = differencesOf({ verdict: 'wrong', answers }, typed);
  return differences ? <Letters differences={differences} /> : t('missed.typed', { typed });
}
