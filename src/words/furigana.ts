// Anki writes a reading in square brackets after its kanji, with a space before them: `食[た]べ 物[もの]`.

const FURIGANA = / ?([\p{sc=Han}ヶ]{1,30})\[([\p{sc=Hiragana}\p{sc=Katakana}ー]{1,60})\]/gu;

export const hasFurigana = (text: string) => text.includes('[') && text.search(FURIGANA) >= 0;

/** Gives `食べ物`. */
export const withoutFurigana = (text: string) => text.replace(FURIGANA, '$1');

/** Gives `たべもの`. */
export const spelledOut = (text: string) => text.replace(FURIGANA, '$2');
