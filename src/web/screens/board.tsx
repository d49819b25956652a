import type { ComponentChildren } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import type { MatchModel } from '../../client/model/match.js';
import type { BoardMode, Caption } from '../../games/board-mode.js';
import { colourOf } from '../../games/canvas.js';
import type { PlayerView } from '../../games/player-view.js';
import { BoardCanvas } from '../parts/board-canvas.js';
import { Countdown } from '../parts/countdown.js';
import { useHeight } from '../parts/in-view.js';
import { answerBox } from '../parts/keys.js';
import { PauseNote } from '../parts/pause.js';
import { AnswerBox } from '../parts/question.js';
import { RoundTrip } from '../parts/round-trip.js';
import { RunningScore } from '../parts/series.js';
import { Steering } from '../parts/steering.js';
import { MoveButtons, usePicking } from '../parts/turn.js';
import { Verdict } from '../parts/verdict.js';
import { showError } from '../state/toasts.js';
import { t } from '../text.js';

const touchScreen = matchMedia('(pointer: coarse)');

/** The screen of every mode that has a board. It fills the window, and the picture gets what the rest leaves. */
export function Board({
  match,
  board,
  view,
  children,
}: {
  match: MatchModel;
  board: BoardMode<unknown, unknown>;
  view: PlayerView<unknown>;
  children: ComponentChildren;
}) {
  const { started, mirror, lastVerdict, role } = match;
  const { seat, question } = view;
  const caption = board.caption(view);
  const isIn = role === 'player' && !caption.players[seat ?? -1]?.isOut;
  const picking = usePicking(match, mirror.isPaused ? undefined : match.turn);
  const word = picking.picked?.word ?? caption.word;
  const hasWords = !started.classic && (board.turn !== undefined || question !== undefined);
  const { width, height } = board.canvas.size(view.board);
  const needsPick = picking.options.length > 0 && !picking.picked;
  const notices = caption.notices.map((notice) => t(notice));
  const [frame, frameHeight] = useHeight<HTMLDivElement>();
  const isChoosing = board.turn !== undefined && !picking.picked;
  // A phone's keyboard leaves too little room to read the words on the board. Picking one opens it again.
  useLayoutEffect(() => {
    if (isChoosing && touchScreen.matches) answerBox()?.blur();
  }, [isChoosing]);
  const help = (touchScreen.matches && caption.touchHelp) || caption.help;
  let blocked: string | undefined;
  if (mirror.isPaused) blocked = t('question.paused');
  else if (needsPick) blocked = t('board.pick-to-answer');
  else if (isChoosing) blocked = t('board.not-your-turn');
  else if (!board.turn && !match.question) blocked = t('question.wait');
  return (
    <div
      class={`board ${board.keys ? 'steered' : 'turns'}${isIn && hasWords ? ' typed' : ''}`}
      style={{ '--shape': width / height }}
    >
      <div class="headline" aria-live="polite" aria-atomic="true">
        <span>{t(picking.picked?.word === undefined ? caption.headline : 'board.translate')}</span>{' '}
        <b key={word} id="word" lang={started.from} dir="auto">
          {word}
        </b>
      </div>
      {caption.clock && (
        <Countdown
          left={() => board.caption(mirror.sight ?? view).clock?.leftMs ?? 0}
          totalMs={caption.clock.totalMs}
        />
      )}
      <div ref={frame} class="frame" style={{ '--picture-height': frameHeight && `${frameHeight}px` }}>
        <BoardCanvas match={match} picked={picking.shown}>
          <MoveButtons view={board.canvas} board={view.board} picking={picking} />
          <PauseNote match={match} />
        </BoardCanvas>
      </div>
      {isIn && hasWords && (
        <AnswerBox
          {...started}
          blocked={blocked}
          step={match.turn?.index}
          hint={needsPick ? t('board.pick-first') : undefined}
          submit={(text) => (question ? match.answer(text).catch(showError) : picking.submit(text))}
        />
      )}
      {isIn && board.keys && <Steering match={match} keys={board.keys} />}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so a keyboard must reach it */}
      <section class="side" tabIndex={0} aria-label={t('board.details')}>
        {hasWords && <Verdict last={lastVerdict} from={started.from} to={started.to} />}
        <RunningScore {...started} />
        <Players players={caption.players} seat={seat} />
        <div class="game-log" role="log">
          {notices.map((notice, at) => (
            <p key={`${notice} ${at - notices.indexOf(notice)}`}>{notice}</p>
          ))}
        </div>
        {isIn && <small>{t(help)}</small>}
        {role !== 'replay' && board.keys && <RoundTrip />}
      </section>
      <div class="controls">{children}</div>
    </div>
  );
}

function Players({ players, seat }: Pick<Caption, 'players'> & { seat?: number }) {
  return (
    <ul class="players">
      {players.map(({ name, note, isOut }, each) => (
        <li key={each} class={each === seat ? 'mine' : undefined}>
          <span class="seat" style={{ '--seat': colourOf(each) }}>
            {each + 1}
          </span>
          <bdi class={isOut ? 'grow out' : 'grow'}>{each === seat ? t('you') : name}</bdi>
          {isOut && <span class="unseen">{t('board.out')}</span>}
          <small>{note && t(note)}</small>
        </li>
      ))}
    </ul>
  );
}
