import { useState } from 'preact/hooks';
import { fold } from '../../../base/text.js';
import { dateIn } from '../../../client/assignments.js';
import { importDeck } from '../../../client/decks.js';
import { localTime } from '../../../client/local-time.js';
import { type AssignmentKind, MAX_TITLE_LENGTH, type PupilName } from '../../../protocol/assignments.js';
import { forwardOf } from '../../../protocol/deck-names.js';
import type { DeckSummary, Card as Entry } from '../../../protocol/messages.js';
import type { Languages } from '../../../words/languages.js';
import { Button, Field, Form } from '../../parts/form.js';
import { useLinked } from '../../parts/hooks.js';
import { Title } from '../../parts/layout.js';
import { bothWays, DeckSelect, LevelSelect, rememberDeck } from '../../parts/settings.js';
import { connection, request } from '../../state/connection.js';
import { linkTo, replaceHash } from '../../state/links.js';
import { showToast } from '../../state/toasts.js';
import { t } from '../../text.js';
import { NewList } from '../new-list.js';
import { type DeckPart, DeckPartChoice } from './deck-part.js';
import { Choice, ExtraTimeFields, TimeLimitField, timeOf } from './fields.js';

const SHOWN_LEFT_OUT = 10;
/** Leaves room for a number within the length of a deck's name. */
const LIST_NAME_LENGTH = 50;

/** The form that sets homework or a test, at `#assign=CLASS`. */
export function Assign({ id }: { id: string }) {
  const [loaded] = useLinked('assign', () =>
    Promise.all([request('class', { class: id }), request('decks')]),
  );
  const [wantsList, setWantsList] = useState<boolean>();
  if (!loaded) return <Title class="unseen">{t('assign.title')}</Title>;
  const [group, { decks }] = loaded;
  // The teacher's latest deck is the likeliest, and so stands first.
  const own = decks.filter(({ deck, levels }) => !levels && !deck.includes('/')).reverse();
  const bringsList = wantsList ?? own.length === 0;
  return (
    <div class="stage">
      <div class="actions spread">
        <Title>{t('assign.title')}</Title>
        <a href={linkTo('class', id)}>
          <bdi>{group.class}</bdi>
        </a>
      </div>
      {bringsList ? (
        <>
          <NewList
            purpose={{
              returnTo: linkTo('assign', id),
              save: (name, { entries }, languages) => saveList(name, entries, languages, decks),
            }}
          />
          <Button run={() => setWantsList(false)}>{t('assign.built-in')}</Button>
        </>
      ) : (
        <AssignForm
          classId={id}
          pupils={group.pupils ?? []}
          decks={[...own, ...decks.filter((each) => !own.includes(each))].flatMap(bothWays)}
          bringList={() => setWantsList(true)}
        />
      )}
    </div>
  );
}

/** Stores the list as a deck, under its file's name or today's date, with a number if a deck is called so already. */
async function saveList(fileName: string, entries: Entry[], languages: Languages, decks: DeckSummary[]) {
  const wanted =
    fileName
      .replace(/[^\p{L}\p{M}\p{N}]+/gu, ' ')
      .trim()
      .slice(0, LIST_NAME_LENGTH) || t('assign.list-name', { date: dateIn(0) });
  const taken = new Set(decks.map(({ deck }) => fold(deck)));
  let deck = wanted;
  for (let number = 2; taken.has(fold(deck)); number++) deck = `${wanted} (${number})`;
  await importDeck(await connection(), { deck, ...languages }, entries);
}

function AssignForm(props: {
  classId: string;
  pupils: PupilName[];
  decks: DeckSummary[];
  bringList(): void;
}) {
  const { classId, pupils, decks, bringList } = props;
  const [kind, setKind] = useState<AssignmentKind>('homework');
  const [chosen, setChosen] = useState({ deck: decks[0] as DeckSummary, level: 1 });
  const [part, setPart] = useState<DeckPart>({});
  const { deck, from, to, levels = 0 } = chosen.deck;
  const level = (levels && chosen.level) || undefined;
  const choose = (change: Partial<typeof chosen>) => {
    setChosen({ ...chosen, ...change });
    setPart({});
  };
  return (
    <Form
      class="card stack"
      submit={async (field) => {
        const terms = {
          test: kind === 'test',
          strict: field('strict') !== '',
          title: field('title'),
          due: field('due'),
        };
        const set = await request('assign', {
          class: classId,
          deck,
          level,
          ...part,
          ...terms,
          ...timeOf(field, pupils),
          ...localTime(),
        });
        // The next room then offers the class's words. It must not give away those of a test.
        if (!terms.test) rememberDeck(deck);
        const { leftOut } = set;
        showToast(t('assign.done', { title: set.title, class: set.class }));
        if (leftOut.length > 0)
          showToast(
            t('assign.left-out', {
              count: leftOut.length,
              words: leftOut.slice(0, SHOWN_LEFT_OUT).join(', '),
            }),
          );
        replaceHash(linkTo('assignment', set.assignment));
      }}
    >
      <Choice
        label={t('assign.kind')}
        name="kind"
        options={[
          ['homework', t('assign.homework')],
          ['test', t('assign.test')],
        ]}
        value={kind}
        choose={setKind}
      />
      <div class="fields">
        <DeckSelect
          decks={decks}
          chosen={chosen.deck}
          choose={(name) => choose({ deck: decks.find((each) => each.deck === name) })}
        />
        {levels > 0 && (
          <LevelSelect
            levels={levels}
            value={level ?? ''}
            onChange={({ currentTarget }) => choose({ level: Number(currentTarget.value) })}
          />
        )}
      </div>
      <div class="fields">
        <Field label={t('assign.due')} name="due" type="date" defaultValue={dateIn(7)} />
        {kind === 'test' && <TimeLimitField />}
        <Field
          label={t('assign.name')}
          name="title"
          maxLength={MAX_TITLE_LENGTH}
          placeholder={forwardOf(deck)}
          required={false}
        />
      </div>
      <Button class="plain" run={bringList}>
        {t('assign.new-list')}
      </Button>
      <DeckPartChoice deck={deck} level={level} from={from} to={to} part={part} setPart={setPart} />
      <label class="check">
        <input key={kind} type="checkbox" name="strict" defaultChecked={kind === 'test'} />
        {t('settings.strict-about')}
      </label>
      {kind === 'test' && <ExtraTimeFields pupils={pupils} />}
      <div class="stack kept-in-view">
        <button type="submit" class="primary">
          {t('assign.submit', { kind })}
        </button>
      </div>
    </Form>
  );
}
