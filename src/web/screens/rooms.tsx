import { useState } from 'preact/hooks';
import {
  DEFAULT_ROOM_SECONDS,
  DEFAULT_ROOM_WORDS,
  MAX_NICKNAME_LENGTH,
  MAX_ROOM_SECONDS,
} from '../../protocol/rooms.js';
import { Field, Form, LineForm } from '../parts/form.js';
import { Card, Title } from '../parts/layout.js';
import { gameOf, ModeTabs, ModeTerms, useModes } from '../parts/modes.js';
import { DeckChoice, LengthChoice } from '../parts/terms.js';
import { me } from '../state/connection.js';
import { joinRoom, linkedCode, openRoom } from '../state/room.js';
import { watch } from '../state/watching.js';

const QUIZ = { mode: '', title: 'Quiz', summary: 'Everyone gets the same word at once.' };

export function Rooms() {
  return (
    <>
      <Title>Rooms</Title>
      <div class="columns">
        <HostRoom />
        <div class="stack">
          <JoinRoom />
          <WatchMatch />
        </div>
      </div>
    </>
  );
}

function HostRoom() {
  const games = useModes().filter(({ mostPlayers }) => mostPlayers > 2);
  const [chosen, choose] = useState(QUIZ.mode);
  const game = games.find(({ mode }) => mode === chosen);
  return (
    <Card title="Host a room">
      <p>Players need no account.</p>
      <Form
        submit={(field) =>
          openRoom({
            ...gameOf(field),
            choices: field('choices') === 'on',
            hostPlays: field('watches') !== 'on',
          })
        }
      >
        <ModeTabs modes={[QUIZ, ...games]} chosen={chosen} choose={choose} />
        {game ? (
          <>
            <ModeTerms mode={game} />
            <label key="watches" class="check">
              <input type="checkbox" name="watches" /> I only watch
            </label>
          </>
        ) : (
          <>
            <DeckChoice />
            <LengthChoice
              words={DEFAULT_ROOM_WORDS}
              seconds={DEFAULT_ROOM_SECONDS}
              mostSeconds={MAX_ROOM_SECONDS}
              secondsLabel="Seconds a word"
            />
            <label key="choices" class="check">
              <input type="checkbox" name="choices" /> Multiple choice
            </label>
          </>
        )}
        <button type="submit" class="primary">
          Open the room
        </button>
      </Form>
    </Card>
  );
}

export function WatchMatch() {
  return (
    <Card title="Watch a match">
      <LineForm label="Code from a player" action="Watch" submit={watch} />
    </Card>
  );
}

export function JoinRoom() {
  const name = me.value?.isGuest === false ? me.value.name : '';
  return (
    <Card title="Join a room">
      <Form submit={(field) => joinRoom(field('code'), field('nickname'))}>
        <div class="fields">
          <Field
            label="Room code"
            name="code"
            class="code"
            autocapitalize="characters"
            defaultValue={linkedCode()}
          />
          <Field label="Nickname" name="nickname" maxLength={2 * MAX_NICKNAME_LENGTH} defaultValue={name} />
        </div>
        <div class="actions">
          <button type="submit" class="accent">
            Join
          </button>
        </div>
      </Form>
    </Card>
  );
}
