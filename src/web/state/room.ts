import { fold } from '../../base/text.js';
import { hasCode } from '../../client/refusals.js';
import { parseCode } from '../../protocol/codes.js';
import type { Request } from '../../protocol/messages.js';
import { becomeGuest } from './account.js';
import { me, model, onResume } from './connection.js';
import { forgetSeat, rememberSeat, seatsIn } from './guest-seats.js';
import { linkedRoom } from './links.js';
import { savedToken } from './saved-login.js';
import { tabStorage } from './storage.js';
import { showError } from './toasts.js';

// Keeps the player's room over a reload, and a guest's seat over the closing of the tab.

model.subscribe((event) => event?.event === 'roomLeft' && forgetRoom());

// A quiz that has ended would hide the screen that Back leads to. Its report is the one screen that lies over it.
addEventListener('hashchange', ({ oldURL, newURL }) => {
  if (model.room.quiz?.phase === 'ended' && !(oldURL + newURL).includes('#report='))
    leaveRoom().catch(showError);
});

onResume(async (client) => {
  const code = tabStorage.getItem('room');
  if (!code) return;
  // The model's own requests wait for this connection, which is not ready before this has finished.
  await client.request('joinRoom', { code }).then(
    (address) => model.room.enter(address),
    (error) => {
      if (client.isClosed) throw error;
      forgetRoom();
      model.room.forget();
      showError(error);
    },
  );
});

/** At the start. A guest who opens a room's link gets back a seat of theirs that no other tab is using. */
export async function followRoomLink(): Promise<void> {
  const code = linkedRoom();
  if (!code) return;
  if (code === tabStorage.getItem('room')) return hideRoomLink();
  // The link to another room wins over the one that this tab was in.
  for (const key of ['room', 'guest']) tabStorage.removeItem(key);
  if (savedToken()) return;
  for (const { token, nickname } of seatsIn(code)) {
    try {
      await becomeGuest({ token, reconnect: true });
      return await joinRoom(code, nickname);
    } catch (error) {
      if (hasCode(error, 'already-online')) continue;
      if (hasCode(error, 'unknown-room', 'refused')) forgetSeat(code, token);
      return showError(error);
    }
  }
}

export async function openRoom(settings: Request<'openRoom'>): Promise<void> {
  rememberRoom(await model.room.open(settings));
}

/** A guest who gives the nickname of a seat that this browser remembers takes that seat. */
export async function joinRoom(typedCode: string, nickname = ''): Promise<void> {
  const { code } = parseCode(typedCode);
  if (me.value?.isGuest !== false) {
    const seat = seatsIn(code).find((each) => fold(each.nickname) === fold(nickname));
    // Whoever joins a second room in one tab may be the next pupil at this computer.
    const isNewGuest = !me.value || (tabStorage.getItem('guest-room') ?? code) !== code;
    if (seat ? seat.token !== guestToken() : isNewGuest) await becomeGuest({ token: seat?.token });
  }
  // A link works even while codes from this address are refused, because too many were wrong.
  const byLink = code === linkedRoom() && parseCode(location.pathname).key !== undefined;
  const address = await model.room.join(byLink ? location.pathname : typedCode, nickname || undefined);
  rememberRoom(address);
  const token = guestToken();
  if (!token) return;
  tabStorage.setItem('guest-room', address.code);
  rememberSeat(address.code, address.nickname ?? nickname, token);
}

export async function leaveRoom(): Promise<void> {
  await model.room.leave();
  forgetRoom();
}

function guestToken(): string | null {
  return tabStorage.getItem('guest');
}

function rememberRoom({ code }: { code: string }): void {
  tabStorage.setItem('room', code);
  hideRoomLink();
}

function hideRoomLink(): void {
  history.replaceState(null, '', `/${location.hash}`);
}

function forgetRoom(): void {
  forgetSeat(tabStorage.getItem('room'), guestToken());
  tabStorage.removeItem('room');
}
