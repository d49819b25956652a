import { useEffect } from 'preact/hooks';
import { Button } from '../../parts/form.js';
import { useLoaded, useRepeated } from '../../parts/hooks.js';
import { model, request } from '../../state/connection.js';
import { joinRoom } from '../../state/room.js';
import { t } from '../../text.js';

/** The server tells of a room's opening, but not of its end. */
const REFRESH_MS = 10_000;

/** The rooms that are open for a pupil's classes. Anyone else sees nothing. */
export function ClassRooms() {
  const [reply, reload] = useLoaded(() => request('classRooms'));
  useEffect(() => model.subscribe((event) => event?.event === 'classRoom' && reload()), []);
  const latest = reply?.rooms[0];
  return latest ? <OpenRoom {...latest} reload={reload} /> : null;
}

function OpenRoom({ code, class: name, reload }: { code: string; class: string; reload(): void }) {
  useRepeated(reload, REFRESH_MS);
  return (
    <p class="card actions not-printed" role="status">
      <b class="grow">{t('class-room.is-open', { name })}</b>
      <Button class="primary" run={() => joinRoom(code).finally(reload)}>
        {t('class-room.join')}
      </Button>
    </p>
  );
}
