import { useRef, useState } from 'preact/hooks';
import type { NamedPupil, RosterRow } from '../../../protocol/classes.js';
import { Button, Field, Form } from '../../parts/form.js';
import { useLoaded } from '../../parts/hooks.js';
import { Card, Dialog } from '../../parts/layout.js';
import { me, request } from '../../state/connection.js';
import { linkTo } from '../../state/links.js';
import { forgetCards, keepCards, newCardsOf } from '../../state/new-cards.js';
import { showToast } from '../../state/toasts.js';
import { t } from '../../text.js';
import { pupilLink } from '../assignments/pupil-term.js';
import type { Section } from './settings.js';

export function Pupils({ details, changed, pupils }: Section & { pupils: RosterRow[] }) {
  const [chosen, choose] = useState<string>();
  const isResetting = useRef(false);
  const sorted = [...pupils].sort((a, b) => a.pupil.localeCompare(b.pupil));
  const own = sorted.filter(({ madeBy }) => madeBy === me.value?.name);
  const edited = pupils.find(({ name }) => name === chosen);
  const reset = async (some: RosterRow[]) => {
    if (isResetting.current) return;
    isResetting.current = true;
    try {
      if (some.length > 1) showToast(t('roster.making-cards'));
      for (const { name } of [...some].reverse())
        keepCards(details.id, [await request('resetPupil', { class: details.id, name })]);
      location.hash = linkTo('cards', details.id);
    } finally {
      isResetting.current = false;
      changed();
    }
  };
  return (
    <Card title={t('classes.size', { size: pupils.length })}>
      <ul class="rows">
        {sorted.map((row) => {
          const { pupil, name, madeBy, goesWithClass } = row;
          return (
            <li key={name}>
              <span class="grow">
                <b>
                  <bdi>{pupil}</bdi>
                </b>
                <small>{name}</small>
                {!own.includes(row) && (
                  <small>
                    {madeBy
                      ? t('roster.made-by', { name: madeBy })
                      : t(goesWithClass ? 'roster.no-maker' : 'roster.by-link')}
                  </small>
                )}
              </span>
              {own.includes(row) && (
                <Button
                  class="small"
                  label={t('roster.new-card-name', { name: pupil })}
                  run={() => reset([row])}
                >
                  {t('roster.new-card')}
                </Button>
              )}
              <Button class="plain" label={t('roster.edit-name', { name: pupil })} run={() => choose(name)}>
                {t('roster.edit')}
              </Button>
            </li>
          );
        })}
      </ul>
      {own.length > 1 && (
        <Button
          class="plain"
          run={() => confirm(t('roster.new-cards-confirm', { count: own.length })) && reset(own)}
        >
          {t('roster.new-cards')}
        </Button>
      )}
      <MovedPupils details={details} changed={changed} />
      {edited && (
        <PupilDialog classId={details.id} row={edited} changed={changed} close={() => choose(undefined)} />
      )}
    </Card>
  );
}

function MovedPupils({ details: { id, movedPupils = [] }, changed }: Section) {
  if (movedPupils.length === 0) return null;
  const remove = async ({ name, pupil }: NamedPupil) => {
    if (!confirm(t('roster.remove-confirm', { name: pupil }))) return;
    await request('removePupil', { class: id, name });
    changed();
  };
  return (
    <details>
      <summary>{t('roster.moved-title')}</summary>
      <ul class="rows">
        {movedPupils.map((row) => (
          <li key={row.name}>
            <a class="grow" href={pupilLink(id, row.name)}>
              <bdi>{row.pupil}</bdi>
            </a>
            <Button
              class="plain"
              label={t('roster.remove-name', { name: row.pupil })}
              run={() => remove(row)}
            >
              {t('roster.remove')}
            </Button>
          </li>
        ))}
      </ul>
    </details>
  );
}

function PupilDialog(props: { classId: string; row: RosterRow; changed(): void; close(): void }) {
  const { classId, row, close } = props;
  const [reply] = useLoaded(() => request('classes'));
  const others =
    reply?.classes.filter(({ id, role, archived }) => id !== classId && role !== 'pupil' && !archived) ?? [];
  const who = { class: classId, name: row.name };
  const name = row.pupil;
  /** A card that is yet to be printed follows its pupil. */
  const done = (now?: { classId: string; pupil: string }) => {
    const cards = newCardsOf(classId).filter((card) => card.name === row.name);
    forgetCards(classId, cards);
    if (now)
      keepCards(
        now.classId,
        cards.map((card) => ({ ...card, pupil: now.pupil })),
      );
    props.changed();
    close();
  };
  const rename = async (pupil: string) =>
    done({ classId, ...(await request('renamePupil', { ...who, pupil })) });
  const move = async (to: string) => {
    done({ classId: to, ...(await request('movePupil', { ...who, to })) });
    showToast(t('roster.moved', { name }));
  };
  const remove = async () => {
    if (!confirm(t(row.goesWithClass ? 'roster.delete-confirm' : 'roster.remove-confirm', { name }))) return;
    await request('removePupil', who);
    done();
  };
  return (
    <Dialog title={name} close={close}>
      <Form class="inline" submit={(field) => rename(field('name'))}>
        <Field label={t('roster.real-name')} name="name" dir="auto" defaultValue={name} />
        <button type="submit">{t('class.rename')}</button>
      </Form>
      {others.length > 0 && (
        <Form class="inline" submit={(field) => move(field('to'))}>
          <label>
            {t('roster.move-to')}
            <select name="to">
              {others.map(({ id, class: label }) => (
                <option key={id} value={id}>
                  {label}
                </option>
              ))}
            </select>
          </label>
          <button type="submit">{t('roster.move')}</button>
        </Form>
      )}
      <Form class="actions spread" submit={remove}>
        <Button class="plain" run={close}>
          {t('action.cancel')}
        </Button>
        <button type="submit" class="plain" aria-label={t('roster.remove-name', { name })}>
          {t('roster.remove')}
        </button>
      </Form>
    </Dialog>
  );
}
