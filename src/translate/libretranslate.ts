import { fieldsOf, refusal, type Service, translatedText } from './service.js';

export const libretranslate: Service = {
  defaultUrl: 'http://127.0.0.1:5000',

  request: (q, { from, to }, settings) => ({
    path: 'translate',
    json: { q, source: from, target: to, format: 'text', alternatives: 3, api_key: settings.translatorKey },
  }),

  read(status, body) {
    const { error, alternatives } = fieldsOf(body);
    if (status !== 200) throw refusal(status, error);
    const others = Array.isArray(alternatives) ? alternatives.filter((each) => typeof each === 'string') : [];
    return [translatedText(body), ...others];
  },
};
