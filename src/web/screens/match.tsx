import { useState } from 'preact/hooks';
import type { Reply } from '../../protocol/messages.js';
import { Button } from '../parts/form.js';
import { ask } from '../state/connection.js';
import { forGuests } from '../state/links.js';
import { resign } from '../state/match.js';
import { notify } from '../state/notices.js';
import { gameRoom, runRoom } from '../state/room.js';
import type { Scene } from '../state/scene.js';
import { stopWatching } from '../state/watching.js';
import { SceneView } from './scene.js';

/** The match that is being played or watched. */
export function MatchScreen({ scene }: { scene: Scene }) {
  const { terms, hasBoard } = scene.followed();
  const { match, seat } = terms;
  const [shared, setShared] = useState<Reply<'share'>>();
  const room = gameRoom.value?.match === match ? gameRoom.value : undefined;
  return (
    <SceneView scene={scene} isLive>
      <div class="actions">
        {seat === undefined ? (
          <>
            <span class="tag">You are watching</span>
            <Button class="plain" run={stopWatching}>
              Stop watching
            </Button>
          </>
        ) : (
          <>
            {!terms.later && <PauseButton scene={scene} />}
            <Button class="small" keepsFocus run={async () => setShared(await ask('share', { match }))}>
              Share
            </Button>
            <Button class="plain" run={() => resign(scene)}>
              {hasBoard ? 'Resign' : 'Leave the match'}
            </Button>
            {!hasBoard && <span class="soft">Right +2 · wrong −1 · skip 0</span>}
          </>
        )}
        {room?.isHost && (
          <Button class="plain" run={() => confirm('End this game for everyone?') && runRoom('end')}>
            End the game
          </Button>
        )}
        {room && <span class="tag">Room {room.code}</span>}
      </div>
      {shared && <Shared code={shared.code} link={forGuests(shared.link)} />}
    </SceneView>
  );
}

function PauseButton({ scene }: { scene: Scene }) {
  const { terms, mirror } = scene.followed();
  const { state = 'running', asking = [] } = mirror.pause ?? {};
  const hasAsked = asking.includes(terms.players[terms.seat ?? -1] ?? '');
  const paused = state === 'running' && !hasAsked;
  let label = asking.length > 0 ? 'Agree to pause' : 'Pause';
  if (!paused) label = hasAsked ? 'Play on' : 'Resume';
  return (
    <Button
      class={label === 'Pause' ? 'small' : 'small accent'}
      keepsFocus
      run={() => ask('pause', { match: terms.match, paused })}
    >
      {label}
    </Button>
  );
}

function Shared({ code, link }: Reply<'share'>) {
  return (
    <p class="actions" role="status">
      <span>
        Others can watch at <b class="link">{link}</b>, or with the code <b>{code}</b>.
      </span>
      {/* Plain HTTP has no clipboard. */}
      {isSecureContext && (
        <Button
          class="small"
          keepsFocus
          run={() => navigator.clipboard.writeText(link).then(() => notify('Copied.'))}
        >
          Copy the link
        </Button>
      )}
    </p>
  );
}
