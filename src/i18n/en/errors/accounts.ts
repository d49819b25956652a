/** Errors about names, logins, friends and the admin. */
export const accounts = {
  'bad-name': '"{name}" cannot be a name. A name has 2 to 24 letters, digits, "_", "-" or ".".',
  'bad-nickname': 'A nickname has 1 to {most} characters that can be seen.',
  'name-in-use': 'The name {name} is taken.',
  'nobody-named': 'Nobody named "{name}" is registered here.',
  'name-not-registered': '"{name}" is not registered here.',
  'not-their-password': 'That is not the password of {name}.',
  'password-just-changed': 'The password has just been changed.',
  'user-banned': '{name} is banned from this server.',
  'token-expired': 'That login has expired or was revoked.',
  'bad-guest-token': "That is no guest's token.",
  'online-elsewhere': '{name} is already online on another connection.',

  'went-online-elsewhere': '{name} went online on another connection, so this one ends.',
  'logged-out-elsewhere': 'This login was logged out elsewhere.',
  'password-changed': 'Your password was changed.',
  'password-reset': 'The admin has reset your password.',
  'you-were-banned': 'You were banned from this server.',
  'account-deleted': 'Your account was deleted.',

  'not-yourself':
    '{action, select, add {You cannot add yourself as a friend.} remove {You cannot remove yourself.} block {You cannot block yourself.} other {You cannot challenge yourself.}}',
  'not-your-friend': 'You and {name} are not friends.',
  'already-your-friend': 'You and {name} are already friends.',
  'unblock-first': 'You have blocked {name}. Unblock them first.',
  'cannot-be-added': '{name} cannot be added.',
  'cannot-be-challenged': '{name} cannot be challenged.',
  'too-many-friends': '{name} has {most} friends, which is the limit.',
  'too-many-blocked': 'You can block {most} names at most.',
  'not-blocked': 'You have not blocked "{name}".',

  'admin-only': 'That request is for the admin.',
  'wrong-admin-key': 'That is not the key of this server.',
  'restoring-backup': 'The server is going back to a backup. Connect again in a moment.',
} as const;
