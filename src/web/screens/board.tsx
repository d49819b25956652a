import type { BoardMode, Caption, PlayerView } from '../../games/board-mode.js';
import { colourOf } from '../../games/canvas.js';
import { inEnglish } from '../../i18n/messages.js';
import { Timer } from '../parts/countdown.js';
import { PauseNote } from '../parts/pause.js';
import { Picture } from '../parts/picture.js';
import { AnswerBox, Verdict } from '../parts/question.js';
import { RoundTrip } from '../parts/round-trip.js';
import { RunningScore } from '../parts/series.js';
import { Steering } from '../parts/steering.js';
import { Spots, usePicking } from '../parts/turn.js';
import { answer } from '../state/match.js';
import type { Scene } from '../state/scene.js';

type Props = { scene: Scene; isLive: boolean };

/** The screen of every mode that has a board. */
export function BoardView(props: Props) {
  const { mode, mirror, hasFailedToLoad } = props.scene.followed();
  const { sight } = mirror;
  if (mode.board && sight) return <Loaded {...props} board={mode.board} sight={sight} />;
  return (
    <p class="centred" role="status">
      {hasFailedToLoad ? 'The game could not be loaded. Reload the page to try again.' : 'Loading the game…'}
    </p>
  );
}

function Loaded({
  scene,
  isLive,
  board,
  sight,
}: Props & { board: BoardMode<unknown, unknown>; sight: PlayerView<unknown> }) {
  const { terms, mirror, last } = scene;
  const { seat, question } = sight;
  const caption = board.caption(sight);
  const isIn = isLive && seat !== undefined && !caption.players[seat]?.isOut;
  const picking = usePicking(scene, isIn && !mirror.isPaused ? board.turn?.(sight) : undefined);
  const word = picking.picked?.word ?? caption.word;
  const hasWords = !terms.classic && (board.turn !== undefined || question !== undefined);
  const { width, height } = board.canvas.size(sight.board);
  const needsPick = picking.options.length > 0 && !picking.picked;
  return (
    <div class={isIn && hasWords ? 'board typed' : 'board'} style={{ '--shape': width / height }}>
      <div class="field">
        <div class="headline" aria-live="polite" aria-atomic="true">
          <span>{picking.picked?.word === undefined ? inEnglish(caption.headline) : 'Translate'}</span>{' '}
          <b key={word} id="word" lang={terms.from} dir="auto">
            {word}
          </b>
        </div>
        {caption.clock && (
          <Timer
            left={() => board.caption(mirror.sight ?? sight).clock?.leftMs ?? 0}
            totalMs={caption.clock.totalMs}
          />
        )}
        <Picture scene={scene} picked={picking.shown}>
          <Spots view={board.canvas} board={sight.board} picking={picking} />
          <PauseNote scene={scene} />
        </Picture>
        {isIn && hasWords && (
          <AnswerBox
            {...terms}
            paused={mirror.isPaused || (!question && !picking.picked)}
            hint={needsPick ? 'Pick a word first…' : undefined}
            submit={(text) => (question ? answer(scene, question, text) : picking.submit(text))}
          />
        )}
        {isIn && board.keys && <Steering scene={scene} keys={board.keys} />}
      </div>
      <div class="side">
        {hasWords && <Verdict last={last} />}
        <RunningScore {...terms} />
        <Players players={caption.players} seat={seat} />
        <div class="news" role="log">
          {caption.notices.map(inEnglish).map((notice, at, all) => (
            <p key={`${notice} ${at - all.indexOf(notice)}`}>{notice}</p>
          ))}
        </div>
        {isIn && <small>{inEnglish(caption.help)}</small>}
        {isLive && board.keys && <RoundTrip />}
      </div>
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
          <bdi class={isOut ? 'grow out' : 'grow'}>{each === seat ? 'You' : name}</bdi>
          {isOut && <span class="unseen">out</span>}
          <small>{note && inEnglish(note)}</small>
        </li>
      ))}
    </ul>
  );
}
