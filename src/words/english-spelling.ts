export type Rewrite = readonly [RegExp, string | ((match: string) => string)];

const anyOf = (stems: string) => `(${stems.trim().split(/\s+/).join('|')})`;

// The stems are listed because the patterns alone would join other words: four and for, filled and filed.
const OUR = anyOf(`
  arb ard arm behavi cand clam clang col demean enam endeav fav ferv flav glam harb hon hum lab neighb od
  parl ranc rig rum sav savi splend succ tum val vap vig`);
const RE = anyOf(`
  calib cent fib goit lit louv lust meag met mit nit och reconnoit sab saltpet scept sepulch somb spect theat`);
const DOUBLED_L = anyOf(`
  barrel bevel cancel carol channel chisel council counsel cruel devil dial dishevel drivel duel enamel equal fuel
  funnel gravel grovel gruel imperil initial jewel kennel label level libel marshal marvel medal model panel parcel
  pedal pencil pummel quarrel ravel revel rival shovel shrivel signal snivel snorkel spiral stencil swivel
  total towel tranquil travel trial tunnel wool yodel`);

/** British, then American. Each also covers its regular endings. */
const WORDS = `
  aeroplane:airplane aeon:eon aluminium:aluminum anaem:anem anaesth:anesth appal:appall archaeo:archeo
  artefact:artifact axe:ax baulk:balk caesium:cesium cheque:check chequer:checker chilli:chili cosy:cozy
  cosi:cozi defence:defense diarrhoea:diarrhea distil:distill doughnut:donut draught:draft dreamt:dreamed
  burnt:burned leant:leaned leapt:leaped learnt:learned smelt:smelled spelt:spelled spilt:spilled
  spoilt:spoiled encyclopaed:encycloped enquir:inquir enrol:enroll enthral:enthrall faec:fec foet:fet
  fulfil:fulfill furore:furor gaol:jail grey:gray gramme:gram kilogramme:kilogram gynaec:gynec haem:hem
  instalment:installment instil:instill jewellery:jewelry judgement:judgment kerb:curb ageing:aging
  acknowledgement:acknowledgment lasagne:lasagna leukaem:leukem licence:license likeable:likable
  liquorice:licorice manoeuvre:maneuver manoeuvred:maneuvered manoeuvring:maneuvering maths:math
  mediaeval:medieval miaow:meow mollusc:mollusk mould:mold moult:molt moustache:mustache mum:mom mummy:mommy
  nought:naught oesophag:esophag oestrogen:estrogen offence:offense omelette:omelet orthopaed:orthoped
  paed:ped palaeo:paleo phoney:phony plough:plow practise:practice practised:practiced practising:practicing
  pretence:pretense programme:program pyjama:pajama rouble:ruble sceptic:skeptic sizeable:sizable
  skilful:skillful smoulder:smolder speciality:specialty storey:story storeys:stories sulph:sulf titbit:tidbit
  tyre:tire whisky:whiskey wilful:willful worshipped:worshiped worshipping:worshiping yoghurt:yogurt
  adaptor:adapter amongst:among carburettor:carburetor dependant:dependent drily:dryly flyer:flier
  liveable:livable pedlar:peddler saleable:salable snowplough:snowplow specialities:specialties tsar:czar
  catalogued:cataloged cataloguing:cataloging worshipper:worshiper afterwards:afterward backwards:backward forwards:forward towards:toward upwards:upward downwards:downward`;
const AMERICAN = new Map(
  WORDS.trim()
    .split(/\s+/)
    .map((pair) => pair.split(':') as [string, string]),
);
/** These are no words by themselves, so anything may follow them. */
const STEM =
  /^(?:anaem|anaesth|archaeo|cosi|encyclopaed|enquir|faec|foet|gynaec|haem|leukaem|oesophag|orthopaed|paed|palaeo|sulph)$/;
const spellings = [...AMERICAN.keys()].sort((a, b) => b.length - a.length);
const listed = (areStems: boolean) => spellings.filter((each) => STEM.test(each) === areStems).join('|');
const ENDING = '(?=(?:s|ed|ing|y|ly|ish|er|est|ier|iest|less|ments?|al|ally|ism|book)?\\b)';

/** Turns British spellings into American ones. */
export const AMERICAN_SPELLING: Rewrite[] = [
  [
    new RegExp(`\\b(?:(?:${listed(false)})${ENDING}|${listed(true)})`, 'g'),
    (british) => AMERICAN.get(british) ?? british,
  ],
  [new RegExp(`${OUR}our`, 'g'), '$1or'],
  [new RegExp(`${RE}r(?:e(?=s?\\b|piece|fold|glass|board)|(?=ed\\b|ing\\b))`, 'g'), '$1er'],
  [new RegExp(`${DOUBLED_L}l(?=[eio])`, 'g'), '$1'],
  [
    /\b[a-z]{3,}[^aeou ]is(?=e|ing|a[bt])/g,
    (stem) =>
      /(?:v|w|prec|conc|exerc|prom|surpr|advert|parad)is$/.test(stem) ? stem : `${stem.slice(0, -1)}z`,
  ],
  [/(anal|paral|catal)ys(?=e|ing)/g, '$1yz'],
  [/\b((?:anal|catal|dial|monol)og)ue(?=s?\b)/g, '$1'],
];

const SHORT_FORMS: Record<string, string> = {
  "can't": 'can not',
  cannot: 'can not',
  "won't": 'will not',
  "n't": ' not',
  "'m": ' am',
  "'re": ' are',
  "'ve": ' have',
  "'ll": ' will',
};

/** Writes contractions out. Only after a pronoun is 's surely "is". */
export const CONTRACTIONS: Rewrite[] = [
  [/(?:\b(?:can't|cannot|won't)|n't|'(?:m|re|ve|ll))\b/g, (short) => SHORT_FORMS[short] as string],
  [/\b(it|s?he|t?here|that|what|where|who|how)'s\b/g, '$1 is'],
];
