import { failure, fieldsOf, regionalThenBase, type Service, translatedText } from './service.js';

export const apertium: Service = {
  defaultUrl: 'http://127.0.0.1:2737',
  mostAtOnce: 4,

  codesFor: (language) => regionalThenBase(language, '_'),

  request: (q, { from, to }) => ({ path: 'translate', query: { q, langpair: `${from}|${to}` } }),

  read(status, body) {
    const { responseData, explanation } = fieldsOf(body);
    if (status !== 200) throw failure(status, explanation, [[/\bpair\b/i, 'translation-pair-refused']]);
    const text = translatedText(responseData);
    // Apertium marks a word that it does not know (*), cannot carry over (@) or cannot inflect (#).
    return /[*@#]/.test(text) ? [] : [text];
  },
};
