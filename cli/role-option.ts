import { InvalidArgumentError } from 'commander';
import { ROLES, type Role } from '../src/words/lists/roles.js';

/** `example-translation` for `exampleTranslation`. */
export function roleName(role: Role): string {
  return role.replace(/[A-Z]/, (letter) => `-${letter.toLowerCase()}`);
}

export const ROLE_NAMES = ROLES.map(roleName);

/** Reads `2=reading,Beispiel=example`. The flag may be given more than once. */
export function columnRoles(text: string, earlier: Record<string, Role> = {}): Record<string, Role> {
  const pairs = text.split(',').map((pair) => {
    const [, column = '', name = ''] = /^(.+)=(.+)$/.exec(pair) ?? [];
    const role = ROLES.find((each) => each.toLowerCase() === name.trim().toLowerCase().replace('-', ''));
    if (role) return [column.trim(), role];
    throw new InvalidArgumentError(
      `It must be like 2=reading,3=answer, with these roles: ${ROLE_NAMES.join(', ')}.`,
    );
  });
  return { ...earlier, ...Object.fromEntries(pairs) };
}
