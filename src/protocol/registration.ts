// Who may make an account, and what the admin tells visitors.

export const REGISTRATIONS = ['open', 'invite', 'closed'] as const;
export type Registration = (typeof REGISTRATIONS)[number];

export const MAX_INVITE_USES = 2000;
export const MAX_INVITE_DAYS = 365;
export const DEFAULT_INVITE_DAYS = 14;

/** An invitation to register. Challenges have "invitations" too, so in the code this one is an invite. */
export type InviteSummary = {
  id: string;
  usesLeft: number;
  expiresAt: string;
  /** Whoever uses it becomes a teacher. */
  teacher: boolean;
};

export type LegalDocument = 'privacy' | 'imprint';

/** `/server.json`: what the page needs to know before it connects. Each of the `documents` is at `/NAME.txt`. */
export type ServerInfo = { registration: Registration; documents: LegalDocument[] };
