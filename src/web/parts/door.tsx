import { isLoopback } from '../../protocol/address.js';
import { roomLink, runRoom } from '../state/room.js';
import { Button } from './form.js';
import { Tiles } from './layout.js';
import { QrCode } from './qr-code.js';

/** The way into a room, large enough to project. */
export function Door({ code }: { code: string }) {
  return (
    <section class="card door">
      <div class="stack">
        <p>
          Go to <b>{roomLink.value.replace(/^http:\/\/|\/\w+$/g, '')}</b> and enter
        </p>
        <Tiles text={code} />
        {roomLink.value && isLoopback(new URL(roomLink.value).hostname) && (
          <small>Only this machine can join. For others, start the server with --host 0.0.0.0.</small>
        )}
      </div>
      <QrCode text={roomLink.value} />
    </section>
  );
}

export function LockButton({ locked }: { locked: boolean }) {
  return (
    <Button run={() => runRoom(locked ? 'unlock' : 'lock')}>
      {locked ? 'Unlock the room' : 'Lock the room'}
    </Button>
  );
}

export function Names({ names, mayRemove }: { names: string[]; mayRemove(name: string): boolean }) {
  return (
    <ul class="names">
      {names.map((name) => (
        <li key={name}>
          <bdi>{name}</bdi>
          {mayRemove(name) && (
            <Button class="plain" label={`Remove ${name}`} run={() => runRoom('remove', name)}>
              ×
            </Button>
          )}
        </li>
      ))}
    </ul>
  );
}
