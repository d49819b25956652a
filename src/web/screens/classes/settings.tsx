import { useState } from 'preact/hooks';
import type { ClassDetails } from '../../../protocol/classes.js';
import type { Request } from '../../../protocol/messages.js';
import { Button, CopyButton, Field, Form, LineForm } from '../../parts/form.js';
import { Card, Dialog } from '../../parts/layout.js';
import { QrCode } from '../../parts/qr-code.js';
import { request } from '../../state/connection.js';
import { replaceHash } from '../../state/links.js';
import { forgetCards, forPupils, newCardsOf } from '../../state/new-cards.js';
import { showError } from '../../state/toasts.js';
import { t } from '../../text.js';

/** What each part of a teacher's screen is given. */
export interface Section {
  details: ClassDetails;
  changed(): void;
}

function change({ details, changed }: Section, changes: Omit<Request<'changeClass'>, 'class'>) {
  return request('changeClass', { class: details.id, ...changes }).finally(changed);
}

function closeClass(id: string): void {
  forgetCards(id, newCardsOf(id));
  replaceHash('#classes');
}

export function ClassLink(section: Section) {
  const { code = '', link: given } = section.details;
  const link = given && forPupils(given);
  const renew = () => (!link || confirm(t('class.link-new-confirm'))) && change(section, { joining: true });
  return (
    <Card title={t('class.link')}>
      <p class="soft">{t(link ? 'class.link-help' : 'class.link-off')}</p>
      {link && (
        <details class="class-link">
          <summary>{t('class.link-code', { code: code.replace(/(.{4})(?=.)/g, '$1-') })}</summary>
          <QrCode text={link} />
          <p>{link}</p>
        </details>
      )}
      <div class="actions">
        {link && (
          <CopyButton text={link} done={t('class.link-copied')}>
            {t('class.link-copy')}
          </CopyButton>
        )}
        <Button class="plain" run={renew}>
          {t('class.link-new')}
        </Button>
        {link && (
          <Button class="plain" run={() => change(section, { joining: false })}>
            {t('class.link-stop')}
          </Button>
        )}
      </div>
    </Card>
  );
}

export function Teachers({ details, changed }: Section) {
  const { id, teachers, invited = [], role } = details;
  const remove = (name: string) =>
    (invited.includes(name) || confirm(t('class.remove-teacher-confirm', { name }))) &&
    request('removeTeacher', { class: id, name }).then(changed);
  return (
    <Card title={t('class.teachers')}>
      <ul class="rows">
        {[...teachers, ...invited].map((name, at) => (
          <li key={name}>
            <bdi class="grow">{name}</bdi>
            {at === 0 && <small>{t('class.owner')}</small>}
            {at >= teachers.length && <small>{t('class.invited')}</small>}
            {at > 0 && role === 'owner' && (
              <Button class="plain" label={t('roster.remove-name', { name })} run={() => remove(name)}>
                {t('roster.remove')}
              </Button>
            )}
          </li>
        ))}
      </ul>
      <LineForm
        label={t('class.teacher-name')}
        action={t('action.add')}
        submit={(name) => request('addTeacher', { class: id, name }).then(changed)}
      />
      <p class="soft">{t('class.teachers-help')}</p>
    </Card>
  );
}

export function Settings(section: Section) {
  const { details } = section;
  const { archived, role, weeklyTable, mayLeave } = details;
  const [isDeleting, setDeleting] = useState(false);
  return (
    <Card title={t('class.settings')}>
      <Form class="inline" submit={(field) => change(section, { name: field('name') })}>
        <Field label={t('classes.name')} name="name" dir="auto" defaultValue={details.class} />
        <button type="submit">{t('class.rename')}</button>
      </Form>
      <label class="check">
        <input
          type="checkbox"
          defaultChecked={weeklyTable}
          onChange={({ currentTarget }) =>
            change(section, { weeklyTable: currentTarget.checked }).catch(showError)
          }
        />
        {t('class.weekly-table')}
      </label>
      <div class="actions">
        <Button run={() => change(section, { archived: !archived })}>
          {t(archived ? 'class.unarchive' : 'class.archive')}
        </Button>
        {role === 'owner' && <Button run={() => setDeleting(true)}>{t('class.delete')}</Button>}
        {mayLeave && <LeaveClass details={details} />}
      </div>
      {isDeleting && <DeleteDialog details={details} close={() => setDeleting(false)} />}
    </Card>
  );
}

function DeleteDialog({ details, close }: { details: ClassDetails; close(): void }) {
  const { id, pupils = [] } = details;
  const accounts = pupils.filter(({ goesWithClass }) => goesWithClass).length;
  return (
    <Dialog title={t('class.delete-name', { name: details.class })} close={close}>
      <p>{t('class.delete-warning', { accounts })}</p>
      <Form class="actions" submit={() => request('deleteClass', { class: id }).then(() => closeClass(id))}>
        <button type="submit" class="primary">
          {t('action.delete')}
        </button>
        <Button class="plain" run={close}>
          {t('action.cancel')}
        </Button>
      </Form>
    </Dialog>
  );
}

export function LeaveClass({ details: { id, class: name, role } }: { details: ClassDetails }) {
  const leave = () =>
    confirm(t(role === 'pupil' ? 'class.leave-confirm' : 'class.stop-teaching-confirm', { name })) &&
    request('leaveClass', { class: id }).then(() => closeClass(id));
  return (
    <Button class="plain" run={leave}>
      {t('class.leave')}
    </Button>
  );
}
