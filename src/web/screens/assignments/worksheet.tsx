import { useState } from 'preact/hooks';
import { Button } from '../../parts/form.js';
import { useLinked } from '../../parts/hooks.js';
import { Title } from '../../parts/layout.js';
import { request } from '../../state/connection.js';
import { linkTo } from '../../state/links.js';
import { direction, t } from '../../text.js';
import { Choice } from './fields.js';

/** A word of a built-in deck may have dozens of answers, and the commonest come first. */
const KEY_ANSWERS = 8;

/** An assignment on paper, at `#worksheet=ID`. */
export function Worksheet({ id }: { id: string }) {
  const [sheet] = useLinked('worksheet', () => request('worksheet', { assignment: id }));
  const [side, setSide] = useState<'sheet' | 'key'>('sheet');
  if (!sheet) return <Title class="unseen">{t('worksheet.title')}</Title>;
  const { title, from, to, cards } = sheet;
  const isKey = side === 'key';
  return (
    <>
      <div class="actions not-printed">
        <Choice
          label={t('marks.view')}
          name="side"
          options={[
            ['sheet', t('worksheet.title')],
            ['key', t('worksheet.key')],
          ]}
          value={side}
          choose={setSide}
        />
        <Button class="primary" run={() => print()}>
          {t('worksheet.print')}
        </Button>
        <a href={linkTo('assignment', id)}>{t('work.back')}</a>
      </div>
      <article class="worksheet">
        <Title>{isKey ? t('worksheet.key-title', { title }) : title}</Title>
        <p>
          <bdi>{sheet.class}</bdi> · {direction(sheet)}
        </p>
        {!isKey && (
          <p class="blanks">
            <span>{t('worksheet.name')}</span>
            <span>{t('worksheet.date')}</span>
          </p>
        )}
        <ol>
          {cards.map(({ word, answers }, at) => (
            <li key={word}>
              <span>{at + 1}.</span>
              <bdi lang={from}>{word}</bdi>
              <bdi lang={to}>{isKey && answers.slice(0, KEY_ANSWERS).join('; ')}</bdi>
            </li>
          ))}
        </ol>
      </article>
    </>
  );
}
