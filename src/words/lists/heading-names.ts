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

/** Names of languages that `Intl` does not give. */
export const LANGUAGE_NAMES = {
  en: 'eng engl',
  de: 'deu ger dt',
  fr: 'fra fre franz frz',
  es: 'spa span esp castellano',
  it: 'ita ital',
  la: 'lat latina',
  ru: 'ru rus',
  ja: 'ja jp jpn',
  zh: 'zh',
  ko: 'ko',
  pt: 'pt',
  nl: 'nl',
  fa: 'farsi',
};

/** A definition is the answer only where no column is a translation. */
export const DEFINITION = /^defini/;
/** In a heading these say nothing of which column is which: "Target language", "Column 2", "Word in French". */
export const FILLER =
  /^(?:in|the|of|en|de|du|del|della|di|des|la|auf|im|language|source|target|native|foreign|column|field|side|text|additional|other|alternative|\d)$/;
