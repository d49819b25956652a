/** Invitations to register, the admin's documents, and who comes into a room. */
export const access = {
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
} as const;
