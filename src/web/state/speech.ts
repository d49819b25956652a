import { signal } from '@preact/signals';

// Only voices that run on the device are used: any other would send the word to its maker.

const synthesis: SpeechSynthesis | undefined = window.speechSynthesis;
const localVoices = () => synthesis?.getVoices().filter((voice) => voice.localService) ?? [];
const voices = signal(localVoices());
// Safari 15 has no `addEventListener` here.
if (synthesis)
  synthesis.onvoiceschanged = () => {
    voices.value = localVoices();
  };

const partsOf = (code: string) => code.toLowerCase().split(/[-_]/);

/** The region's voice if the code names one, and else the language's own, as `fr-FR` is. */
export function voiceFor(code: string): SpeechSynthesisVoice | undefined {
  const [language, region = language] = partsOf(code);
  const fitting = voices.value.filter(({ lang }) => partsOf(lang)[0] === language);
  return fitting.find(({ lang }) => partsOf(lang)[1] === region) ?? fitting[0];
}

/** Leaves out what stands in brackets, which is a hint for the eye. */
export function speak(text: string, language: string): void {
  const voice = voiceFor(language);
  if (!voice) return;
  const utterance = new SpeechSynthesisUtterance(text.replace(/\([^()]*\)|\[[^[\]]*\]/g, '').trim() || text);
  utterance.voice = voice;
  utterance.lang = voice.lang;
  synthesis?.cancel();
  synthesis?.speak(utterance);
}
