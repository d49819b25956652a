import { differencesOf } from '../../client/differences.js';
import type { MissedCard } from '../../protocol/messages.js';
import { me, request } from '../state/connection.js';
import { showToast } from '../state/toasts.js';
import { t } from '../text.js';
import { Button } from './form.js';
import { Card } from './layout.js';
import { Letters } from './verdict.js';
import { WordRow } from './word-row.js';

export function Missed({ missed }: { missed: MissedCard[] }) {
  if (missed.length === 0) return null;
  const appeal = async (word: string) =>
    showToast(t('appeal.sent', { deck: (await request('appeal', { word })).deck }));
  return (
    <Card title={t('missed.title')}>
      <ul class="rows">
        {missed.map(({ word, typed, ...back }) => (
          <WordRow key={word} card={{ word, ...back }} remark={typed && remarkOn(back.answers, typed)}>
            {typed && !me.value?.isGuest && (
              <Button class="small" label={t('appeal.about', { word })} run={() => appeal(word)}>
                {t('appeal.raise')}
              </Button>
            )}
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
