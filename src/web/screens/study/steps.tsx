import { useEffect, useLayoutEffect, useRef } from 'preact/hooks';
import type { PracticeModel } from '../../../client/model/practice.js';
import type { CardBack } from '../../../protocol/messages.js';
import type { Exercise, Rating } from '../../../protocol/study.js';
import { Details } from '../../parts/card-details.js';
import { Button } from '../../parts/form.js';
import { useModel } from '../../parts/hooks.js';
import { useGameKeys } from '../../parts/keys.js';
import { AnswerBox, AskedWord } from '../../parts/question.js';
import { SpeakButton, SpeakerIcon } from '../../parts/speak.js';
import { speak, voiceFor } from '../../state/speech.js';
import { showError } from '../../state/toasts.js';
import { direction, meanings, t } from '../../text.js';

/** The slot of the tab's storage that keeps an unfinished answer. */
export const TYPED = 'practice answer';
export const RATINGS = ['study.again', 'study.hard', 'study.good', 'study.easy'] as const;
/** A word that would be broken in a button of half a phone's width. */
const LONG_CHOICE = /\S{11}/;

/** The current step of a sitting. The answer box stays in place from word to word, and so does a phone's keyboard. */
export function CurrentStep({ practice, exercise }: { practice: PracticeModel; exercise: Exercise }) {
  const { word, from, card, choices } = exercise;
  const { step, count, state } = useModel(practice);
  const { index, isFlipped, options } = state;
  const kind = step?.kind;
  const isHeard = kind === 'type' && options.style === 'listening' && voiceFor(from) !== undefined;
  useEffect(() => {
    if (isHeard || (kind === 'teach' && options.style === 'listening')) speak(word, from);
  }, [index, word, isHeard]);
  const task =
    kind === 'teach' || kind === 'choose'
      ? t(kind === 'teach' ? 'study.new-word' : 'study.choose')
      : t('question.number', { number: count.index + 1, words: count.words });
  return (
    <>
      <div class="prompt" aria-live="polite" aria-atomic="true">
        <p class="soft">
          {task} · {direction(exercise)}
          {options.strict && ` · ${t('settings.strict')}`}
        </p>
        {isHeard ? (
          <p id="word">
            <Button class="accent listen" keepsFocus run={() => speak(word, from)}>
              <SpeakerIcon /> {t('speech.again')}
            </Button>
          </p>
        ) : (
          <div key={index} class="spoken">
            <AskedWord word={word} language={from} />
            <SpeakButton text={word} language={from} />
          </div>
        )}
        {card && (kind === 'teach' || isFlipped) && <Back card={card} exercise={exercise} />}
      </div>
      {kind === 'teach' && <MainButton key={index} label={t('study.next')} run={() => practice.next()} />}
      {kind === 'choose' && choices && (
        <Numbered
          key={index}
          class={choices.texts.some((text) => LONG_CHOICE.test(text)) ? 'choices long' : 'choices'}
          lang={exercise.to}
          texts={choices.texts}
          pick={(at) => practice.choose(at)}
        />
      )}
      {kind === 'flip' && !isFlipped && (
        <MainButton key={index} label={t('study.flip')} run={() => practice.flip()} />
      )}
      {isFlipped && (
        <Numbered
          class="ratings"
          texts={RATINGS.map((id) => t(id))}
          pick={(at) => practice.grade((at + 1) as Rating).catch(showError)}
        />
      )}
      {kind === 'type' && (
        <AnswerBox {...exercise} keptAs={TYPED} submit={(text) => practice.answer(text).catch(showError)} />
      )}
    </>
  );
}

function Back({ card, exercise: { from, to } }: { card: CardBack; exercise: Exercise }) {
  return (
    <div class="back">
      <div class="spoken">
        <b lang={to} dir="auto">
          {meanings(card.answers)}
        </b>
        <SpeakButton text={card.answers[0]} language={to} />
      </div>
      <Details card={card} from={from} to={to} />
    </div>
  );
}

/** Enter or Space presses it, unless something else has the focus. */
function MainButton({ label, run }: { label: string; run(): void }) {
  const button = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => button.current?.focus(), []);
  useGameKeys(
    ({ key, target }) =>
      target === document.body && (key === 'Enter' || key === ' ') && button.current?.focus(),
  );
  return (
    <button
      ref={button}
      type="button"
      class="primary"
      onClick={run}
      onKeyDown={(event) => event.repeat && event.preventDefault()}
    >
      {label}
    </button>
  );
}

/** Buttons that the keys from 1 on press too. */
function Numbered(props: { class: string; lang?: string; texts: string[]; pick(at: number): unknown }) {
  const { texts, pick } = props;
  const group = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => group.current?.focus(), []);
  useGameKeys((event) => {
    const at = Number(event.key) - 1;
    if (!texts[at] || event.repeat || document.querySelector('dialog[open]')) return;
    // The digit must not land in an answer box that comes next.
    event.preventDefault();
    pick(at);
  });
  return (
    <div ref={group} class={props.class} lang={props.lang} tabIndex={-1}>
      {texts.map((text, at) => (
        <button
          key={text}
          type="button"
          dir="auto"
          aria-keyshortcuts={String(at + 1)}
          onClick={() => pick(at)}
        >
          {text}
        </button>
      ))}
    </div>
  );
}
