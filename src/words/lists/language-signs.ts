// What gives a language away in a list, besides the articles and other small words in notation/conventions.ts.

/** A language's letters beyond a to z, spellings that are far commoner in it than in others, and those that are rare in it. */
export type Signs = [letters: string, common?: RegExp, rare?: RegExp];

export const LATIN_SIGNS: Record<string, Signs> = {
  en: [
    '',
    /th|sh|wh|gh(?![ei])|ck$|oa|ow|aw|ew|ea(?![ur]|$)|ing$|ness$|ful$|ous$|[a-z]{2}y$|[^i]ed$|oo[dlmt]|ee[dklnpt]|[aiou][kv]e$|[bcdgkpt]le$|[aeiou]r[dkm]$|ll$|[rt]ch$|^kn|^wr|^y/,
    /[aiou]$/,
  ],
  de: [
    'äöüß',
    /sch|ung$|[hk]eit|lich$|ig$|[^g]cht|tz|pf|[aeou]h[lmnr]|ei[bcfstz]|[bcfghkmnst]en$|^z[uw]/,
    /[aiouy]$|c[^hk]/,
  ],
  fr: [
    'àâçéèêëîïôùûœ',
    /eau|[aeu]ux$|eur$|euse$|oi[rstex]|ou[cjpv]|que$|ier$|ais|ill[eo]|ette$|^[dsj]'|é$|ée|[^aeiou]re$|[^aeiou][ei]r$|[ae]nt$|nne|[^aeiou]ie$/,
    /[kw]|[ao]$|[^aeiou]y$/,
  ],
  es: [
    'áéíóúüñ¿¡',
    /ción$|dad$|[aií]r(?:se)?$|ue[bglnrsv]|ie[mn][dpt][aeo]|^ll|ll[ao]r|j[ao]|[aio]d[ao]$|[ao]s$|ía$|[^aeiou]er$|[^aeiou]o$/,
    /[kw]|ss|tt|[^aeiouáéíóúdlnrsyz]$/,
  ],
  it: [
    'àèéìòù',
    /zz|cch|gli|ggi|cci|ione$|[aei]r(?:e|si)$|tt[aio]|uo[cmnv]|[ae]ll[aio]$|gn[ao]|ss[ao]$|[aeiou]t[ao]$|à$|[^aeiou][io]$|([bcdfgmnp])\1[aeio]$/,
    /[jkwxy]|[^aeiouàèéìòù]$/,
  ],
  pt: [
    'áàâãçéêíóôõú',
    /ão|ões|nh[ao]|lh[aeo]|dade$|eir[ao]$|ç[ao]|[aei]r$|[^aeiou]o$|[ao]s$/,
    /[kwy]|ll|tt|[^aeiouáãéêóôlmrsz]$/,
  ],
  nl: ['ëïé', /ij|aa|oe[dkmnp]|ui[dkst]|uu|^z[aeio]|sch[aor]|heid$|[^aeiou]en$/, /[aiouy]$/],
  la: ['āēīōūȳăĕĭŏŭ', /[^ao]us$|um$|ae$|[aei]re$|[^aeo]is$|^qu[aio]/, /[kwz]|[^aeiouāēīōūclmnrstx]$/],
  sv: ['åäöé', /^[hstk]j|ck[ao]|[äå].*a$/],
  da: ['æøåé'],
  nb: ['æøåé'],
  fi: ['äö', /ää|yy|ii|uu|kk|inen$/],
  pl: ['ąćęłńóśźż', /[csr]z/],
  cs: ['áčďéěíňóřšťúůýž'],
  sk: ['áäčďéíĺľňóôŕšťúýž'],
  hr: ['čćđšž'],
  hu: ['áéíóöőúüű', /sz|gy|cs/],
  ro: ['ăâîșşțţ'],
  tr: ['âçğıöşü', /m[ae]k$/],
  ca: ['àçéèíïòóúü', /ny|tx|ció$|l·l/, /[kw]|[^aeiou]o$/],
  vi: ['àáâãèéêìíòóôõùúýăđĩũơưạảấầẩẫậắằẳẵặẹẻẽếềểễệỉịọỏốồổỗộớờởỡợụủứừửữựỳỵỷỹ'],
};

/** A script, then each language that is written in it with what it needs to show. The first that fits counts. */
export const SCRIPT_SIGNS: [script: RegExp, languages: Record<string, RegExp>][] = [
  [
    /[\p{sc=Han}ぁ-ヿ]/u,
    { ja: /[ぁ-ヺ]/, zh: /[这们说么吗谢书车饭你她妈见钱门马鸟鱼电话喝吃]|\p{sc=Bopomofo}/u },
  ],
  [/\p{sc=Hangul}/u, { ko: /./ }],
  [/\p{sc=Cyrillic}/u, { uk: /[їєґ]/, sr: /[ђћ]/, ru: /^[^әғқңөүіў]*[ыэё][^әғқңөүіў]*$/ }],
  [/\p{sc=Greek}/u, { grc: /[\u1F00-\u1FFF]/, el: /./ }],
  [/\p{sc=Arabic}/u, { ur: /[ٹڈڑے]/, fa: /[پچژگکی]/, ar: /[ةيك]/ }],
  [/\p{sc=Hebrew}/u, { he: /./ }],
  [/\p{sc=Thai}/u, { th: /./ }],
  [/\p{sc=Devanagari}/u, { hi: /./ }],
];
