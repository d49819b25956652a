const ASCII = /^[ -~]*$/;
const CONTROLS = /[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu;

/** The form in which texts that differ only in case or Unicode form are equal. */
export function fold(text: string): string {
  if (ASCII.test(text)) return text.toLowerCase();
  // Going through upper case joins ß with ss and ς with σ; İ leaves a dot behind.
  return text
    .normalize('NFKD')
    .toLowerCase()
    .toUpperCase()
    .toLowerCase()
    .replace(/i\u0307+/g, 'i')
    .normalize('NFKC');
}

/** Makes text safe to show: nothing in it can drive a terminal or turn a line around. */
export function printable(text: string): string {
  return text.replace(CONTROLS, '\uFFFD');
}

/** A user's text as it goes into a message: printable, and cut to 40 characters. */
export function excerpt(text: string): string {
  return printable(text.length > 40 ? `${text.slice(0, 40)}…` : text);
}

export function quoted(text: string): string {
  return `"${excerpt(text)}"`;
}

export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count} ${Math.abs(count) === 1 ? noun : plural}`;
}
