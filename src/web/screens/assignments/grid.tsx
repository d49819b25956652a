import { useState } from 'preact/hooks';
import {
  type AssignmentResults,
  type PupilResult,
  VERDICT_OF_MARK,
  type WordResult,
} from '../../../protocol/assignments.js';
import { Button } from '../../parts/form.js';
import { Dialog } from '../../parts/layout.js';
import { VerdictTag } from '../../parts/verdict.js';
import { request } from '../../state/connection.js';
import { showToast } from '../../state/toasts.js';
import { meanings, rich, t } from '../../text.js';

/** A phone draws 1,000 cells at once without a stall, but not the 20,000 of a large class. */
const PAGE = { pupils: 40, words: 25 };
/** The names of more pupils than this would hide a word's other answers. */
const LISTED_PUPILS = 3;

type Props = { results: AssignmentResults; changed(): void };
/** A word's place, and the pupil if one answer is meant. */
type Chosen = { place: number; name?: string };

/** Pupils by words, with what was typed. The names and the words stay in view while it scrolls. */
export function Grid({ results, changed }: Props) {
  const { pupils, columns, from, to } = results;
  const [firstPupil, setFirstPupil] = useState(0);
  const [firstWord, setFirstWord] = useState(0);
  const [chosen, choose] = useState<Chosen>();
  const places = [...columns.keys()].slice(firstWord, firstWord + PAGE.words);
  return (
    <>
      <small>{t('marks.grid-help')}</small>
      <div class="fields">
        <Pages label={t('marks.grid-pupils')} total={pupils.length} size={PAGE.pupils} show={setFirstPupil} />
        <Pages label={t('marks.grid-words')} total={columns.length} size={PAGE.words} show={setFirstWord} />
      </div>
      <div class="answer-grid">
        <table>
          <thead>
            <tr>
              <th scope="col">{t('work.column-pupil')}</th>
              {places.map((place) => (
                <th key={place} scope="col">
                  <button
                    type="button"
                    class="plain"
                    lang={from}
                    dir="auto"
                    onClick={() => choose({ place })}
                  >
                    {columns[place]?.word}
                  </button>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {pupils.slice(firstPupil, firstPupil + PAGE.pupils).map((pupil) => (
              <tr key={pupil.name}>
                <th scope="row" dir="auto">
                  {pupil.pupil}
                </th>
                {places.map((place) => (
                  <td key={place}>
                    {/* A keyboard reaches the same answers by their word, without a stop at every cell. */}
                    {pupil.typed[place] ? (
                      <button
                        type="button"
                        class="plain"
                        tabIndex={-1}
                        onClick={() => choose({ place, name: pupil.name })}
                      >
                        <Answer pupil={pupil} place={place} lang={to} />
                      </button>
                    ) : (
                      <Answer pupil={pupil} place={place} lang={to} />
                    )}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {chosen && (
        <Answers results={results} changed={changed} chosen={chosen} close={() => choose(undefined)} />
      )}
    </>
  );
}

function Pages({
  label,
  total,
  size,
  show,
}: {
  label: string;
  total: number;
  size: number;
  show(first: number): void;
}) {
  if (total <= size) return null;
  return (
    <label>
      {label}
      <select onChange={({ currentTarget }) => show(currentTarget.selectedIndex * size)}>
        {Array.from({ length: Math.ceil(total / size) }, (_, page) => (
          <option key={page}>
            {t('marks.range', { first: page * size + 1, last: Math.min(total, (page + 1) * size) })}
          </option>
        ))}
      </select>
    </label>
  );
}

function Answer({ pupil, place, lang }: { pupil: PupilResult; place: number; lang: string }) {
  const verdict = VERDICT_OF_MARK[pupil.marks.charAt(place)];
  return verdict ? (
    <VerdictTag verdict={verdict}>
      <bdi lang={lang}>{pupil.typed[place]}</bdi>
    </VerdictTag>
  ) : null;
}

/** What was typed for one word, the wrong answers first, each with the ways to overrule it. */
function Answers({
  results,
  changed,
  chosen: { place, name },
  close,
}: Props & { chosen: Chosen; close(): void }) {
  const { assignment, pupils, columns, from, to } = results;
  const { word, answers } = columns[place] as WordResult;
  const alike = new Map<string, [PupilResult, ...PupilResult[]]>();
  for (const pupil of pupils.filter(({ typed }) => typed[place])) {
    const key = pupil.marks.charAt(place) + pupil.typed[place];
    alike.set(key, [...(alike.get(key) ?? []), pupil] as [PupilResult, ...PupilResult[]]);
  }
  const isMeant = (pupil: PupilResult) => name === undefined || pupil.name === name;
  const isRight = ({ marks }: PupilResult) => marks[place] === 'r';
  const groups = [...alike]
    .filter(([, group]) => group.some(isMeant))
    .sort(([, a], [, b]) => Number(isRight(a[0])) - Number(isRight(b[0])) || b.length - a.length);
  const overrule = async (pupil: PupilResult, all: boolean) => {
    close();
    const reply = await request('overrule', {
      assignment,
      name: pupil.name,
      word,
      right: !isRight(pupil),
      all,
    });
    showToast(t('marks.overruled', { count: reply.changed }));
    changed();
  };
  return (
    <Dialog
      title={rich('verdict.pair', {
        word: <bdi lang={from}>{word}</bdi>,
        answer: <bdi lang={to}>{meanings(answers)}</bdi>,
      })}
      close={close}
    >
      {groups.length === 0 && <p>{t('marks.no-answers')}</p>}
      <ul class="rows">
        {groups.map(([key, group]) => {
          const right = String(!isRight(group[0]));
          return (
            <li key={key}>
              <span class="whole-row">
                <Answer pupil={group[0]} place={place} lang={to} />
              </span>
              <Button class="small wraps" run={() => overrule(group[0], true)}>
                {t('marks.overrule-all', { right, count: group.length })}
              </Button>
              <details class="whole-row" open={name !== undefined || group.length <= LISTED_PUPILS}>
                <summary>{t('marks.one-pupil')}</summary>
                <div class="actions">
                  {group.filter(isMeant).map((pupil) => (
                    <Button key={pupil.name} class="plain" run={() => overrule(pupil, false)}>
                      {t('marks.overrule-one', { right, name: pupil.pupil })}
                    </Button>
                  ))}
                </div>
              </details>
            </li>
          );
        })}
      </ul>
      <Button run={close}>{t('action.done')}</Button>
    </Dialog>
  );
}
