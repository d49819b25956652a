import type { ComponentChildren } from 'preact';
import { useEffect, useId, useLayoutEffect, useRef } from 'preact/hooks';
import { screenTitle } from '../state/title.js';
import { dateAndTime, deckTitle, gameTitle, t } from '../text.js';
import { useSettling } from './taps.js';

/** A dialog may open under a thumb that is on its way to something else. */
const DIALOG_SETTLING_MS = 300;

/** Names the screen and the tab, and takes the focus if the focused element went with the last screen. */
export function Title({ class: look, children }: { class?: string; children: string }) {
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    screenTitle.value = children;
    if (document.activeElement === document.body) heading.current?.focus({ preventScroll: true });
  }, [children]);
  return (
    <h1 ref={heading} class={look} tabIndex={-1}>
      {children}
    </h1>
  );
}

export function Card({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <section class="card stack">
      <h2>{title}</h2>
      {children}
    </section>
  );
}

export function Dialog(props: { title: ComponentChildren; close?(): void; children: ComponentChildren }) {
  const dialog = useSettling<HTMLDialogElement>(DIALOG_SETTLING_MS);
  const id = useId();
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    return () => element?.close();
  }, []);
  return (
    <dialog
      ref={dialog}
      class="card stack"
      aria-labelledby={id}
      onCancel={(event) => {
        event.preventDefault();
        props.close?.();
      }}
    >
      {/* The focus starts here, so that an Enter meant for a word does not press a button. */}
      <h2 id={id} tabIndex={-1} autofocus>
        {props.title}
      </h2>
      {props.children}
    </dialog>
  );
}

export function Tiles({ text }: { text: string }) {
  return (
    <span class="tiles" role="img" aria-label={text}>
      {Array.from(text, (letter, at) => (
        <span key={at} style={{ '--at': at }}>
          {letter}
        </span>
      ))}
    </span>
  );
}

export function Bar({ share }: { share: number }) {
  return <span class="bar" style={{ '--share': Math.max(0, Math.min(1, share)) }} />;
}

/** A large number, which a screen reader says with its unit. */
export function Points({ points }: { points: number }) {
  return (
    <b class="points">
      <span aria-hidden="true">{points}</span>
      <span class="unseen">{t('points', { points })}</span>
    </b>
  );
}

/** For rows that are in order. Equal points share a place. */
export function withPlaces<Row extends { points: number }>(rows: Row[]): (Row & { place: number })[] {
  let place = 0;
  return rows.map((row, at) => {
    if (row.points !== rows[at - 1]?.points) place = at + 1;
    return { ...row, place };
  });
}

export function Leaderboard({
  rows,
  me,
}: {
  rows: { name: string; place: number; points: number; suffix?: string }[];
  me?: string;
}) {
  return (
    <ol class="rows places">
      {rows.map(({ name, place, points, suffix }) => (
        <li key={name} class={name === me ? 'mine' : undefined}>
          <span class={`rank rank-${place}`}>{place}</span>
          <bdi class="grow">{name}</bdi>
          <b>
            {points}
            {suffix}
          </b>
        </li>
      ))}
    </ol>
  );
}

/** A line of small print under a match or a room: its game, its deck and its date. */
export function GameDetails(props: { mode: string; deck: string; at?: string; hasTitle?: boolean }) {
  const { mode, deck, at, hasTitle = true } = props;
  const details = [
    hasTitle && gameTitle({ mode, classic: !deck }),
    deck && <bdi>{deckTitle(deck)}</bdi>,
    at && dateAndTime(at),
  ];
  return (
    <small>
      {details.filter(Boolean).flatMap((detail, index) => (index > 0 ? [' · ', detail] : detail))}
    </small>
  );
}
