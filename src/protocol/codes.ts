/** A link ends in `CODE-KEY`. A code is short enough to guess, so wrong ones have a rate limit; a key's 78 bits need none. */
export const LINK_KEY_LENGTH = 16;

export interface Code {
  code: string;
  /** Only a link has one. */
  key?: string;
}

/** Reads the code of a room, a match, a deck, a class or an invite however it was typed, or from the whole link. */
export function parseCode(typed: string): Code {
  const tail = /#(?:watch|join|invite)=(.*)|:\/\/[^?#]*\/([^/?#]+)/.exec(typed);
  const letters = (tail?.[1] ?? tail?.[2] ?? typed)
    .normalize('NFKC')
    .toUpperCase()
    .replace(/[^A-Z\d]/g, '');
  if (letters.length <= LINK_KEY_LENGTH) return { code: letters };
  return { code: letters.slice(0, -LINK_KEY_LENGTH), key: letters.slice(-LINK_KEY_LENGTH) };
}
