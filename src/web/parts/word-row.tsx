import type { ComponentChildren } from 'preact';
import type { Card } from '../../protocol/messages.js';
import { meanings, t } from '../text.js';
import { Details, type Direction } from './card-details.js';
import { Bar } from './layout.js';

/** An empty `lang` says that a word's language is unknown, where none would say that it is the page's. */
export function WordRow({
  card,
  from = '',
  to = '',
  remark,
  children,
}: Direction & {
  card: Card;
  remark?: ComponentChildren;
  children: ComponentChildren;
}) {
  return (
    <li>
      <span class="grow">
        <b>
          <bdi lang={from}>{card.word}</bdi>
        </b>{' '}
        <bdi lang={to}>{meanings(card.answers)}</bdi>
        <Details card={card} from={from} to={to} />
        {remark && <small>{remark}</small>}
      </span>
      {children}
    </li>
  );
}

export function Accuracy({ right, asked }: { right: number; asked: number }) {
  return (
    <span class="meter">
      <Bar share={right / asked} />
      <small>{t('accuracy', { right, asked })}</small>
    </span>
  );
}
