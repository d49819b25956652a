import { fold } from '../../base/text.js';
import { checkedNickname } from '../../domain/accounts/names.js';
import { newAccountName, newNickname } from '../../domain/classes/credentials.js';
import type { Player } from '../../play/player.js';
import type { Room } from '../../play/rooms/room.js';
import { QuizzleError } from '../../protocol/errors.js';
import type { Store } from '../../storage/store.js';
import { tidy } from '../../words/spelling.js';

/**
 * Resolves to nothing if the room is hidden from the player, and else to a function that gives their nickname. It throws
 * if they may not have the one they want, and is called only for a newcomer, once the code has been counted.
 */
export async function askToEnter(
  store: Store,
  room: Room,
  player: Player,
  typed: string | undefined,
): Promise<(() => string) | undefined> {
  const { host, forClass, givesNicknames } = room.stored;
  const wanted = typed ?? (player.isGuest ? '' : player.name);
  // A pupil who has left the class does not get their seat back.
  if (room.members.has(player.name) && !forClass) return () => wanted;
  const key = fold(tidy(wanted));
  const [entry, isAccountName] = await Promise.all([
    store.entryToRoom(player.name, { host, forClass }),
    store.isAccountName(key),
  ]);
  if (entry === 'hidden') return undefined;
  if (entry === 'not-for-you') throw new QuizzleError('refused', 'room-for-class');
  return () => {
    if (forClass) return player.name;
    if (givesNicknames)
      return newNickname(new Set(Array.from(room.members.values(), ({ nickname }) => nickname)));
    const nickname = checkedNickname(wanted);
    if (key === fold(player.name)) return entry === 'anonymous' ? newAccountName() : nickname;
    // The room itself refuses its host's name, as that of someone who is in it.
    if (isAccountName && key !== room.host.key)
      throw new QuizzleError('name-taken', 'nickname-is-account', { nickname });
    return nickname;
  };
}
