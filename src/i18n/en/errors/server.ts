/** Errors about routing, logins and rate limits. */
export const server = {
  'server-bug': 'Something went wrong in the server; its log has the details.',
  'server-stopping': 'The server is shutting down.',
  'secret-in-the-clear':
    'A password or token may not cross a network in the clear. Connect with TLS, or with HTTPS.',
} as const;
