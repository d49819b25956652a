import { failure, fieldsOf, type Service, translatedText } from './service.js';

export const libretranslate: Service = {
  defaultUrl: 'http://127.0.0.1:5000',
  mostAtOnce: 4,

  // Older versions know Chinese only as `zh` and `zt`.
  codesFor({ base, region, isTraditional }) {
    if (base === 'zh') return isTraditional ? ['zh-Hant', 'zt'] : ['zh-Hans', 'zh'];
    return base === 'pt' && region === 'BR' ? ['pt-BR', 'pt'] : [base];
  },

  request: (q, { from, to }, settings) => ({
    path: 'translate',
    json: { q, source: from, target: to, format: 'text', alternatives: 3, api_key: settings.translatorKey },
  }),

  read(status, body) {
    const { error, alternatives } = fieldsOf(body);
    if (status !== 200)
      throw failure(status, error, [
        [/is not supported|not available as a target/i, 'translation-pair-refused'],
        [/API key/i, 'translation-key-refused'],
        [/request limits/i, 'translation-quota-spent'],
      ]);
    const others = Array.isArray(alternatives) ? alternatives.filter((each) => typeof each === 'string') : [];
    return [translatedText(body), ...others];
  },
};
