import type { MissedCard } from '../../protocol/messages.js';
import { ask, me } from '../state/connection.js';
import { notify } from '../state/notices.js';
import { Button } from './form.js';
import { Card } from './layout.js';
import { WordRow } from './word-row.js';

export function Missed({ missed }: { missed: MissedCard[] }) {
  if (missed.length === 0) return null;
  const appeal = async (word: string) =>
    notify(`Whoever looks after ${(await ask('appeal', { word })).deck} will see your answer.`);
  return (
    <Card title="Words you missed">
      <ul class="rows">
        {missed.map(({ word, answers, typed }) => (
          <WordRow key={word} card={{ word, answers }} remark={typed && `You wrote “${typed}”`}>
            {typed && !me.value?.isGuest && (
              <Button class="small" label={`I was right about ${word}`} run={() => appeal(word)}>
                I was right
              </Button>
            )}
          </WordRow>
        ))}
      </ul>
    </Card>
  );
}
