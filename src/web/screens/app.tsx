import { Button } from '../parts/form.js';
import { Tiles, Title } from '../parts/layout.js';
import { comeOnline, me, status } from '../state/connection.js';
import { hash } from '../state/links.js';
import { isPlaying, match, reports } from '../state/match.js';
import { notices } from '../state/notices.js';
import { replay } from '../state/replay.js';
import { gameRoom, linkedCode, room } from '../state/room.js';
import { Account } from './account.js';
import { Decks } from './decks.js';
import { GameRoom } from './game-room.js';
import { InvitationDialogs } from './invitations.js';
import { MatchScreen } from './match.js';
import { Play } from './play.js';
import { Practice } from './practice.js';
import { Progress } from './progress.js';
import { ReplayScreen } from './replay.js';
import { ReportScreen } from './report.js';
import { RoomHost } from './room-host.js';
import { RoomPlayer } from './room-player.js';
import { Rooms } from './rooms.js';
import { Welcome } from './welcome.js';

const TABS = Object.entries({ Play, Practice, Progress, Decks, Rooms, Account });
const hashOf = (tab: string) => `#${tab.toLowerCase()}`;

export function App() {
  const takeover = screenThatCannotWait();
  const hasTabs = !takeover && me.value?.isGuest === false;
  const isProjected = room.value?.host || (takeover?.type === GameRoom && gameRoom.value?.isHost);
  const wanted = hash.value || (linkedCode() && '#rooms');
  const [current, Tab] = TABS.find(([name]) => hashOf(name) === wanted) ?? ['Play', Play];
  return (
    <>
      <header>
        <span class="logo">
          <Tiles text="Word" /> Quizzle
        </span>
        {hasTabs && (
          <nav>
            {TABS.map(([name]) => (
              <a key={name} href={hashOf(name)} aria-current={name === current ? 'page' : undefined}>
                {name}
              </a>
            ))}
          </nav>
        )}
      </header>
      <main class={isProjected ? 'projected' : undefined}>
        {takeover ?? (hasTabs ? <Tab /> : <Welcome />)}
        {!room.value && !isPlaying() && <InvitationDialogs />}
        <div class="notices" aria-live="polite">
          {status.value === 'down' && <p>The connection was lost. Trying again…</p>}
          {notices.value.map((notice) => (
            <p key={notice}>{notice.text}</p>
          ))}
        </div>
      </main>
    </>
  );
}

function screenThatCannotWait() {
  if (status.value === 'replaced') {
    return (
      <div class="stage centred">
        <Title>You are playing somewhere else</Title>
        <Button class="primary" run={comeOnline}>
          Play here
        </Button>
      </div>
    );
  }
  if (status.value !== 'up' && !me.value) return <Title class="unseen">Connecting</Title>;
  if (match.value) return <MatchScreen key={match.value} scene={match.value} />;
  if (replay.value) return <ReplayScreen replay={replay.value} />;
  if (room.value?.host) return <RoomHost room={room.value} host={room.value.host} />;
  if (room.value?.you) return <RoomPlayer room={room.value} you={room.value.you} />;
  const [report] = reports.value;
  if (report) return <ReportScreen report={report} />;
  return gameRoom.value && <GameRoom room={gameRoom.value} />;
}
