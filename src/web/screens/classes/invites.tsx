import { useState } from 'preact/hooks';
import type { Reply } from '../../../protocol/messages.js';
import { DEFAULT_INVITE_DAYS, MAX_INVITE_DAYS, MAX_INVITE_USES } from '../../../protocol/registration.js';
import { Button, CopyButton, Field, Form } from '../../parts/form.js';
import { useLoaded } from '../../parts/hooks.js';
import { Card } from '../../parts/layout.js';
import { QrCode } from '../../parts/qr-code.js';
import { request } from '../../state/connection.js';
import { forPupils } from '../../state/new-cards.js';
import { dateAndTime, t } from '../../text.js';

const COUNT = { type: 'number', min: 1 } as const;

/** A teacher's invitations to register. The server keeps only hashes, so only the newest link can be shown. */
export function Invites() {
  const [{ invites } = { invites: [] }, reload] = useLoaded(() => request('invites'));
  const [made, setMade] = useState<Reply<'createInvite'>>();
  const link = made && invites.some(({ id }) => id === made.id) && forPupils(made.link);
  const end = (id: string) =>
    confirm(t('invite.end-confirm')) && request('revokeInvite', { id }).finally(reload);
  return (
    <Card title={t('invite.title')}>
      <p class="soft">{t('invite.help')}</p>
      <Form
        submit={async (field) => {
          setMade(
            await request('createInvite', { uses: Number(field('uses')), days: Number(field('days')) }),
          );
          reload();
        }}
      >
        <div class="fields">
          <Field label={t('invite.uses')} name="uses" {...COUNT} max={MAX_INVITE_USES} defaultValue="1" />
          <Field
            label={t('invite.days')}
            name="days"
            {...COUNT}
            max={MAX_INVITE_DAYS}
            defaultValue={String(DEFAULT_INVITE_DAYS)}
          />
        </div>
        <button type="submit">{t('invite.make')}</button>
      </Form>
      {link && (
        <div class="class-link stack">
          <p role="status">{t('invite.once')}</p>
          <p>{link}</p>
          <CopyButton text={link} done={t('invite.copied')}>
            {t('invite.copy')}
          </CopyButton>
          <QrCode text={link} />
        </div>
      )}
      <ul class="rows">
        {invites.map(({ id, usesLeft, expiresAt }) => {
          const date = dateAndTime(expiresAt);
          return (
            <li key={id}>
              <span class="grow">{t('invite.terms', { count: usesLeft, date })}</span>
              <Button class="plain" label={t('invite.end-name', { date })} run={() => end(id)}>
                {t('invite.end')}
              </Button>
            </li>
          );
        })}
      </ul>
    </Card>
  );
}
