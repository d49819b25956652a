/** How an invitation is heard, and what a missed one leaves. */
export const invitations = {
  'alerts.title': 'Invitations',
  'alerts.ring': 'Ring when a friend challenges me',
  'alerts.help': "A sound, the tab's title and a notification, in this browser.",
  'alerts.allow': 'Allow notifications',
  'alerts.blocked': "Your browser's settings block notifications from this page.",
  'alerts.tab-title': '🔔 {news}',

  'invitation.count': '{count, plural, one {# challenge} other {# challenges}}',
  'invitation.take-back': 'Cancel the challenge',
  'invitation.not-now': 'Not now',
  'invitation.missed': "You missed {name}'s challenge",
  'invitation.back-now': 'Challenge back',
  'invitation.back-later': 'For later',
  'invitation.dismiss': 'Dismiss',
} as const;
