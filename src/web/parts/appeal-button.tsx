import { useState } from 'preact/hooks';
import type { Request } from '../../protocol/messages.js';
import { appeal, remarkOn } from '../state/appeals.js';
import { me, model } from '../state/connection.js';
import { showError } from '../state/toasts.js';
import { errorText, t } from '../text.js';
import { Button } from './form.js';
import type { LastVerdict } from './verdict.js';

/**
 * "I was right", for the wrong answer `typed`. A quiz gives its `room` and a report its `match`, by which the server
 * finds the answer of a guest.
 */
export function AppealButton(wanted: Request<'appeal'>) {
  const { word, typed, match, room } = wanted;
  const isKept = !me.value?.isGuest || room || (match && (model.room.quiz ?? model.room.games));
  return typed?.trim() && isKept ? <Offer key={`${word}\t${typed}`} wanted={wanted} /> : null;
}

function Offer({ wanted }: { wanted: Request<'appeal'> }) {
  const [error, setError] = useState('');
  const remark = remarkOn(wanted);
  return (
    <span class="appeal">
      {!remark && (
        <Button
          class="small"
          keepsFocus
          label={t('appeal.about', { word: wanted.word })}
          run={() =>
            appeal(wanted).catch(model.isPlaying ? showError : (reason) => setError(errorText(reason)))
          }
        >
          {t('appeal.raise')}
        </Button>
      )}
      <small aria-live="polite" class={remark ? undefined : 'error'}>
        {remark ?? error}
      </small>
    </span>
  );
}

/** For the verdict on show, if it is `wrong`. */
export function AppealLast({ last, ...where }: { last?: LastVerdict; deck?: string; room?: string }) {
  return last?.verdict === 'wrong' && last.word ? (
    <AppealButton {...where} word={last.word} typed={last.typed} />
  ) : null;
}
