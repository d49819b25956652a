import type { ServerEvent } from '../../protocol/messages.js';
import { Timer } from '../parts/countdown.js';
import { Bar } from '../parts/layout.js';
import { PauseNote } from '../parts/pause.js';
import { AnswerBox, Prompt, Verdict } from '../parts/question.js';
import { RunningScore } from '../parts/series.js';
import { WordRow } from '../parts/word-row.js';
import { answer } from '../state/match.js';
import type { Scene } from '../state/scene.js';

const STATUS_NOTES = { playing: '', finished: ', finished', away: ', disconnected', left: ', left' };
const MARKS = { right: '✓', wrong: '✗', skipped: '–' };

/** The screen of a match that is all questions. */
export function DuelView({ scene, isLive }: { scene: Scene; isLive: boolean }) {
  const { terms, mirror, standings, last, reveals } = scene.followed();
  const { question, isPaused } = mirror;
  const mine = standings[terms.seat ?? -1];
  const totalMs = terms.seconds * 1000;
  return (
    <>
      <RunningScore {...terms} />
      <ul class="versus">
        {standings
          .toSorted((a, b) => Number(b === mine) - Number(a === mine))
          .map((each) => (
            <li key={each.name}>
              <b class="points">
                {each.points}
                <span class="unseen"> points</span>
              </b>
              <span class="grow">
                <bdi>{each === mine ? 'You' : each.name}</bdi>
                <Bar share={each.answered / terms.words} />
                <small>
                  {each.answered} of {terms.words}
                  {STATUS_NOTES[each.status]}
                </small>
              </span>
            </li>
          ))}
      </ul>
      <section class="card stack duel">
        <Timer left={() => totalMs - mirror.elapsedMs} totalMs={totalMs} />
        <PauseNote scene={scene} />
        {!mine ? (
          <Reveals reveals={reveals} players={terms.players} />
        ) : question ? (
          <>
            <Prompt {...terms} {...question} />
            {isLive && (
              <AnswerBox {...terms} paused={isPaused} submit={(text) => answer(scene, question, text)} />
            )}
          </>
        ) : (
          <p class="prompt" role="status">
            Waiting for the other player…
          </p>
        )}
        {mine && <Verdict last={last} />}
      </section>
    </>
  );
}

export function Reveals({ reveals, players }: { reveals: ServerEvent<'reveal'>[]; players: string[] }) {
  if (reveals.length === 0) return <p class="prompt">Each word shows here once both have answered it.</p>;
  return (
    <ul class="rows" aria-live="polite">
      {reveals.toReversed().map(({ index, word, answers, verdicts }) => (
        <WordRow key={index} card={{ word, answers }}>
          {verdicts.map((verdict, seat) => (
            <span key={seat} class={`tag ${verdict}`}>
              {MARKS[verdict]} <bdi>{players[seat]}</bdi>
              <span class="unseen"> {verdict}</span>
            </span>
          ))}
        </WordRow>
      ))}
    </ul>
  );
}
