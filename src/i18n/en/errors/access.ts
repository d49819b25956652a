/** Errors about who may register, teach, or come into a room. */
export const access = {
  'invite-needed': 'You need an invitation link to make an account here.',
  'registration-closed': 'This server takes no new accounts. Pupils get a card from their teacher.',
  'invite-ended': 'This invitation no longer works. Ask for a new one.',
  'cannot-invite': 'You cannot make this invitation. Ask the admin.',
  'closed-invites-teachers': 'While registration is closed, only teachers can be invited. Add --teacher.',
  'too-many-invites': 'You can have {most} invitations at most. End an old one first.',
  'no-such-invite': 'You have no invitation with the id "{id}".',
  'server-has-too-many-teachers': 'A server has {most} teachers at most.',
  'not-a-teacher': 'Here only teachers can make classes and accounts. Ask the admin to make you one.',

  'nickname-is-account':
    'The name {nickname} is kept for an account. Choose another, or log in if it is yours.',
  'room-for-class': 'This room is only for the pupils of one class. If it is your class, log in first.',
  'class-room-has-no-nicknames': 'In a room for a class, pupils have their own names, not nicknames.',
  'no-class-room': 'No room is open for your class. To join another room, give its code.',
} as const;
