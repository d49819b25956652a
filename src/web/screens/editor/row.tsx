import { useState } from 'preact/hooks';
import type { Card } from '../../../protocol/messages.js';
import type { Languages } from '../../../words/languages.js';
import { splitSenses } from '../../../words/senses.js';
import { Button, Field, VERBATIM } from '../../parts/form.js';
import { rich, t } from '../../text.js';
import { Reading } from './reading.js';

interface RowProps extends Languages {
  number: number;
  card: Card;
  isRemoved: boolean;
  problem?: string;
  edit(fields: Partial<Card>): void;
  setRemoved(isRemoved: boolean): void;
}

/** A removed row keeps its place and its height, so that a second tap on × finds nothing there. */
export function Row({ number, card, from, to, isRemoved, problem, edit, setRemoved }: RowProps) {
  const [isOpen, setOpen] = useState(false);
  if (isRemoved) {
    return (
      <li class="removed">
        <span>
          <Button class="small" label={t('editor.restore-word', { number })} run={() => setRemoved(false)}>
            {t('editor.undo')}
          </Button>
          <span role="status">{rich('editor.removed', { word: <bdi lang={from}>{card.word}</bdi> })}</span>
        </span>
      </li>
    );
  }
  return (
    <li>
      <TextInput
        lang={from}
        label={t('editor.word', { number })}
        placeholder={t('editor.word-hint')}
        text={card.word}
        take={(word) => edit({ word })}
      />
      <TextInput
        lang={to}
        label={t('editor.answers', { number })}
        placeholder={t('editor.answers-hint')}
        text={card.answers.join('; ')}
        take={(text) => edit({ answers: splitSenses(text, to) })}
      />
      <Button class="small" label={t('editor.remove-word', { number })} run={() => setRemoved(true)}>
        ×
      </Button>
      <button
        type="button"
        class="small"
        aria-label={t('editor.details-of', { number })}
        aria-expanded={isOpen}
        onClick={() => setOpen(!isOpen)}
      >
        …
      </button>
      <div class="under">
        {problem && <p class="error">{problem}</p>}
        <Reading card={card} from={from} to={to} />
        {isOpen && <DetailFields card={card} from={from} to={to} edit={edit} />}
      </div>
    </li>
  );
}

function DetailFields({ card, from, to, edit }: Pick<RowProps, 'card' | 'from' | 'to' | 'edit'>) {
  const text = (
    name: 'reading' | 'example' | 'exampleTranslation' | 'note',
    label: string,
    lang?: string,
  ) => (
    <TextInput
      isLabelled
      label={label}
      lang={lang}
      text={card[name] ?? ''}
      take={(text) => edit({ [name]: text })}
    />
  );
  const list = (name: 'forms' | 'tags', label: string, lang?: string) => (
    <TextInput
      isLabelled
      label={label}
      lang={lang}
      text={card[name]?.join(', ') ?? ''}
      take={(text) => edit({ [name]: text.split(/[,;]/).flatMap((item) => item.trim() || []) })}
    />
  );
  return (
    <div class="stack">
      {list('forms', t('editor.forms'), from)}
      {text('reading', t('editor.reading'))}
      {text('example', t('editor.example'), from)}
      {text('exampleTranslation', t('editor.example-translation'), to)}
      {text('note', t('editor.note'))}
      {list('tags', t('editor.tags'))}
    </div>
  );
}

/** It goes on showing what was typed, although the card keeps a tidied form of that. */
function TextInput(props: {
  label: string;
  isLabelled?: boolean;
  placeholder?: string;
  lang?: string;
  text: string;
  take(text: string): void;
}) {
  const { label, isLabelled, placeholder, lang, take } = props;
  const [text, setText] = useState(props.text);
  const input = {
    dir: 'auto',
    lang,
    value: text,
    onInput({ currentTarget: { value } }: { currentTarget: HTMLInputElement }) {
      setText(value);
      take(value);
    },
  } as const;
  if (isLabelled) return <Field label={label} required={false} {...input} />;
  return <input {...VERBATIM} aria-label={label} placeholder={placeholder} {...input} />;
}
