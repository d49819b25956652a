const SHOWN_ANSWERS = 4;
const names = new Intl.DisplayNames('en', { type: 'language' });

export function languageName(code: string): string {
  try {
    return names.of(code.replaceAll('_', '-')) ?? code;
  } catch {
    // A deck may carry a code that only its translation service knows.
    return code;
  }
}

export function direction({ from, to }: { from: string; to: string }): string {
  return `${languageName(from)} to ${languageName(to)}`;
}

export function meanings(answers: string[] = []): string {
  return answers.slice(0, SHOWN_ANSWERS).join(', ');
}
