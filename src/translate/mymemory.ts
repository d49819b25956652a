import { decodeHTMLStrict } from 'entities/decode';
import { MAX_WORDS } from '../protocol/messages.js';
import { wordKey } from '../words/spelling.js';
import { failure, fieldsOf, Refusal, regionalThenBase, type Service, translatedText } from './service.js';

/** Below this, an entry translates some other, similar text. */
const GOOD_MATCH = 0.8;
const QUOTA_WARNING = /^\s*MYMEMORY WARNING/i;

export const mymemory: Service = {
  defaultUrl: 'https://api.mymemory.translated.net',
  mostAtOnce: MAX_WORDS,

  codesFor(language) {
    if (language.base === 'zh') return [language.isTraditional ? 'zh-TW' : 'zh-CN'];
    return regionalThenBase(language, '-');
  },

  request: (q, { from, to }, settings) => ({
    path: 'get',
    query: { q, langpair: `${from}|${to}`, de: settings.translatorEmail, key: settings.translatorKey },
  }),

  read(httpStatus, body, word) {
    const { responseData, responseStatus, matches } = fieldsOf(body);
    // Errors arrive as HTTP 200, with their text where the translation belongs.
    const { translatedText: top, match: topMatch = 1 } = fieldsOf(responseData);
    if (QUOTA_WARNING.test(String(top)))
      throw new Refusal('translation-quota-spent', 'the daily allowance is spent');
    const status = httpStatus === 200 ? Number(responseStatus ?? 200) : httpStatus;
    if (status !== 200)
      throw failure(status, top, [
        [/LANGUAGE/i, 'translation-pair-refused'],
        [/\bKEY\b|EMAIL|AUTHENTICATION/i, 'translation-key-refused'],
      ]);

    const entries = Array.isArray(matches) ? matches.map(fieldsOf) : [];
    // Null means that the word is unknown.
    const best = top === null ? null : translatedText(responseData);
    if (!entries.some((entry) => entry.translation === best)) {
      entries.push({ segment: word, translation: best, match: topMatch });
    }
    const key = wordKey(word);
    const good = entries.flatMap(({ segment, translation, match, 'created-by': author }) =>
      wordKey(String(segment)) === key && Number(match) >= GOOD_MATCH && typeof translation === 'string'
        ? [{ text: decodeHTMLStrict(translation), isMachine: author === 'MT!' }]
        : [],
    );
    // The crowd often echoes a word, and outranks the right entry. An echo leads, marking the word as
    // the same in both languages, only if the machine says so or, without the machine, most of the crowd.
    const echoes = good.filter(({ text }) => wordKey(text) === key);
    const machine = good.find(({ isMachine, text }) => isMachine && text.trim() !== '');
    if (!machine && echoes.length * 2 > good.length) return [word];
    return [...(machine ? [machine] : []), ...good.filter((entry) => !echoes.includes(entry))].map(
      ({ text }) => text,
    );
  },
};
