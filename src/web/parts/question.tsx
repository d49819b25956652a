import { useLayoutEffect, useRef } from 'preact/hooks';
import { MAX_ANSWER_LENGTH } from '../../protocol/messages.js';
import { direction, languageName, t } from '../text.js';
import { VERBATIM } from './form.js';
import { keepFocus } from './keys.js';

/** Safari ends a composition before the Enter that ended it, which only this code gives away. */
const IME_KEY_CODE = 229;
const LONG_WORD = 14;

export function Prompt(props: {
  word: string;
  index: number;
  words: number;
  from: string;
  to: string;
  strict?: boolean;
}) {
  const { word, index, words, from, strict } = props;
  return (
    <div class="prompt" aria-live="polite" aria-atomic="true">
      <p class="soft">
        {t('question.number', { number: index + 1, words })} · {direction(props)}
        {strict && ` · ${t('settings.strict')}`}
      </p>
      <p key={index} id="word" class={word.length > LONG_WORD ? 'word long' : 'word'} lang={from} dir="auto">
        {word}
      </p>
    </div>
  );
}

/** It stays in place from word to word, so that a phone's keyboard stays open. */
export function AnswerBox(props: {
  to: string;
  letters: string;
  paused?: boolean;
  /** Shown in the empty box in place of the language's name. */
  hint?: string;
  /** The slot of the tab's storage that keeps an unfinished answer while the box is away. */
  keptAs?: string;
  submit(text: string): void;
}) {
  const { to, letters, paused, hint, keptAs, submit } = props;
  const box = useRef<HTMLInputElement>(null);
  const isComposing = useRef(false);
  const keep = () => keptAs && sessionStorage.setItem(keptAs, box.current?.value ?? '');
  const edit = (work: (input: HTMLInputElement) => void) => {
    if (!box.current) return;
    work(box.current);
    box.current.focus();
    keep();
  };
  useLayoutEffect(
    () =>
      edit((input) => {
        if (keptAs) input.value = sessionStorage.getItem(keptAs) ?? '';
      }),
    [],
  );
  const send = (text: string) =>
    edit((input) => {
      if (paused) return;
      input.value = '';
      submit(text);
    });
  return (
    <form
      class="answer"
      onSubmit={(event) => {
        event.preventDefault();
        const text = box.current?.value ?? '';
        // Only the button skips, so that a double Enter costs no word.
        if (!isComposing.current && text.trim()) send(text);
      }}
    >
      <input
        ref={box}
        {...VERBATIM}
        aria-label={t('question.answer-box')}
        aria-describedby="word"
        placeholder={hint ?? t('question.language', { language: languageName(to) })}
        lang={to}
        dir="auto"
        enterkeyhint="send"
        maxLength={MAX_ANSWER_LENGTH}
        onInput={keep}
        onKeyDown={(event) => {
          isComposing.current =
            event.key === 'Enter' && (event.isComposing || event.keyCode === IME_KEY_CODE);
          setTimeout(() => {
            isComposing.current = false;
          });
        }}
      />
      <button type="submit" class="primary" onMouseDown={keepFocus}>
        {t('question.answer')}
      </button>
      <button type="button" onMouseDown={keepFocus} onClick={() => send('')}>
        {t('question.skip')}
      </button>
      {letters && (
        <div class="letters" lang={to}>
          {Array.from(letters, (letter) => (
            <button
              key={letter}
              type="button"
              onMouseDown={keepFocus}
              onClick={() =>
                edit((input) =>
                  input.setRangeText(letter, input.selectionStart ?? 0, input.selectionEnd ?? 0, 'end'),
                )
              }
            >
              {letter}
            </button>
          ))}
        </div>
      )}
    </form>
  );
}
