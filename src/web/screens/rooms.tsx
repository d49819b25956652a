import { DEFAULT_ROOM_SECONDS, DEFAULT_ROOM_WORDS, MAX_NICKNAME_LENGTH } from '../../protocol/rooms.js';
import { Field, Form } from '../parts/form.js';
import { Card, Title } from '../parts/layout.js';
import { DeckChoice, LengthChoice, termsOf } from '../parts/terms.js';
import { me } from '../state/connection.js';
import { joinRoom, linkedCode, openRoom } from '../state/room.js';

export function Rooms() {
  return (
    <>
      <Title>Rooms</Title>
      <div class="columns">
        <Card title="Host a room">
          <p>Everyone gets the same word at once. Players need no account.</p>
          <Form submit={(field) => openRoom({ ...termsOf(field), choices: field('choices') === 'on' })}>
            <DeckChoice />
            <LengthChoice
              words={DEFAULT_ROOM_WORDS}
              seconds={DEFAULT_ROOM_SECONDS}
              secondsLabel="Seconds a word"
            />
            <label class="check">
              <input type="checkbox" name="choices" /> Multiple choice
            </label>
            <button type="submit" class="primary">
              Open the room
            </button>
          </Form>
        </Card>
        <JoinRoom />
      </div>
    </>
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
