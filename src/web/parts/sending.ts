import { useRef, useState } from 'preact/hooks';
import { t } from '../text.js';

/** Most replies come sooner, and a note about them would only flicker. */
const SLOW_MS = 500;

/** Sends one answer at a time. `note` says so while the server's reply is late. */
export function useSending(submit: (text: string) => unknown) {
  const isSending = useRef(false);
  const [note, setNote] = useState<string>();
  const send = async (text: string) => {
    isSending.current = true;
    const timer = setTimeout(
      () => setNote(text ? t('question.sending', { text }) : t('question.sending-skip')),
      SLOW_MS,
    );
    try {
      await submit(text);
    } finally {
      clearTimeout(timer);
      isSending.current = false;
      setNote(undefined);
    }
  };
  return { send, note, isSending: () => isSending.current };
}
