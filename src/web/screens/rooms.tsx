import { useState } from 'preact/hooks';
import { localTime } from '../../client/local-time.js';
import {
  DEFAULT_ROOM_SECONDS,
  DEFAULT_ROOM_WORDS,
  MAX_ROOM_SECONDS,
  QUIZ_MODE,
  type RoomListing,
} from '../../protocol/rooms.js';
import { Button, Form, ShowMore } from '../parts/form.js';
import { useLoaded } from '../parts/hooks.js';
import { Card, GameDetails, Title } from '../parts/layout.js';
import { gameSettingsOf, ModeFields, ModeTabs, useModes } from '../parts/modes.js';
import { DeckChoice, LengthChoice } from '../parts/settings.js';
import { request } from '../state/connection.js';
import { linkTo } from '../state/links.js';
import { joinRoom, openRoom } from '../state/room.js';
import { t } from '../text.js';
import { JoinRoom, WatchMatch } from './join.js';

const SHOWN_ROOMS = 5;

export function Rooms() {
  return (
    <>
      <Title>{t('tab.rooms')}</Title>
      <YourRooms />
      <div class="columns">
        <HostRoom />
        <div class="stack joining">
          <JoinRoom />
          <WatchMatch />
        </div>
      </div>
    </>
  );
}

/** With `forClass`, the room is for that class's pupils alone. */
export function HostRoom({ forClass }: { forClass?: { id: string; class: string } }) {
  const games = useModes().filter(({ mostPlayers }) => mostPlayers > 2);
  const [chosen, choose] = useState(QUIZ_MODE);
  const game = games.find(({ mode }) => mode === chosen);
  return (
    <Card title={forClass ? t('class-room.title', { name: forClass.class }) : t('rooms.host')}>
      <p>{t(forClass ? 'class-room.help' : 'rooms.no-account')}</p>
      <Form
        submit={(field) =>
          openRoom({
            ...gameSettingsOf(field),
            ...localTime(),
            class: forClass?.id,
            nicknames: field('nicknames') === 'on',
            mode: game?.mode,
            choices: field('choices') === 'on',
            hostPlays: field('watches') !== 'on',
          })
        }
      >
        <ModeTabs modes={[{ mode: QUIZ_MODE }, ...games]} chosen={chosen} choose={choose} />
        {game ? (
          <>
            <ModeFields mode={game} />
            <label key="watches" class="check">
              <input type="checkbox" name="watches" />
              {t('rooms.only-watch')}
            </label>
          </>
        ) : (
          <>
            <DeckChoice />
            <LengthChoice
              words={DEFAULT_ROOM_WORDS}
              seconds={DEFAULT_ROOM_SECONDS}
              mostSeconds={MAX_ROOM_SECONDS}
              secondsLabel={t('settings.seconds-word')}
            />
            <label key="choices" class="check">
              <input type="checkbox" name="choices" />
              {t('rooms.choices')}
            </label>
          </>
        )}
        {!forClass && (
          <label key="nicknames" class="check">
            <input type="checkbox" name="nicknames" />
            {t('rooms.nicknames')}
          </label>
        )}
        <button type="submit" class="primary">
          {t('rooms.open')}
        </button>
      </Form>
    </Card>
  );
}

function YourRooms() {
  const [limit, setLimit] = useState(SHOWN_ROOMS);
  const [reply, reload] = useLoaded(() => request('rooms', { limit }), [limit]);
  if (!reply?.total) return null;
  return (
    <Card title={t('rooms.yours')}>
      <ul class="rows">
        {reply.rooms.map((room) => (
          <RoomRow key={room.code} room={room} changed={reload} />
        ))}
      </ul>
      <ShowMore limit={limit} total={reply.total} setLimit={setLimit} />
    </Card>
  );
}

function RoomRow({ room, changed }: { room: RoomListing; changed(): void }) {
  const { code, mode, phase, deck, openedAt, players } = room;
  const remove = () =>
    confirm(t('rooms.confirm-delete', { code })) && request('deleteRoom', { code }).then(changed);
  return (
    <li>
      <span class="grow roomy">
        <b>{code}</b> · {phase === 'ended' ? t('players', { count: players }) : t('rooms.running')}
        <GameDetails mode={mode} deck={deck} at={openedAt} />
      </span>
      <span class="actions">
        {/* A room for games has results between its games too. */}
        {(phase === 'ended' || (mode !== QUIZ_MODE && players > 0)) && (
          <a href={linkTo('results', code)} aria-label={t('results.title', { code })}>
            {t('rooms.results')}
          </a>
        )}
        {phase === 'ended' ? (
          <Button class="plain" label={t('rooms.delete-code', { code })} run={remove}>
            {t('action.delete')}
          </Button>
        ) : (
          <Button class="small accent" label={t('rooms.return-code', { code })} run={() => joinRoom(code)}>
            {t('rooms.return')}
          </Button>
        )}
      </span>
    </li>
  );
}
