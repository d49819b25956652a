import { effect, signal } from '@preact/signals';
import { sendAppeal } from '../../client/model/appeal.js';
import type { Request } from '../../protocol/messages.js';
import { t } from '../text.js';
import { me, model, request } from './connection.js';

type Wanted = Request<'appeal'>;
/** A class that appeals together sends an event for each pupil. */
const BURST_MS = 500;

/** Goes up whenever the lists of appeals may have changed. */
export const appealsVersion = signal(0);
/** What the page says in place of each "I was right" that was pressed. */
const remarks = signal<Record<string, string | undefined>>({});
let _burst: ReturnType<typeof setTimeout> | undefined;

const keyOf = ({ deck, room, word, typed }: Wanted) => JSON.stringify([deck ?? room, word, typed?.trim()]);

export function remarkOn(wanted: Wanted): string | undefined {
  return remarks.value[keyOf(wanted)];
}

export async function appeal(wanted: Wanted): Promise<void> {
  const say = (remark?: string) => {
    remarks.value = { ...remarks.value, [keyOf(wanted)]: remark };
  };
  if (model.isPlaying) say(t('appeal.after-match'));
  try {
    const { deck, accepted } = await sendAppeal(model, request, wanted);
    say(accepted ? t('appeal.accepted') : t('appeal.sent', { deck }));
    appealsVersion.value++;
  } catch (error) {
    say();
    throw error;
  }
}

model.subscribe((event) => {
  if (event?.event === 'appealsChanged')
    _burst ??= setTimeout(() => {
      _burst = undefined;
      appealsVersion.value++;
    }, BURST_MS);
});

effect(() => {
  if (!me.value) remarks.value = {};
});
