import { useState } from 'preact/hooks';
import type { Roster, RosterOptions } from '../../../words/roster/read.js';
import { sortOutNames } from '../../../words/roster/real-names.js';
import { FileChoice } from '../../parts/file-choice.js';
import { Button, Form } from '../../parts/form.js';
import { Card } from '../../parts/layout.js';
import { request } from '../../state/connection.js';
import { linkTo } from '../../state/links.js';
import { keepCards } from '../../state/new-cards.js';
import { errorText, t } from '../../text.js';

const ENCODINGS = [1252, 1250, 1251, 1253, 1254, 1255, 1256, 1257].map((page) => `windows-${page}`);

interface Props {
  classId: string;
  /** The real names that the class has. */
  present: string[];
}

interface Reading {
  bytes: Uint8Array;
  options: RosterOptions;
  roster: Roster;
}

type Read = (bytes: Uint8Array, options: RosterOptions) => Promise<void>;

/** The list is read in the browser, so its other columns never reach the server. */
export function AddPupils(props: Props) {
  const [reading, setReading] = useState<Reading>();
  const [error, setError] = useState('');
  const read: Read = async (bytes, options) => {
    setError('');
    try {
      const { rosterOfBytes } = await import('../../../words/roster/read.js');
      setReading({ bytes, options, roster: await rosterOfBytes(bytes, options) });
    } catch (reason) {
      setError(errorText(reason));
    }
  };
  return (
    <Card title={t('roster.add')}>
      {error && (
        <p class="error" role="alert">
          {error}
        </p>
      )}
      {reading ? (
        <>
          <Preview
            key={reading.roster}
            {...props}
            roster={reading.roster}
            cancel={() => setReading(undefined)}
          />
          <ReadingOptions reading={reading} read={read} />
        </>
      ) : (
        <Source read={read} />
      )}
    </Card>
  );
}

function Source({ read }: { read: Read }) {
  const take = async (file: File | undefined) =>
    file && read(new Uint8Array(await file.arrayBuffer()), { from: navigator.language });
  const onDrop = (event: DragEvent) => {
    if (!event.dataTransfer?.files[0]) return;
    event.preventDefault();
    take(event.dataTransfer.files[0]);
  };
  return (
    <Form submit={(field) => read(new TextEncoder().encode(field('names')), {})}>
      <label>
        {t('roster.paste')}
        <textarea name="names" rows={4} dir="auto" required spellcheck={false} onDrop={onDrop} />
      </label>
      <button type="submit" class="accent">
        {t('roster.read')}
      </button>
      <FileChoice label={t('roster.drop')} choose={take} />
    </Form>
  );
}

function Preview({ classId, present, roster, cancel }: Props & { roster: Roster; cancel(): void }) {
  const [text, setText] = useState(roster.names.join('\n'));
  const [isMaking, setMaking] = useState(false);
  const names = text.split('\n').flatMap((line) => line.trim() || []);
  const { fresh, known } = sortOutNames(names, present);
  const make = async () => {
    setMaking(true);
    const { pupils } = await request('addPupils', { class: classId, pupils: names }).finally(() =>
      setMaking(false),
    );
    keepCards(classId, pupils);
    location.hash = linkTo('cards', classId);
  };
  return (
    <Form submit={make}>
      <label>
        {t('roster.names')}
        <textarea
          rows={5}
          dir="auto"
          spellcheck={false}
          value={text}
          onInput={({ currentTarget }) => setText(currentTarget.value)}
        />
      </label>
      <div class="actions">
        {fresh.length > 0 && (
          <button type="submit" class="primary">
            {isMaking ? t('roster.making') : t('roster.make', { count: fresh.length })}
          </button>
        )}
        <Button class="plain" run={cancel}>
          {t('action.cancel')}
        </Button>
      </div>
      {known.length + roster.skipped.length > 0 && (
        <ul class="remarks">
          {known.length > 0 && <li>{t('roster.known', { count: known.length, names: known.join('; ') })}</li>}
          {roster.skipped.map(({ line, text }) => (
            <li key={line}>{t('roster.skipped', { line, text })}</li>
          ))}
        </ul>
      )}
    </Form>
  );
}

function ReadingOptions({ reading: { bytes, options, roster }, read }: { reading: Reading; read: Read }) {
  const { columns, nameColumns, sheets, encoding } = roster;
  const toggle = (number: number) => {
    const others = nameColumns.filter((each) => each !== number);
    read(bytes, { ...options, nameColumns: nameColumns.includes(number) ? others : [...others, number] });
  };
  const choice = (label: string, option: 'sheet' | 'encoding', values: string[], current?: string) => (
    <label>
      {label}
      <select
        value={current}
        onChange={({ currentTarget }) =>
          read(bytes, { ...options, nameColumns: undefined, [option]: currentTarget.value })
        }
      >
        {[...new Set(values)].map((value) => (
          <option key={value}>{value}</option>
        ))}
      </select>
    </label>
  );
  return (
    <>
      {columns.length > 1 && (
        <fieldset class="name-columns">
          <legend>{t('roster.columns')}</legend>
          {columns.map(({ number, label }) => (
            <label key={number} class="check">
              <input type="checkbox" checked={nameColumns.includes(number)} onChange={() => toggle(number)} />
              <bdi>{label}</bdi>
            </label>
          ))}
        </fieldset>
      )}
      {sheets && choice(t('roster.sheet'), 'sheet', sheets, sheets[0])}
      {encoding && choice(t('roster.encoding'), 'encoding', [encoding, ...ENCODINGS], encoding)}
    </>
  );
}
