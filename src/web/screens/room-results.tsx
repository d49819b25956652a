import { useState } from 'preact/hooks';
import type { EndReason, Judgement } from '../../protocol/messages.js';
import type { RoomSummary } from '../../protocol/rooms.js';
import { formatResults, missedWords } from '../../words/lists/results.js';
import type { Direction } from '../parts/card-details.js';
import { useDeckLanguages } from '../parts/deck-languages.js';
import { downloadCsv } from '../parts/download.js';
import { Button } from '../parts/form.js';
import { useLinked } from '../parts/hooks.js';
import { Card, Title } from '../parts/layout.js';
import { VerdictTag } from '../parts/verdict.js';
import { Accuracy, WordRow } from '../parts/word-row.js';
import { request } from '../state/connection.js';
import { replaceHash } from '../state/links.js';
import { t } from '../text.js';
import { endReasonText } from './report.js';

const VERDICTS: Record<string, Judgement['verdict']> = { r: 'right', w: 'wrong' };

/** The results that the address names, from the server's store. */
export function StoredResults({ code }: { code: string }) {
  const [results] = useLinked('results', () => request('roomResults', { code }));
  const languagesOf = useDeckLanguages();
  return (
    results && <RoomResults {...results} {...languagesOf(results.deck)} close={() => replaceHash('#rooms')} />
  );
}

export function RoomResults(
  props: Direction & {
    code: string;
    summary: RoomSummary;
    reason?: EndReason;
    close(): unknown;
  },
) {
  const { code, summary, reason, close, from, to } = props;
  const missed = missedWords(summary);
  const download = (typed: boolean) => {
    downloadCsv(
      t(typed ? 'results.file-typed' : 'results.file', { code }),
      formatResults(summary, {
        typed,
        headings: [t('results.place'), t('account.name'), t('results.points'), t('results.right')],
      }),
    );
  };
  return (
    <>
      <div class="actions spread">
        <Title>{t('results.title', { code })}</Title>
        <span class="actions">
          <Button class="primary" run={() => download(false)}>
            {t('results.download')}
          </Button>
          <Button run={() => download(true)}>{t('results.download-typed')}</Button>
          <Button run={close}>{t('action.done')}</Button>
        </span>
      </div>
      {reason === 'interrupted' && <p class="tag">{endReasonText(reason)}</p>}
      <div class="columns">
        <Card title={t('room.leaderboard')}>
          <p class="soft">{t(summary.players.length > 0 ? 'results.help' : 'results.nobody')}</p>
          <ol class="rows places">
            {summary.players.map((player, at) => (
              <PlayerAnswers key={at} player={player} words={summary.words} from={from} to={to} />
            ))}
          </ol>
        </Card>
        <Card title={t('results.missed')}>
          {missed.length === 0 && <p class="soft">{t('results.none-missed')}</p>}
          <ul class="rows">
            {missed.map(({ word, answers, right, asked, mistakes }) => (
              <WordRow
                key={word}
                card={{ word, answers }}
                from={from}
                to={to}
                remark={mistakes.map((mistake) => t('results.mistake', mistake)).join(', ')}
              >
                <Accuracy right={right} asked={asked} />
              </WordRow>
            ))}
          </ul>
        </Card>
      </div>
    </>
  );
}

/** The answers are drawn only once it is opened, since a room can hold 50,000. */
function PlayerAnswers({
  player,
  words,
  from,
  to = '',
}: Direction & {
  player: RoomSummary['players'][number];
  words: RoomSummary['words'];
}) {
  const { place, name, points, wins, marks, typed } = player;
  const [isOpen, setOpen] = useState(false);
  return (
    <li>
      <details class="player-answers" onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
        <summary>
          <span class={`rank rank-${place}`}>{place}</span>
          <bdi class="grow">{name}</bdi>
          {wins !== undefined && <small>{t('results.wins', { wins })}</small>}
          <b>{points}</b>
        </summary>
        <ul class="rows">
          {isOpen &&
            words.map((card, at) => (
              <WordRow key={at} card={card} from={from} to={to}>
                <VerdictTag verdict={VERDICTS[marks.charAt(at)] ?? 'skipped'}>
                  <bdi lang={to}>{typed[at]}</bdi>
                </VerdictTag>
              </WordRow>
            ))}
        </ul>
      </details>
    </li>
  );
}
