import type { Role } from './roles.js';

// What people call their columns, mostly in English, German, French, Spanish and Italian. A name of
// several words is written as one. Case and accents do not matter.

export const NAMES_BY_ROLE: Record<Role, string> = {
  word: `word words term terms front question prompt vocabulary vocab phrase phrases expression expressions
    original lemma headword side1 foreignword basicform dictionaryform verb verbs infinitive baseform v1 noun nouns adjective singular character
    characters simplified
    wort worter vokabel vokabeln begriff frage vorderseite fremdsprache fremdwort ausdruck infinitiv grundform
    nomen substantiv adjektiv einzahl
    mot mots terme termes vocabulaire recto verbe verbes infinitif baseverbale singulier
    palabra palabras termino vocabulario pregunta anverso verbo verbos infinitivo sustantivo expresion
    parola parole termine vocabolo vocaboli domanda fronte infinito singolare espressione
    woord palavra слово słowo 単語 語彙 单词 词语 生词 단어`,
  answer: `translation translations meaning meanings definition definitions back answer answers gloss side2 translated
    ubersetzung ubersetzungen bedeutung bedeutungen antwort ruckseite muttersprache
    traduction traductions sens signification verso reponse
    traduccion traducciones significado definicion respuesta reverso
    traduzione traduzioni significato definizione risposta retro
    vertaling betekenis traducao перевод значение tłumaczenie překlad översättning oversættelse oversettelse käännös
    çeviri anlamı fordítás traducere переклад 意味 訳 意思 释义 翻译 뜻 의미`,
  forms: `forms form otherforms principalparts plural plurals past pasttense pastsimple simplepast preterite
    participle pastparticiple perfect present presenttense future futuresimple genitive feminine comparative superlative conjugation
    inflection inflections traditional v2 v3
    formen stammformen mehrzahl prasens prateritum imperfekt perfekt partizip partizipii partizipperfekt genitiv
    komparativ superlativ konjugation
    formes pluriel preterit passe passesimple passecompose participe participepasse feminin conjugaison
    formas preterito pasado pasadosimple participio participiopasado femenino conjugacion gerundio
    forme plurale passato passatoremoto passatoprossimo participiopassato femminile coniugazione paradigma`,
  reading: `reading readings pronunciation ipa phonetic phonetics transcription transliteration romanization
    romanisation romanized pinyin zhuyin jyutping romaji kana hiragana katakana furigana onyomi kunyomi
    aussprache lautschrift lesung umschrift
    prononciation phonetique lecture
    pronunciacion fonetica transcripcion lectura
    pronuncia trascrizione lettura
    транскрипция произношение 読み 読み方 よみ ふりがな 拼音 音标 발음`,
  example: `example examples sentence sentences samplesentence context usage
    beispiel beispiele beispielsatz beispielsatze satz kontext
    exemple exemples phraseexemple contexte
    ejemplo ejemplos oracion frase contexto
    esempio esempi frasediesempio contesto
    voorbeeld exemplo пример 例文 例句 예문`,
  exampleTranslation: 'satzubersetzung beispielubersetzung',
  note: `note notes comment comments remark remarks hint extra info explanation description mnemonic grammar pos
    partofspeech type class wordclass wordtype gender article synonym synonyms antonym antonyms opposite etymology
    notiz notizen anmerkung anmerkungen bemerkung bemerkungen hinweis kommentar erklarung grammatik wortart
    artikel genus geschlecht synonyme
    remarque remarques commentaire commentaires explication grammaire nature genre synonymes
    nota notas comentario comentarios observaciones gramatica genero articulo tipo sinonimos
    commento commenti osservazioni grammatica genere articolo sinonimi
    примечание 備考 品詞 词性`,
  tags: `tag tags label labels category categories topic theme unit lesson chapter section week level cefr jlpt hsk
    schlagworter kategorie thema einheit lektion kapitel abschnitt woche niveau stufe
    etiquettes motscles categorie unite lecon chapitre semaine
    etiquetas categoria tema unidad leccion capitulo semana nivel
    etichette argomento unita lezione capitolo settimana livello`,
  ignored: `no nr num number id guid rank index n audio sound image picture url link frequency freq count date
    score page
    nummer bild datum seite punkte haufigkeit
    numero frequence
    imagen fecha pagina frecuencia
    immagine data frequenza`,
};

/** Names that also tell a column's language. One that has no role above stands for the word. */
export const SCRIPT_NAMES = {
  ja: 'kanji 漢字 kana hiragana katakana furigana romaji',
  zh: 'hanzi 汉字 pinyin zhuyin simplified mandarin',
  ko: 'hangul hangeul',
};

/** What a column in each language is called. `Intl` knows most of these, but takes 10 ms or more to start. */
export const LANGUAGE_NAMES = {
  en: 'english inglese ingles anglais englisch английский 英語 英文 英语 영어 engels engelska angielski en eng engl',
  it: 'italian italiano italien italienisch it ita ital',
  es: 'spanish spagnolo espanol espagnol spanisch es spa span esp castellano',
  fr: 'french francese frances francais franzosisch fr fra fre franz frz',
  de: 'german tedesco aleman allemand deutsch de deu ger dt',
  pt: 'portuguese portoghese portugues portugais portugiesisch pt',
  nl: 'dutch olandese neerlandes neerlandais niederlandisch nederlands nl',
  sv: 'swedish svedese sueco suedois schwedisch svenska',
  da: 'danish danese danes danois danisch dansk',
  no: 'norwegian norvegese noruego norvegien norwegisch norsk',
  fi: 'finnish finlandese fines finnois finnisch suomi',
  pl: 'polish polacco polaco polonais polnisch polski',
  cs: 'czech ceco checo tcheque tschechisch cestina',
  ru: 'russian russo ruso russe russisch русский ru rus',
  uk: 'ukrainian ucraino ucraniano ukrainien ukrainisch українська',
  el: 'greek greco griego grec griechisch ελληνικά',
  tr: 'turkish turco turc turkisch turkce',
  ar: 'arabic arabo arabe arabisch العربية',
  he: 'hebrew ebraico hebreo hebreu hebraisch עברית',
  hi: 'hindi',
  ja: 'japanese giapponese japones japonais japanisch 日本語 ja jp jpn',
  zh: 'chinese cinese chino chinois chinesisch 中文 zh',
  ko: 'korean coreano coreen koreanisch 한국어 ko',
  la: 'latin latino latein lat latina',
  ca: 'catalan catalano katalanisch catala',
  ro: 'romanian rumeno rumano roumain rumanisch romana',
  hu: 'hungarian ungherese hungaro hongrois ungarisch magyar',
  bg: 'bulgarian bulgaro bulgare bulgarisch',
  cy: 'welsh gallese gales gallois walisisch',
  eo: 'esperanto',
  et: 'estonian estone estonio estonien estnisch',
  fa: 'persian persiano persa persan persisch farsi',
  ga: 'irish irlandese irlandes irlandais irisch',
  hr: 'croatian croato croata croate kroatisch',
  id: 'indonesian indonesiano indonesio indonesien indonesisch',
  is: 'icelandic islandese islandes islandais islandisch',
  lt: 'lithuanian lituano lituanien litauisch',
  lv: 'latvian lettone leton letton lettisch',
  sk: 'slovak slovacco eslovaco slovaque slowakisch',
  sl: 'slovenian sloveno esloveno slovene slowenisch',
  sr: 'serbian serbo serbio serbe serbisch',
  sw: 'swahili suajili suaheli',
  th: 'thai thailandese tailandes thailandisch',
  vi: 'vietnamese vietnamita vietnamien vietnamesisch',
};

/** A definition is the answer only where no column is a translation. */
export const DEFINITION = /^defini/;
/** In a heading these say nothing of which column is which: "Target language", "Column 2", "Word in French". */
export const FILLER =
  /^(?:in|the|of|en|de|du|del|della|di|des|la|auf|im|language|source|target|native|foreign|column|field|side|text|additional|other|alternative|\d)$/;
