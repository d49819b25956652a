import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { MAX_ANSWER_LENGTH } from '../../protocol/messages.js';
import { tabStorage } from '../state/storage.js';
import { direction, languageName, t } from '../text.js';
import { VERBATIM } from './form.js';
import { keepFocus } from './keys.js';
import { useSending } from './sending.js';

/** Safari ends a composition before the Enter that ended it, which only this code gives away. */
const IME_KEY_CODE = 229;
const LONG_WORD = 14;

export function AskedWord({ word, language }: { word: string; language: string }) {
  return (
    <p id="word" class={word.length > LONG_WORD ? 'word long' : 'word'} lang={language} dir="auto">
      {word}
    </p>
  );
}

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
      <AskedWord key={index} word={word} language={from} />
    </div>
  );
}

/** It stays in place from word to word, so that a phone's keyboard stays open. */
export function AnswerBox(props: {
  to: string;
  letters: string;
  /** Why no answer can be sent just now. It is shown when the player tries. */
  blocked?: string;
  /** What is being answered. Text that was typed for something else is dropped. */
  step?: unknown;
  /** Shown in the empty box in place of the language's name. */
  hint?: string;
  /** The slot of the tab's storage that keeps an unfinished answer while the box is away. */
  keptAs?: string;
  submit(text: string): unknown;
}) {
  const { to, letters, blocked, step, hint, keptAs, submit } = props;
  const box = useRef<HTMLInputElement>(null);
  const isComposing = useRef(false);
  const sending = useSending(submit);
  const [refusal, setRefusal] = useState<string>();
  const note = sending.note ?? (refusal === blocked ? refusal : undefined);
  const keep = () => keptAs && tabStorage.setItem(keptAs, box.current?.value ?? '');
  const edit = (work: (input: HTMLInputElement) => void) => {
    if (!box.current) return;
    work(box.current);
    box.current.focus();
    keep();
  };
  useLayoutEffect(() => setRefusal(undefined), [blocked]);
  useLayoutEffect(() => {
    if (box.current) box.current.value = '';
  }, [step]);
  useLayoutEffect(
    () =>
      edit((input) => {
        if (keptAs) input.value = tabStorage.getItem(keptAs) ?? '';
      }),
    [],
  );
  const send = (text: string) =>
    edit((input) => {
      setRefusal(blocked);
      if (blocked || sending.isSending()) return;
      input.value = '';
      sending.send(text);
    });
  return (
    <form
      class="answer"
      onSubmit={(event) => {
        event.preventDefault();
        const text = box.current?.value ?? '';
        // Only the button skips, so that a double Enter costs no word.
        if (!isComposing.current && (text.trim() || blocked)) send(text);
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
      <p class="note" role="status">
        {note}
      </p>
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
