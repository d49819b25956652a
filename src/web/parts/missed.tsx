import type { ComponentChildren } from 'preact';
import type { MissedCard } from '../../protocol/messages.js';
import { t } from '../text.js';
import { AppealButton } from './appeal-button.js';
import type { Direction } from './card-details.js';
import { Card } from './layout.js';
import { Mistake } from './verdict.js';
import { WordRow } from './word-row.js';

/** `actionAt` gives what stands beside a word in place of the appeal. */
export function Missed({
  missed,
  actionAt,
  languagesAt,
  ...where
}: {
  missed: MissedCard[];
  actionAt?(at: number): ComponentChildren;
  languagesAt(at: number): Direction;
  deck?: string;
  match?: string;
}) {
  if (missed.length === 0) return null;
  return (
    <Card title={t('missed.title')}>
      <ul class="rows">
        {missed.map(({ word, typed, ...back }, at) => (
          <WordRow
            key={word}
            card={{ word, ...back }}
            {...languagesAt(at)}
            remark={
              typed && (
                <Mistake
                  answer={{ verdict: 'wrong', answers: back.answers, typed }}
                  lang={languagesAt(at).to}
                />
              )
            }
          >
            {actionAt ? actionAt(at) : <AppealButton {...where} word={word} typed={typed} />}
          </WordRow>
        ))}
      </ul>
    </Card>
  );
}
