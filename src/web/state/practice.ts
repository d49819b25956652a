import { effect, signal } from '@preact/signals';
import { scheduleJudge, startPractice } from '../../client/model/own-practice.js';
import { PracticeModel, type PracticeState } from '../../client/model/practice.js';
import type { SittingOptions } from '../../client/model/practice-steps.js';
import type { Request } from '../../protocol/messages.js';
import { t } from '../text.js';
import { me, request } from './connection.js';
import { tabStorage } from './storage.js';

const KEY = 'sitting';

/** The sitting in hand, and whose it is. The tab's storage keeps it over a reload. */
const held = signal(restored());

function restored(): { user?: string; practice: PracticeModel } | undefined {
  const saved = tabStorage.getItem(KEY);
  if (!saved) return undefined;
  const { user, state }: { user: string; state: PracticeState } = JSON.parse(saved);
  return kept(user, new PracticeModel(scheduleJudge(request, state.options), state));
}

function kept(user: string | undefined, practice: PracticeModel) {
  const keep = () => tabStorage.setItem(KEY, JSON.stringify({ user, state: practice.state }));
  keep();
  practice.subscribe(keep);
  return { user, practice };
}

effect(() => {
  if (!me.value) held.value = undefined;
});

export function heldPractice(): PracticeModel | undefined {
  return held.value?.user === me.value?.name ? held.value?.practice : undefined;
}

/** Throws, saying why, if there is no word to ask. */
export async function beginPractice(
  wanted: Request<'practice'>,
  style?: SittingOptions['style'],
): Promise<void> {
  const { practice, newLeft } = await startPractice(request, wanted, { style });
  if (!practice.step) {
    if (practice.state.options.revision) throw new Error(t('practice.nothing-to-revise'));
    throw new Error(t(newLeft === 0 ? 'practice.done-today' : 'practice.nothing-due'));
  }
  held.value = kept(me.value?.name, practice);
}

export function endPractice(): void {
  tabStorage.removeItem(KEY);
  held.value = undefined;
}
