import { speak, voiceFor } from '../state/speech.js';
import { t } from '../text.js';
import { Button } from './form.js';

/** Says a word aloud. There is no button where the language has no voice. */
export function SpeakButton({ text, language }: { text?: string; language: string }) {
  if (!text || !voiceFor(language)) return null;
  return (
    <Button class="speak" keepsFocus label={t('speech.say', { text })} run={() => speak(text, language)}>
      <SpeakerIcon />
    </Button>
  );
}

export function SpeakerIcon() {
  return (
    <svg class="speaker" viewBox="0 0 24 24" aria-hidden="true">
      <path d="M3 9v6h4l5 4V5L7 9z" fill="currentColor" />
      <path
        d="M15.5 8.5a5 5 0 0 1 0 7M18 5.5a9 9 0 0 1 0 13"
        fill="none"
        stroke="currentColor"
        stroke-width="2"
      />
    </svg>
  );
}
