import { MAX_NICKNAME_LENGTH, NICKNAMES_GIVEN } from '../../protocol/rooms.js';
import { Button, Field, Form, LineForm } from '../parts/form.js';
import { Card } from '../parts/layout.js';
import { me } from '../state/connection.js';
import { seatsIn } from '../state/guest-seats.js';
import { hash, linkedRoom } from '../state/links.js';
import { watch } from '../state/match.js';
import { joinRoom } from '../state/room.js';
import { t } from '../text.js';

export function WatchMatch() {
  return (
    <Card title={t('watch.title')}>
      <LineForm label={t('watch.code')} action={t('watch.start')} submit={watch} />
    </Card>
  );
}

export function JoinRoom() {
  const name = me.value?.isGuest === false ? me.value.name : '';
  return (
    <Card title={t('join.title')}>
      {seatsIn(linkedRoom()).map(
        ({ code, nickname, token }) =>
          !name && (
            <Button key={token} run={() => joinRoom(code, nickname)}>
              {t('join.return-as', { nickname })}
            </Button>
          ),
      )}
      <Form submit={(field) => joinRoom(field('code'), field('nickname').trim())}>
        <div class="fields">
          <Field
            label={t('join.code')}
            name="code"
            class="code"
            autocapitalize="characters"
            defaultValue={linkedRoom()}
          />
          {linkedRoom() && hash.value === NICKNAMES_GIVEN ? (
            <p>{t('join.nickname-given')}</p>
          ) : (
            <Field
              label={t('join.nickname')}
              name="nickname"
              maxLength={2 * MAX_NICKNAME_LENGTH}
              defaultValue={name}
              // Only the room knows whether it gives out nicknames, and it asks for one if it does not.
              required={false}
              placeholder={t('join.nickname-optional')}
            />
          )}
        </div>
        <div class="actions">
          <button type="submit" class="accent">
            {t('join.join')}
          </button>
        </div>
      </Form>
    </Card>
  );
}
