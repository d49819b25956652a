import type { HeadToHead } from '../../protocol/ratings.js';
import { Button, Form } from '../parts/form.js';
import { Dialog } from '../parts/layout.js';
import { GameChoice, gameSettingsOf } from '../parts/modes.js';
import { FriendRecord } from '../parts/rating.js';
import { model, request } from '../state/connection.js';
import { gameTitle, t } from '../text.js';

/** A friend or a classmate. */
interface Rival {
  name: string;
  online: boolean;
}

/** Those who are online come first. */
export function RivalRows(props: {
  rivals: Rival[];
  records?: Map<string, HeadToHead>;
  choose(name: string): void;
}) {
  const { rivals, records, choose } = props;
  return (
    <ul class="rows">
      {[...rivals]
        .sort((a, b) => Number(b.online) - Number(a.online))
        .map(({ name, online }) => (
          <li key={name}>
            <span class={online ? 'dot online' : 'dot'} />
            <span class="grow">
              <b>
                <bdi>{name}</bdi>
              </b>{' '}
              <small>{t(online ? 'friends.online' : 'friends.offline')}</small>
              <FriendRecord record={records?.get(name)} />
            </span>
            <Button
              class={online ? 'primary small' : 'small'}
              label={t('friends.challenge-name', { name })}
              run={() => choose(name)}
            >
              {t('friends.challenge')}
            </Button>
          </li>
        ))}
    </ul>
  );
}

export function ChallengeDialog(props: { rival: Rival; isFriend?: boolean; changed(): void; close(): void }) {
  const { rival, isFriend, changed, close } = props;
  const { name, online } = rival;
  const unfriend = (how: 'removeFriend' | 'block') =>
    confirm(t(how === 'block' ? 'friends.confirm-block' : 'friends.confirm-remove', { name })) &&
    request(how, { name }).then(changed).then(close);
  return (
    <Dialog title={t('friends.challenge-name', { name })} close={close}>
      <Form
        submit={(field) =>
          model.invitations.challenge({ name, later: field('when') === 'later', ...gameSettingsOf(field) })
        }
      >
        <GameChoice>
          {(mode) => (
            <div class="actions kept-in-view">
              {online && (
                <button type="submit" class="primary">
                  {t('friends.invite')}
                </button>
              )}
              {mode?.hasClassic ? (
                !online && <p class="soft">{t('friends.both-online', { title: gameTitle(mode) })}</p>
              ) : (
                <button type="submit" name="when" value="later">
                  {t('friends.play-later')}
                </button>
              )}
              <Button class="plain" run={close}>
                {t('action.cancel')}
              </Button>
            </div>
          )}
        </GameChoice>
      </Form>
      <div class="actions">
        {isFriend && (
          <Button class="plain" run={() => unfriend('removeFriend')}>
            {t('friends.remove')}
          </Button>
        )}
        <Button class="plain" run={() => unfriend('block')}>
          {t('action.block')}
        </Button>
      </div>
    </Dialog>
  );
}
