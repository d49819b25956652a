import { useState } from 'preact/hooks';
import { localTime } from '../../client/local-time.js';
import { todayLines } from '../../client/model/daily.js';
import { Button } from '../parts/form.js';
import { useLoaded, useModel } from '../parts/hooks.js';
import { Card, Dialog } from '../parts/layout.js';
import { deckOption } from '../parts/settings.js';
import { model, request } from '../state/connection.js';
import { linkTo } from '../state/links.js';
import { t } from '../text.js';

const openDaily = (deck: string) => location.assign(linkTo('daily', deck));

export function Today() {
  const waiting = useModel(model).invitations.waiting.length;
  const [today] = useLoaded(() => request('today', localTime()), [waiting]);
  const [isChoosing, setChoosing] = useState(false);
  if (!today) return null;
  const { deck, status } = today.daily;
  const lines = todayLines(today);
  return (
    <Card title={t('today.title')}>
      <ul class="rows">
        <li>
          <span class="grow roomy">{t(lines.daily)}</span>
          <Button class={status === 'finished' ? 'small' : 'primary small'} run={() => openDaily(deck)}>
            {t('today.open', { status })}
          </Button>
          <Button class="small" run={() => setChoosing(true)}>
            {t('daily.other-deck')}
          </Button>
        </li>
        {lines.due && (
          <li>
            <span class="grow">{t(lines.due)}</span>
            <Button class="small" run={() => location.assign('#practice')}>
              {t('today.practise')}
            </Button>
          </li>
        )}
        {lines.challenges && <li>{t(lines.challenges)}</li>}
        {lines.streak && <li>{t(lines.streak)}</li>}
      </ul>
      {isChoosing && <DeckDialog close={() => setChoosing(false)} />}
    </Card>
  );
}

function DeckDialog({ close }: { close(): void }) {
  const [reply] = useLoaded(() => request('decks'));
  return (
    <Dialog title={t('daily.title')} close={close}>
      {reply?.decks.map((each) => (
        <Button key={each.deck} run={() => openDaily(each.deck)}>
          {deckOption(each)}
        </Button>
      ))}
      <Button class="plain" run={close}>
        {t('action.cancel')}
      </Button>
    </Dialog>
  );
}
