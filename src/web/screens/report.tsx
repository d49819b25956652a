import { useLayoutEffect } from 'preact/hooks';
import { DAY_MS } from '../../base/clock.js';
import type { ReportNotice } from '../../client/model/notices.js';
import { headlineOf, type ResultRow, rowsOf } from '../../client/results.js';
import type { EndReason, MissedCard, Report } from '../../protocol/messages.js';
import { QUIZ_MODE } from '../../protocol/rooms.js';
import { BoardCanvas } from '../parts/board-canvas.js';
import type { Direction } from '../parts/card-details.js';
import { useDeckLanguages } from '../parts/deck-languages.js';
import { Button } from '../parts/form.js';
import { useLinked, useModel } from '../parts/hooks.js';
import { useScrollReset } from '../parts/in-view.js';
import { Card, GameDetails, Points, Title } from '../parts/layout.js';
import { Missed } from '../parts/missed.js';
import { LimitedNote, NewRating } from '../parts/rating.js';
import { RunningScore } from '../parts/series.js';
import { useSettling } from '../parts/taps.js';
import { me, model, request } from '../state/connection.js';
import { closeLink, linkTo, replaceHash } from '../state/links.js';
import { openReplay } from '../state/match.js';
import { t } from '../text.js';
import { Reveals } from './duel.js';

/** A thumb goes on tapping Fire or Skip for a moment after the end. */
const SETTLING_MS = 800;

const HEADLINES = {
  won: 'report.won',
  lost: 'report.lost',
  draw: 'report.draw',
  interrupted: 'report.interrupted',
  'other-won': 'report.other-won',
  place: 'report.place',
} as const;

export function headlineText(report: Report): string {
  const { id, ...params } = headlineOf(report);
  return t(HEADLINES[id], params);
}

export function endReasonText(reason: EndReason): string {
  return t('report.reason', { reason });
}

/** A report from the store, or of a quiz, comes without the start of its match, which names the languages. */
function MissedInMatch({
  started,
  ...props
}: {
  missed: MissedCard[];
  match: string;
  deck?: string;
  started?: Direction;
}) {
  const languagesOf = useDeckLanguages();
  const { from, to } = started ?? model.room.quiz ?? languagesOf(props.deck);
  return <Missed {...props} languagesAt={() => ({ from, to })} />;
}

/** The report that the address names, from the server's store. */
export function StoredReport({ id }: { id: string }) {
  const [report] = useLinked('report', () => request('report', { match: id }));
  return report && <ReportScreen notice={{ end: { event: 'matchEnded', ...report }, seat: report.seat }} />;
}

export function ReportScreen({ notice }: { notice: ReportNotice }) {
  const { end, seat, match } = notice;
  const { room, invitations, notices } = useModel(model);
  const report = end.event === 'matchEnded' ? end : undefined;
  const hasPlayed = report && seat !== undefined;
  const screen = useSettling<HTMLDivElement>(match ? SETTLING_MS : 0, end.match);
  useScrollReset(end.match);
  useLayoutEffect(() => {
    if (hasPlayed) replaceHash(linkTo('report', end.match));
  }, [end.match]);
  // A match that was called off has no report: a toast says why.
  if (end.event === 'matchCalledOff') return null;

  const names = end.players.map(({ name }) => name);
  const close = () => {
    closeLink('report');
    notices.dismissReport(notice);
  };
  return (
    <div ref={screen} class="stage report">
      <Title class={hasPlayed ? `banner ${headlineOf(report).id}` : 'banner'}>
        {report
          ? headlineText(report)
          : t(seat === undefined ? 'report.their-turn-done' : 'report.turn-done')}
      </Title>
      {report && (
        <p class="centred">
          {endReasonText(report.reason)}
          <GameDetails mode={report.mode} deck={report.deck} at={report.endedAt} />
        </p>
      )}
      <RunningScore series={report?.series} players={names} seat={seat} />
      <div class="actions centred">
        {hasPlayed && match && !match.isOfRoom && !room.games && report.reason !== 'interrupted' && (
          <Button class="primary" run={() => invitations.rematch(names.filter((_, each) => each !== seat))}>
            {t('report.rematch')}
          </Button>
        )}
        {hasPlayed && report.mode !== QUIZ_MODE && (
          <Button run={() => openReplay(end.match)}>{t('replay.open')}</Button>
        )}
        <Button run={close}>{t(room.games || room.quiz ? 'report.back-to-room' : 'action.done')}</Button>
      </div>
      <ul class={end.players.length > 2 ? 'totals crowd' : 'totals'}>
        {rowsOf({ ...report, players: end.players, seat }).map((row) => (
          <PlayerCard key={row.seat} {...row} />
        ))}
      </ul>
      {match && <BoardCanvas match={match} />}
      <p class="centred">
        {end.event === 'matchAdjourned'
          ? t('report.friend-has-days', { name: end.friend, days: Math.round(end.expiresInMs / DAY_MS) })
          : scoreText(end)}
      </p>
      {report && <NewRating {...report} />}
      {report?.limited && <LimitedNote />}
      {hasPlayed && end.missed.length > 0 && !me.value?.isGuest && !room.games && !room.quiz && (
        <Button
          run={() => {
            location.assign(linkTo('revise', end.match));
            notices.dismissReport(notice);
          }}
        >
          {t('practice.these')}
        </Button>
      )}
      {end.missed.length > 0 && (
        <MissedInMatch
          missed={end.missed}
          match={end.match}
          deck={report?.deck ?? match?.started.deck}
          started={match?.started}
        />
      )}
      {match && match.reveals.length > 0 && (
        <Card title={t('report.words')}>
          <Reveals reveals={match.reveals} players={names} from={match.started.from} to={match.started.to} />
        </Card>
      )}
    </div>
  );
}

function PlayerCard({ name, points, right, wrong, unanswered, isYou, isWinner, hasLeft }: ResultRow) {
  return (
    <li class="card">
      <bdi>{isYou ? t('you') : name}</bdi>
      <Points points={points} />
      {right + wrong + unanswered > 0 && <small>{t('report.answers', { right, wrong, unanswered })}</small>}
      {isWinner && <span class="tag won">{t('report.winner')}</span>}
      {hasLeft && <span class="tag">{t('report.left')}</span>}
    </li>
  );
}

function scoreText({ rated, score, seat }: Report): string {
  if (rated) return seat === undefined ? '' : t('report.score', { score });
  return t(me.value?.isGuest && seat !== undefined ? 'report.unrated-guest' : 'report.unrated');
}
