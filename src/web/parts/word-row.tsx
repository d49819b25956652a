import type { ComponentChildren } from 'preact';
import type { Card } from '../../protocol/messages.js';
import { meanings, t } from '../text.js';
import { Details } from './card-details.js';
import { Bar } from './layout.js';

export function WordRow({
  card,
  remark,
  children,
}: {
  card: Card;
  remark?: ComponentChildren;
  children: ComponentChildren;
}) {
  return (
    <li>
      <span class="grow">
        <b>
          <bdi>{card.word}</bdi>
        </b>{' '}
        <bdi>{meanings(card.answers)}</bdi>
        <Details card={card} />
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
