import type { ComponentType } from 'preact';
import { useLoaded } from '../../parts/hooks.js';
import { Title } from '../../parts/layout.js';
import { linkedId } from '../../state/links.js';
import { t } from '../../text.js';

/** The screens about assignments, by their addresses. Each is loaded only for those who open it. */
const SCREENS = {
  homework: async () => (await import('./homework.js')).Homework,
  assign: async () => (await import('./assign.js')).Assign,
  assignment: async () => (await import('./results.js')).Results,
  pupil: async () => (await import('./pupil-term.js')).PupilTerm,
  worksheet: async () => (await import('./worksheet.js')).Worksheet,
} satisfies Record<string, () => Promise<ComponentType<{ id: string }>>>;

export type WorkScreen = keyof typeof SCREENS;

/** The one that the address names, if any. */
export function linkedWorkScreen(): WorkScreen | undefined {
  return (Object.keys(SCREENS) as WorkScreen[]).find(linkedId);
}

export function LinkedWork({ screen }: { screen: WorkScreen }) {
  const [Screen] = useLoaded<ComponentType<{ id: string }>>(SCREENS[screen]);
  const id = linkedId(screen) ?? '';
  return Screen ? <Screen key={id} id={id} /> : <Title class="unseen">{t('work.title')}</Title>;
}
