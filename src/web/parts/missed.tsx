import type { MissedCard } from '../../protocol/messages.js';
import { ask, me } from '../state/connection.js';
import { notify } from '../state/notices.js';
import { Button } from './form.js';
import { Card } from './layout.js';
import { meanings } from './words.js';

export function Missed({ missed }: { missed: MissedCard[] }) {
  if (missed.length === 0) return null;
  const appeal = async (word: string) =>
    notify(`Whoever looks after ${(await ask('appeal', { word })).deck} will see your answer.`);
  return (
    <Card title="Words you missed">
      <ul class="rows">
        {missed.map(({ word, answers, typed }) => (
          <li key={word}>
            <span class="grow">
              <b>
                <bdi>{word}</bdi>
              </b>{' '}
              <bdi>{meanings(answers)}</bdi>
              {typed && (
                <small>
                  You wrote <bdi>{typed}</bdi>
                </small>
              )}
            </span>
            {typed && !me.value?.isGuest && (
              <Button class="small" label={`I was right about ${word}`} run={() => appeal(word)}>
                I was right
              </Button>
            )}
          </li>
        ))}
      </ul>
    </Card>
  );
}
