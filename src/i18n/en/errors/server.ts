const WAIT = 'Try again in {seconds, plural, one {# second} other {{seconds} seconds}}.';

/** Errors about routing, logins and rate limits. */
export const server = {
  'server-bug': 'Something went wrong in the server; its log has the details.',
  'server-stopping': 'The server is shutting down.',
  'secret-in-the-clear':
    'A password or token may not cross a network in the clear. Connect with TLS, or with HTTPS.',
  'only-in-datagram': 'udpHello travels only in a datagram.',
  'not-in-datagram': '{request} cannot travel in a datagram.',
  'login-needed': 'You are not logged in.',
  'account-needed': 'That needs an account.',
  'online-login-needed': 'This connection logged in with "online": false, so it cannot play.',
  'login-too-slow': 'A connection must log in within {seconds} seconds.',

  'rate-requests': `You are sending too many requests. ${WAIT}`,
  'rate-requests-by-address': `Too many requests are coming from your address. ${WAIT}`,
  'rate-registrations': `Too many accounts are being made from your address. ${WAIT}`,
  'rate-logins': `Too many logins are coming from your address. ${WAIT}`,
  'rate-guesses-by-address': `Too many wrong passwords have come from your address. ${WAIT}`,
  'rate-guesses-by-name': `Too many wrong passwords were given for that name from your address. ${WAIT}`,
  'rate-guesses-by-connection': `Too many wrong passwords were given on this connection. ${WAIT}`,
  'rate-codes': `Too many codes were tried. ${WAIT}`,
  'rate-codes-by-address': `Too many wrong codes have come from your address. ${WAIT}`,
  'rate-invitations': `Too many of your invitations have gone unaccepted. ${WAIT}`,
  'rate-friends': `You are adding friends too quickly. ${WAIT}`,
} as const;
