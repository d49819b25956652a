/** Invitations to register, the admin's documents, and who comes into a room. */
export const access = {
  'invite.welcome': 'You are invited. Make your account.',
  'invite.title': 'Invite people',
  'invite.help': 'An invitation link lets people make their own account. Pupils with a card need none.',
  'invite.uses': 'For how many people',
  'invite.days': 'For how many days',
  'invite.make': 'Make a link',
  'invite.once': 'Copy the link now. It is not shown again.',
  'invite.copy': 'Copy the link',
  'invite.copied': 'The link is copied.',
  'invite.terms': '{count, plural, one {# more person} other {# more people}}, until {date}',
  'invite.end': 'End',
  'invite.end-name': 'End the link that works until {date}',
  'invite.end-confirm': 'End this link? Accounts that were made with it stay.',

  'legal.privacy': 'Privacy notice',
  'legal.imprint': 'Imprint',
  'legal.back': 'Back to the game',

  'class-room.open': 'Play with the class',
  'class-room.title': 'A room for {name}',
  'class-room.help': 'Only its pupils can join. Their answers go into the results of the class.',
  'class-room.is-open': 'A room is open for {name}.',
  'class-room.join': 'Join your class',
  'class-room.instructions': 'Pupils of {name}: log in, and press "Join your class".',
  'class-room.attendance':
    '{missing, plural, =0 {Real names: everyone is here} one {Real names: # pupil is missing} other {Real names: # pupils are missing}}',
  'class-room.missing': 'Missing',
  'rooms.nicknames': 'Give out nicknames',
  'join.nickname-optional': 'If needed',
  'join.nickname-given': 'You will be given a nickname.',
} as const;
