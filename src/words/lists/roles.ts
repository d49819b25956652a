import type { CardDetails } from '../../protocol/messages.js';

/** What a column can hold. A list has one `word` column; any other role may be given to several. */
export const ROLES = [
  'word',
  'answer',
  'forms',
  'reading',
  'example',
  'exampleTranslation',
  'note',
  'tags',
  'ignored',
] as const;

export type Role = (typeof ROLES)[number];
export type DetailRole = Extract<Role, keyof CardDetails>;

export function isDetail(role: Role | undefined): role is DetailRole {
  return role !== undefined && role !== 'word' && role !== 'answer' && role !== 'ignored';
}

export const DETAIL_ROLES = ROLES.filter(isDetail);
