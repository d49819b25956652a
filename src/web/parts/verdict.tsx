import type { ComponentChildren } from 'preact';
import { differencesOf, type Run } from '../../client/differences.js';
import type { CardBack, Judgement } from '../../protocol/messages.js';
import { meanings, rich, t } from '../text.js';
import { Details, type Direction } from './card-details.js';

const SIGNS = { right: '✓', wrong: '✗', skipped: '–' };

export type LastVerdict = Judgement & Partial<CardBack> & { word?: string; typed?: string };

/** The `children` stand under the verdict, as a button that appeals against it does. */
export function Verdict(props: Direction & { last?: LastVerdict; children?: ComponentChildren }) {
  const { last, from, to, children } = props;
  return (
    <div class="verdict" role="status">
      {last && (
        <p key={last.word} class={last.verdict}>
          <b>{t('verdict.title', { verdict: last.verdict })}</b>{' '}
          {rich(last.spelling ? 'verdict.spelling' : 'verdict.pair', {
            word: <bdi lang={last.word && from}>{last.word ?? t('quoted', { text: last.typed ?? '' })}</bdi>,
            answer: <bdi lang={to}>{last.spelling ?? meanings(last.answers)}</bdi>,
          })}
          <Mistake answer={last} lang={to} isTypedShown={!last.word} />
          <Details card={last} from={from} to={to} />
        </p>
      )}
      {last && children}
    </div>
  );
}

/** What was typed beside what was meant, with the letters that differ marked. An answer unlike any listed one is quoted. */
export function Mistake(props: { answer: LastVerdict; lang?: string; isTypedShown?: boolean }) {
  const { answer, lang, isTypedShown } = props;
  const { verdict, typed } = answer;
  const differences = differencesOf(answer, typed);
  if (!differences) {
    const isQuoted = verdict === 'wrong' && typed && !isTypedShown;
    return isQuoted ? <span class="differences">{t('missed.typed', { typed })}</span> : null;
  }
  const marked = (runs: Run[], Tag: 'del' | 'ins') => (
    <bdi lang={lang}>
      {runs.map(({ text, differs }, at) => (differs ? <Tag key={at}>{text}</Tag> : text))}
    </bdi>
  );
  return (
    <span class="differences">
      {rich('verdict.differences', {
        typed: marked(differences.typed, 'del'),
        answer: marked(differences.answer, 'ins'),
      })}
    </span>
  );
}

/** A sign for a verdict, which a screen reader says as a word after the `children`. */
export function VerdictTag({
  verdict,
  children,
}: Pick<Judgement, 'verdict'> & { children?: ComponentChildren }) {
  return (
    <span class={`tag ${verdict}`}>
      {SIGNS[verdict]} {children}
      <span class="unseen"> {t('verdict.spoken', { verdict })}</span>
    </span>
  );
}
