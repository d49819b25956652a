/**
 * How each language's textbooks write their lists. Every field is lower-case words with spaces between them, and `_`
 * stands for a space inside one.
 */
export interface Conventions {
  /** Each with its genders: `m`, `f`, `n` or `c` (common), and capitals for the plural. */
  definite?: string;
  indefinite?: string;
  partitive?: string;
  /** A letter that stands for an article: `r:der`. */
  shortArticles?: string;
  /** Nouns that are another word in another gender, with those genders unless they are `mf`. */
  homographs?: string;
  /** Feminine nouns that start so take the masculine article: "el agua". */
  masculineBefore?: RegExp;
  reflexives?: string;
  /** Matches a reflexive pronoun that follows its verb: "uczyć się". */
  reflexiveAfter?: RegExp;
  infinitive?: string;
  /** Matches an infinitive, where no word marks one. */
  verb?: RegExp;
  /** Subject pronouns and possessives. */
  pronouns?: string;
  prepositions?: string;
  /** Verbs that mean something else without their preposition: "look for". */
  phrasalVerbs?: string;
  /** Words that start a phrase and are not its point: "to have", "every". */
  leaders?: string;
  /** Sets of words, with `|` between them, that can take each other's place in a phrase. */
  swaps?: string;
  /** Fixed phrases, whose last word no slash replaces: "in front of", "take place". */
  compounds?: string;
  /** `written_out=abbreviation,abbreviation`. */
  placeholders?: string;
  /** The verb that is part of a placeholder: "to do sth". */
  placeholderVerbs?: string;
  /** `word=what,may,replace,it`. */
  standIns?: string;
  /** Labels that are read as such only with a full stop or a colon. */
  labels?: string;
  /** `ending:what,it,replaces`. After a `+` stands what it is added to. */
  endings?: string;
  /** Captures the stem of a word that is listed with an ending, which another one replaces: "dieser, -e". */
  inflected?: RegExp;
  /** The language's own abbreviations, each with what the grammar reads in its place. */
  shorthand?: [RegExp, string][];
  /** Words that a comma ties to what follows: "yes, please". */
  greetings?: string;
  /** Words that a comma ties to what went before: "good morning, sir". */
  addresses?: string;
  /** Words that a comma ties only to one of `greetings`, with the rest of their phrase: "hello, darling". */
  afterGreetings?: string;
  /** Phrases that mean the same as one of `addresses`, and so are listed beside it. */
  courtesies?: string;
  conjunctions?: string;
}

export const CONVENTIONS: Record<string, Conventions> = {
  en: {
    infinitive: 'to',
    definite: 'the',
    indefinite: 'an a',
    pronouns: 'i you he she it we they my your his her its our their him them me us himself herself itself',
    prepositions: 'to for with about of at from on in into by',
    phrasalVerbs:
      'look get take give put turn go come pick run make break call stand fall see be do ask care count have',
    leaders:
      "be have do make take get go play feel good happy merry last next every this that there how what very too once it's i'm",
    swaps: `on off up down in out into to by from at for with about over under inside outside back away before after
      through across along past around round behind above below near between towards onto against without |
      am is are was were | has have had | do does did | this that these those | much many | some any | switch turn put |
      make take do have get give go play watch | left right | red white black green blue brown blond fair dark |
      older younger elder big little | first last next | long short | hot cold | morning afternoon evening night |
      day week month year | brother sister | mother father | good bad | a an the | open close shut | win lose |
      sit lie | come go | wake get | hands face hair teeth |
      football tennis basketball volleyball baseball golf hockey rugby chess cards | piano guitar violin drums flute |
      tea coffee milk water juice wine beer | orange apple tomato grape lemon | breakfast lunch dinner supper |
      bus train car bike plane boat taxi tram railway police | primary secondary elementary middle high |
      sunny cloudy windy rainy foggy | hungry thirsty | spring summer autumn winter | north south east west |
      english french german spanish italian | son daughter | husband wife | boy girl | upper lower | early late`,
    compounds:
      'in_front_of because_of instead_of out_of on_top_of in_spite_of a_lot a_lot_of lots_of next_to close_to due_to up_to according_to thanks_to prior_to apart_from far_from along_with take_place take_part take_care make_sure make_use get_ready get_married fall_asleep pay_attention',
    placeholders: `something=sth,smth,s.th,sthg,smt,s.t,s/t,s/th somebody=someone,s/o,s/b,sb,smb,s.o,s.b,sbd,smn,so.
      somebody's=someone's,sb's,sb.'s,smb's,s.o.'s somewhere=swh,smwh`,
    placeholderVerbs: 'do doing',
    standIns: "one's=your,my oneself=yourself,myself",
    endings: 'ies:y ves:f,fe one:body',
    shorthand: [[/^s\/he(?= |$)/, 'he/she']],
    labels: `n v vb vt vi adj adv prep conj pron interj art num det aux sg sing pl plur masc fem neut inf infml fml coll
      colloq fam fig lit sl abbr irr irreg tr trans intr intrans refl ger pp subj ind acc dat gen nom abl esp usu
      here also noun verb adjective adverb informal formal slang plural singular ae be bre ame us uk br am brit phr`,
    greetings:
      'yes no oh fine okay see_you see_you_later see_you_soon happy_birthday hello hi goodbye farewell bye sorry excuse_me thanks thank_you welcome good_morning good_afternoon good_evening good_night',
    afterGreetings: `darling dear teacher doctor class ladies gentlemen guys boys girls kids friend friends mom mother father
      grandma grandpa professor officer where where's when who can could how_are`,
    addresses:
      "sir madam mr mrs ms ma'am miss please thanks thank_you everyone everybody children my_friend mum dad too isn't_it",
    courtesies: `you're_welcome you_are_welcome here_you_are here_you_go there_you_go go_ahead come_in not_at_all
      many_thanks thanks_a_lot thank_you_very_much as_well too_much all_of_them all_people each_one young_lady`,
    conjunctions: 'but because if when that which who',
  },
  de: {
    definite: 'der:m die:fMFN das:n',
    indefinite: 'ein:mn eine:f einen:m',
    partitive: 'den:mMFN dem:mn',
    shortArticles: 'r:der e:die s:das',
    homographs: `see band:mfn leiter kiefer steuer:fn tor:mn gehalt:mn schild:mn erbe:mn heide kunde mark:fn bauer:mn
      golf:mn hut junge:mn laster:mn messer:mn stift:mn tau:mn verdienst:mn flur weise otter mast moment:mn pony:mn
      bund:mn harz:mn marsch mangel gefallen:mn ekel:mn reis:mn`,
    reflexives: 'sich',
    pronouns:
      'ich du er sie es wir ihr man mein dein sein unser euer meine deine seine ihre mir dir ihm ihn mich dich ihnen',
    prepositions: 'an auf aus bei für gegen in mit nach über um unter von vor zu',
    leaders: 'ist sind jemand guten gute jeden jede letzte letzten nächste nächsten am im zum zur',
    swaps: `an auf aus bei für gegen in mit nach über um unter von vor zu ein ab durch hinter neben |
      im ins am ans zum zur vom beim | guter schlechter | gute schlechte | gutes schlechtes | vorbei vorüber | des der | ist sind | hat haben | links rechts |
      morgen tag abend | gut schlecht | warm kalt | leute menschen personen | hunger durst | spielen üben |
      stellen beantworten | bruder schwester | gibt gab`,
    placeholders: `etwas=etw jemandem=jdm,jmdm,jm,j-m,jmdm jemanden=jdn,jmdn,jn,j-n jemandes=jds,jmds,j-s
      jemand=jd,jmd,jem,j-d`,
    labels: `hier auch wörtl ugs umg übertr subst akk dat gen nom abl mask fem neutr sg pl mz ez adj adv präp konj
      geh hum pej vulg indekl inf trennb unr abk bes österr schweiz südd nordd etwa jur med bzw usw bildl wörtlich perfekt`,
    endings: 'in:e,+ innen:+ r:+e s:+e n:+e m:+e e:+ er:+ es:+ en:+',
    inflected: /^(dies|jen|jed|welch|manch|solch|all|ander|eigen|\p{Ll}+st|letzt|zweit|dritt)er$/u,
    shorthand: [
      [/(^|[,;] )s\. ?(?=\p{Ll}{3})/u, '$1sich '],
      [/^(d(?:er|ie|as) \p{Lu}\p{L}{1,40})\((?=[-–¨"](?!in\b)|die \p{Lu})/u, '$1 ('],
      [/(etw\.|j[dm]{0,2}[mn]\.) \(([ADG])\)/, '$1 (+ $2)'],
      [/der-[,/] ?die-[,/] ?das(selbe|jenige)/, 'der$1; die$1; das$1'],
      // "komm! kommt!"
      [/^(\p{Ll}[^!]{0,40}!) (?=\p{Ll}[^?.]{0,100}!$)/u, '$1; '],
      [
        /(^|[ (])(an|auf|aus|bei|für|gegen|in|mit|nach|über|um|unter|von|vor|zu) ([ADG])(?=$|\))/,
        '$1$2 + $3',
      ],
    ],
    greetings:
      'ja nein gut ach oh hallo danke entschuldigung tschüss guten_morgen guten_tag guten_abend gute_nacht',
    afterGreetings: 'schatz mama papa oma opa leute wo wann wie_geht',
    addresses: 'bitte danke herr frau mein_herr meine_dame kinder oder nicht_wahr',
    courtesies: 'gern_geschehen vielen_dank danke_schön bitte_schön bitte_sehr keine_ursache',
    conjunctions: 'dass ob wenn weil aber was wie wo bis sondern desto um',
  },
  fr: {
    definite: "le:m la:f les:MF l':mf",
    indefinite: 'un:m une:f des:MF',
    partitive: "du:m de_la:f de_l':mf",
    homographs: `tour livre poste mode manche voile vase poêle moule somme mémoire page physique critique crêpe mousse
      pendule greffe solde mort garde guide politique merci moral foudre vapeur cartouche faune pupille ombre
      aide espace office œuvre période platine carpe barbe champagne`,
    reflexives: "se s'",
    verb: /(?:er|ir|re)$/,
    pronouns: 'je tu il elle lui eux leur moi toi on nous vous ils elles mon ma mes ton ta tes son sa ses',
    prepositions: 'à au aux de du avec pour sur en dans par chez contre',
    leaders: 'avoir être faire aller prendre jouer bon bonne chaque ce cette au aux',
    swaps: `à de avec pour sur sous en dans par au aux du | est sont | gauche droite | faim soif | chaud froid |
      ce cet cette ces | quel quelle | bon bonne | matin soir | petit grand | te vous | beau mauvais | frère sœur | thé café`,
    compounds: 'près_de à_côté_de loin_de à_cause_de grâce_à en_face_de au_lieu_de autour_de',
    placeholders:
      "quelque_chose=qc,qch,qqch,qqc,qq_ch,qchose quelqu'un=qn,qqn,qq,qqun quelque_part=qp,qqpart",
    placeholderVerbs: 'faire',
    labels: 'ici aussi fam fig pop arg litt loc inv invar subj ind qqf nom verbe pron prép',
    endings: `e:+ es:+ s:+ x:+u ne:+n le:+l te:+t se:x,r,+s sse:x ve:f euse:eux,eur rice:eur trice:teur ère:er
      ière:ier ive:if enne:en ienne:ien onne:on elle:el,eau ette:et ète:et che:c ce:x aux:al,ail`,
    shorthand: [[/(\p{Ll}{3})\.(n?e)$/u, '$1($2)']],
    greetings: 'oui non bien oh bonjour bonsoir salut merci pardon au_revoir bonne_nuit excusez-moi',
    afterGreetings: 'maman papa chéri chérie docteur mesdames messieurs où comment',
    addresses: "monsieur madame mademoiselle merci s'il_vous_plaît s'il_te_plaît les_enfants n'est-ce_pas",
    courtesies: 'merci_beaucoup je_vous_en_prie de_rien',
    conjunctions: 'mais si quand parce',
  },
  es: {
    definite: 'el:m la:f los:M las:F',
    indefinite: 'un:m una:f unos:M unas:F',
    masculineBefore: /^h?[aá]/,
    verb: /[aeií]r(?:se)?$/,
    homographs: `capital cura cometa corte frente orden papa pendiente policía guía cólera coma editorial margen
      parte pez radio mañana final clave doblez moral cámara guardia vocal batería defensa`,
    pronouns: 'yo tú él ella usted nosotros nosotras vosotros vosotras ellos ellas ustedes mi tu su',
    prepositions: 'a de con en por para sobre',
    leaders: 'ser estar tener hacer ir jugar tocar dar tomar hace buenos buenas cada este esta al',
    swaps: `a de con en por para sobre sin | ser estar | es son está están | izquierda derecha | frío calor |
      hambre sed | mayor menor | tardes noches | me te le`,
    compounds: 'cerca_de al_lado_de junto_a delante_de detrás_de antes_de después_de frente_a',
    placeholders: 'algo=a/c alguien=alg,algn,algu,alguien',
    placeholderVerbs: 'hacer',
    labels: 'aquí también sust fam coloq loc amér lat esp mex',
    endings:
      'a:o,e,+l,+n,+r,+és,+z as:os,es,o os:o n:+a,+e es:+ s:+ ora:or esa:és ona:ón ana:án triz:tor se:+r',
    greetings: 'sí no hola adiós gracias perdón bien buenos_días buenas_tardes buenas_noches',
    afterGreetings: 'amigo amiga amigos chicos mamá papá profesor profesora doctor dónde cómo',
    addresses: 'señor señora señorita por_favor gracias verdad',
    courtesies: 'muchas_gracias de_nada',
    conjunctions: 'pero si cuando porque',
  },
  it: {
    definite: "il:m lo:m la:f i:M gli:M le:F l':mf",
    indefinite: "un:m uno:m una:f un':f",
    verb: /[aei]r(?:e|si)$/,
    homographs:
      'fine capitale fronte radio boa lama pianeta moto finale morale rosa fonte carcere noce metro camerata',
    pronouns: 'io tu lui lei egli ella noi voi loro mio mia tuo tua suo sua',
    prepositions: 'a di da con in su per',
    leaders: 'essere avere fare andare stare giocare prendere fa buon buona ogni questo questa al',
    swaps: 'a di da con in su per | è sono | destra sinistra | caldo freddo | fame sete | maggiore minore',
    compounds: 'vicino_a accanto_a davanti_a prima_di fino_a insieme_a',
    placeholders: 'qualcosa=qc,qlco,qlcs,qcs,qcsa,qlsa qualcuno=qn,qlcu,qlcn,qcn,qcno,qd',
    placeholderVerbs: 'fare',
    labels: 'qui anche agg avv sost sm sf s.m s.f cong inv',
    endings: 'a:o,e i:o,e,a e:a,o,i rice:ore trice:tore essa:e,o si:e',
    greetings: 'sì no ciao buongiorno buonasera grazie scusi bene',
    addresses: 'signore signora signorina per_favore grazie vero',
    courtesies: 'grazie_mille molte_grazie per_piacere per_cortesia',
    conjunctions: 'ma se quando perché',
  },
  pt: {
    definite: 'o:m a:f os:M as:F',
    indefinite: 'um:m uma:f uns:M umas:F',
    homographs: 'capital cabeça caixa cura grama guia rádio moral polícia nascente lotação',
    reflexives: 'se',
    reflexiveAfter: /-se(?= |$)/,
    pronouns: 'eu tu ele ela você nós eles elas vocês meu minha seu sua',
    prepositions: 'a de com em por para',
    leaders: 'ser estar ter fazer ir jogar dar tomar bom boa',
    swaps: 'a de com em por para | ser estar | direita esquerda | tarde noite | fome sede',
    placeholders: 'algo=a.c,alguma_coisa alguém=alg',
    endings: 'a:o,e,+r,+l,+ês as:os,es s:+ ã:ão ora:or esa:ês',
    greetings: 'sim não olá obrigado obrigada',
    addresses: 'senhor senhora por_favor obrigado obrigada',
    courtesies: 'muito_obrigado muito_obrigada se_faz_favor',
  },
  nl: {
    definite: "de:cCN het:n 't:n",
    indefinite: 'een:cn',
    homographs:
      'bal:cn blik:cn bos:cn pad:cn stof:cn veer:cn punt:cn patroon:cn portier:cn hof:cn kop:cn idee:c',
    reflexives: 'zich',
    infinitive: 'te',
    pronouns: 'ik jij je u hij zij ze het wij we jullie mijn jouw zijn haar',
    prepositions: 'aan op uit bij voor in met naar over om van',
    swaps: 'aan op uit bij voor in met naar over om van af | is zijn | links rechts',
    placeholders: 'iets=iets iemand=iem,iemd',
    labels: 'hier ook o mv ev znw ww bn bw vz',
    endings: 'e:+ s:+ en:+ es:+ in:+',
    greetings: 'ja nee hallo dag',
    addresses: 'meneer mevrouw alstublieft alsjeblieft dank_je dank_u',
  },
  la: {
    shorthand: [
      [/ (?:mit|with|avec|con|met) (?=\p{L}{3})/u, ' + '],
      [/us 3$/, 'us, -a, -um'],
      // "fortis, e" and "niger/gra/grum"
      [/(\p{L}is), e(?=$|[ ,;])/u, '$1, -e'],
      [/(\p{L}er)\/(\p{L}{0,2}ra)\/(\p{L}{0,2}rum)(?!\p{L})/u, '$1, -$2, -$3'],
      // "rosa f. (Gen. rosae)"
      [/^(\p{L}+) ([mfn]\.) \((?:2\. ?F\. |Gen\. )?(\p{L}+(?:ae|[iī]|is|[uū]s|um))\)$/u, '$1, $3 $2'],
      // "voco, -as (vocavi, -atum)"
      [/^(\p{L}+, -\p{L}+) \((\p{L}+, -?\p{L}+)\)$/u, '$1, $2'],
      // The number of a conjugation, and a dash for a form that the verb lacks: "timere (timeo 2, timui, -)".
      [/(\p{L}[oō]r?) [1-4M]\.?(?=,)/u, '$1'],
      [/, ?[-–—]{1,3}(?=\)|$)/, ''],
    ],
    prepositions: 'a ab ad cum de e ex in',
    placeholders: 'aliquid=alqd aliquem=alqm alicui=alci alicuius=alcis aliquo=alqo aliqua_re=alqa_re',
    labels: 'abl acc akk dat gen voc dep indecl perf ppp aci',
  },
  ca: {
    definite: "el:m la:f els:M les:F l':mf",
    indefinite: 'un:m una:f',
    homographs: 'fi pols son clau llum vall capital ordre',
    endings: 'a:e,o,+',
  },
  sv: {
    indefinite: 'en:c ett:n',
    infinitive: 'att',
    reflexiveAfter: / sig(?= |$)/,
    placeholders: 'något=ngt någon=ngn',
  },
  da: {
    indefinite: 'en:c et:n',
    infinitive: 'at',
    reflexiveAfter: / sig(?= |$)/,
    placeholders: 'noget=ngt nogen=ngn',
  },
  no: { indefinite: 'en:mf et:n', partitive: 'ei:f', infinitive: 'å', reflexiveAfter: / seg(?= |$)/ },
  ro: {
    indefinite: 'un:mn o:f',
    infinitive: 'a',
    reflexives: 'a_se se',
    pronouns: 'eu tu el ea noi voi ei ele',
    endings: 'ă:u,+',
  },
  el: { definite: 'ο:m η:f το:n οι:MF τα:N', endings: 'η:ος α:ος ο:ος ή:ός ά:ός ό:ός' },
  grc: {
    definite: 'ὁ:m ἡ:f τό:n τὸ:n οἱ:M αἱ:F τά:N τὰ:N',
    endings: 'η:ος α:ος ον:ος ή:ός ά:ός όν:ός ου:ος,ον,ης οῦ:ός,όν,ής ης:η,α ῆς:ή ας:α',
  },
  ru: {
    endings: 'ая:ый,ий,ой ое:ый,ий,ой яя:ий ее:ий ые:ый,ой ие:ий,ой',
    labels: 'м ж ср мн ед разг сов несов нсв св зд перен букв сущ гл прил нареч',
    pronouns: 'я ты он она оно мы вы они мой моя твой твоя его её',
    placeholders: `кого_либо=кого-л,кого-либо,кого-то кому_либо=кому-л,кому-либо,кому-то кем_либо=кем-л,кем-либо,кем-то
      что_либо=что-л,что-либо,что-то чего_либо=чего-л,чего-либо,чего-то чему_либо=чему-л,чему-либо,чему-то
      чем_либо=чем-л,чем-либо,чем-то`,
  },
  uk: { pronouns: 'я ти він вона воно ми ви вони', endings: 'а:ий е:ий я:ій є:ій і:ий' },
  cs: {
    reflexiveAfter: / s[ei](?= |$)/,
    pronouns: 'já ty on ona ono my vy oni',
    endings: 'á:ý é:ý',
    placeholders: 'něco=něco někoho=někoho někomu=někomu',
  },
  sk: { reflexiveAfter: / s[ai](?= |$)/, endings: 'á:ý é:ý' },
  hr: { reflexiveAfter: / se(?= |$)/ },
  pl: {
    reflexives: 'się',
    reflexiveAfter: / się(?= |$)/,
    pronouns: 'ja ty on ona ono my wy oni one',
    endings: 'a:y,i e:y',
    placeholders: 'coś=coś kogoś=kogoś komuś=komuś',
  },
};

/** Labels that are no word in any of these languages, and so need no full stop after an answer. */
export const BARE_LABELS = `m f n nm nf nt mf m/f f/m mpl fpl npl nmpl nfpl nmf pl sg adj adv prep conj pron vt vi vb
  vtr akk abl m.pl f.pl n.pl n.m n.f infml fml BE AE BrE AmE [U] [C]`;
/** Words that are part of the label after them: "nur Sg.", "c. abl." */
export const LABEL_QUALIFIERS = 'nur meist kein no only usually phr c. b. w. w/';
/** Labels that give a noun's gender. */
export const GENDER_LABELS = `m:m nm:m n.m:m sm:m s.m:m masc:m mask:m f:f nf:f n.f:f sf:f s.f:f fem:f n:n nt:n neut:n
  neutr:n mpl:M m.pl:M nmpl:M fpl:F f.pl:F nfpl:F npl:N m/f:mf f/m:mf mf:mf nmf:mf`;
/** Labels that bring in another form of the word: "pl. children". */
export const FORM_LABELS = 'pl plur plural mz mv gen pp past perf prät comp sup мн ج';
/** What the endings of a Latin entry replace, and the endings that lists write without a dash. */
export const LATIN = {
  stemEnd: /(?:[aei]re|eor|ior|eo|io|or|us|um|is|as|es|ae|[aeo])$/,
  ending: /^(?:a|um|ae|i|is|us|ei|orum|arum|[aei]re|[aei]ri|avi|atum|atus|onis|oris|atis)$/,
};
/** The prefixes that German lists mark off from their verb: "an|rufen". */
export const SEPARABLE_PREFIXES = `ab an auf aus bei dar ein fern fest her hin los mit nach statt teil um vor vorbei weg
  weiter zu zurück zusammen kennen`;
