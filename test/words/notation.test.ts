import { describe, expect, test } from 'vitest';
import { atOnce } from '../../src/base/work.js';
import { choicesFor } from '../../src/games/choices.js';
import { CardSet } from '../../src/words/cards.js';
import { Deck } from '../../src/words/deck.js';
import { judge } from '../../src/words/judge.js';
import { acceptedAnswers, shownAnswer, shownForm } from '../../src/words/notation/shown.js';
import { reversed } from '../../src/words/reverse.js';

function imported(languages, ...entries) {
  const set = new CardSet(languages);
  for (const [word, cell, details] of entries)
    expect(set.add({ word, answers: [cell], ...details })).toBeUndefined();
  return set.cards;
}

/** The card that asks for this cell, when the cell was a list's translation and when it was its word. */
function bothWays(to, cell) {
  const [forward] = imported({ from: 'xx', to }, ['prompt', cell]);
  const cards = imported({ from: to, to: 'xx' }, [cell, 'prompt']);
  return [forward, ...atOnce(reversed({ from: to, to: 'xx', cards })).cards];
}

const rightOnes = (card, judging, texts) =>
  texts.filter((typed) => judge(typed, card, { from: 'xx', ...judging }).verdict === 'right');
const listOf = (texts) => (texts ? texts.split(' | ') : []);

// The language, the cell, what is right and what is wrong.
test.each([
  ['la', 'regere; rego; rexi; rectum', 'regere | regere, rego, rexi, rectum', ''],
  ['la', 'hortus; -i', 'hortus | horti', 'i | -i'],
  ['la', 'longus; -a; um', 'longus | longa', 'a | um'],
  ['la', 'et; atque', 'et | atque', ''],
  ['la', 'brevis, e', 'brevis | breve', 'e'],
  ['la', 'niger/gra/grum', 'niger | nigra', 'gra | grum'],
  ['la', 'rosa f. (2.F. rosae)', 'rosa | rosa, rosae', 'f'],
  ['la', 'voco, -as (vocavi, -atum)', 'voco | voco, vocas, vocavi, vocatum', 'as'],
  ['la', 'latere (lateo 2, latui, -)', 'latere | latere, lateo, latui', '2'],
  ['de', 'Hör/Hört zu!', 'hör zu | hört zu', 'hör'],
  ['de', 'Danke!/Hab vielen Dank!', 'danke | hab vielen Dank', 'danke vielen Dank'],
  ['de', 'Er ist Schüler/-in.', 'er ist Schüler | er ist Schülerin', 'er ist in'],
  ['de', 'im/ins Kino', 'im Kino | ins Kino', 'im'],
  ['de', 'be-/verarbeiten', 'bearbeiten | verarbeiten', 'be'],
  ['de', 'der-, die-, dasjenige', 'derjenige | diejenige', 'der'],
  ['de', 'komm! kommt!', 'komm | kommt', ''],
  ['de', 'eilen, s.beeilen', 'sich beeilen | beeilen', 's'],
  ['de', 'das Dach(¨-er)', 'das Dach | das Dach, die Dächer', 'er'],
  ['es', 'visitar algo/a alguien', 'visitar | visitar algo | visitar a alguien', 'visitar alga | a alguien'],
  ['es', '¡Bienvenido/a!', 'bienvenido | bienvenida', 'a'],
  ['fr', 'parler de qc/à qn', 'parler de qc | parler à qn', 'à qn'],
  ['fr', 'le bal/le gala', 'le bal | le gala', 'le balle gala'],
  ['fr', "s'arrêter/faire halte", "s'arrêter | faire halte", "s'arrêter halte"],
  ['en', 'a lot/very much', 'a lot | very much', 'a lot much'],
  ['en', 'everybody/one', 'everybody | everyone', 'one'],
  ['en', 'to do/make the beds', 'do the beds | to make the beds', 'do | make'],
  ['en', 'to go up/down the hill', 'go up the hill | go down the hill', 'go up | down the hill'],
  ['en', 'he / she / it runs', 'he runs | it runs', 'he | she'],
  ['en', 'to play chess/cards', 'play cards | play chess', 'cards'],
  ['en', 'there was/were', 'there were', 'were'],
  ['en', 'living room/lounge', 'lounge | living room', 'living'],
  ['en', 'to go out/leave', 'leave | go out', 'go leave'],
  ['en', 'in front of/before', 'before | in front of', 'in front before'],
  ['en', 'to shut/to close', 'shut | close | close, shut | shut/close', 'shut, open'],
  ['en', 'red/white wine', 'red wine | white wine', 'red'],
  ['en', 'sing, sang, sung', 'sing | sing sang sung | sing - sang - sung', 'sing, sang, singed'],
  ['en', 'be, was/were, been', 'be | be, was, been', 'being'],
  ['en', 'mouse (pl. mice)', 'mouse | mice', 'pl'],
  ['en', 'good evening, madam', 'good evening madam', 'madam | good evening'],
  ['en', 'thanks, thank you', 'thanks | thank you', ''],
  ['en', 'no, I am not', "no I'm not", 'no'],
  ['en', 'quickly adv.', 'quickly', 'adv'],
  ['en', 'to give sth. to sb.', 'give | give something to someone | give sth to smb | give to', 'to'],
  ['en', 'to look for s.th.', 'look for | look for something', 'look'],
  ['en', 'something else', '', 'else'],
  ['en', 'to ask (about (something))', 'ask | ask about | ask about sth', 'about'],
  ['en', 'rain [reɪn]', 'rain', ''],
  ['en', 'rain /reɪn/', 'rain', ''],
  ['en', '~ years old', 'years old', ''],
  ['en', 'enjoy + -ing', 'enjoy', 'ing'],
  ['en', 'to take part/join', 'join | take part', 'take join'],
  ['en', 'to travel by air/on foot', 'travel on foot | travel by air', 'on foot'],
  ['en', 'to take a nap/a walk', 'take a nap | take a walk', 'a walk'],
  ['en', 'to bake bread/a cake', 'bake bread | bake a cake', 'a cake'],
  ['en', 'buy/sell cars', 'buy cars | sell cars', 'buy'],
  ['en', 'tea/tea time', 'tea | tea time', ''],
  ['fr', 'aller à la gare/au parc', 'aller au parc', 'au parc'],
  ['en', 'to speak with/to sb', 'speak to | speak with someone', 'to someone'],
  ['en', 'to run along/across the road', 'run along the road | run across the road', 'run along'],
  ['en', 'to go skiing / skating', 'go skating', 'skating'],
  ['en', 'to take / pass a test', 'take a test | pass a test', 'take'],
  ['en', 'that is/those are', 'that is | those are', 'that is are'],
  ['en', 'lemon/tomato soup', 'lemon soup | tomato soup', 'lemon'],
  ['en', 'good evening, doctor', 'good evening doctor', 'doctor'],
  ['en', 'goodbye, Anna', 'goodbye Anna', 'Anna'],
  ['en', 'young children, children', 'children | young children', ''],
  ['en', 'Alps, the', 'the Alps | Alps', 'the'],
  ['en', 'shelf pl. shelves', 'shelf | shelves', 'pl'],
  ['en', 'petrol BE', 'petrol', 'BE'],
  ['en', 'TO BE', 'be', 'to'],
  ['en', 'literally: sick car', 'sick car', 'literally'],
  ['en', "to do one's best", 'do your best', 'do best'],
  ['en', 'to decide to do sth', 'decide | decide to | decide to do', 'do'],
  ['en', 'baby(ies)', 'baby | babies', 'ies'],
  ['en', 'PE (= physical education)', 'PE | physical education', 'education'],
  ['de', 'junge Leute/Menschen', 'junge Menschen', 'Menschen'],
  ['de', 'auf-/zumachen', 'aufmachen | zumachen', 'auf'],
  ['de', 'jener, -e, -es', 'jene | jenes', 'es'],
  ['de', 's. ärgern', 'sich ärgern | ärgern', 's'],
  ['de', 'Stift, der; -e', 'der Stift | Stifte', 'der | e'],
  ['de', 'Ferien, die (Pl.)', 'die Ferien', 'die'],
  ['de', 'die Milch, nur Sg.', 'Milch', 'nur Sg'],
  ['de', 'die Tasche, -n', 'die Tasche, die Taschen', 'n'],
  ['de', 'an jdn. denken', 'denken an | denken', 'an'],
  ['de', 'erzählen von D', 'erzählen von', 'D'],
  ['de', 'glauben, dass', 'glauben dass', 'dass'],
  ['es', 'malo/a/os/as', 'mala | malos | malas', 'as'],
  ['es', 'amig@s', 'amigos | amigas', ''],
  ['pl', 'bać się', 'bać', 'się'],
  ['cs', 'nový, -á, -é', 'nová | nové', 'á'],
  ['ro', 'a se juca', 'juca | se juca', 'se'],
  ['ru', 'верить кому-л.', 'верить | верить кому-то', 'кому'],
  ['grc', 'ἵππος, -ου, ὁ', 'ὁ ἵππος | ἵππος', 'ὁ'],
  ['la', 'per mit Akk.', 'per', 'mit'],
  ['ja', '七（なな、しち）', 'なな | しち | 七', ''],
  ['ja', '山《やま》', 'やま | 山', ''],
  ['ja', '川 かわ', 'かわ | 川', ''],
  ['ja', '水 ください', '', 'ください'],
  ['zh', 'lǜ', 'lu:4 | lv4', 'lv3'],
  ['vi', 'khỏe', 'khoẻ', ''],
  ['fa', '۲۰', '20 | ٢٠', '2'],
  ['de', 'Zimmer, das', 'Zimmer | das Zimmer', 'das'],
  ['de', 'e Lampe, -n', 'die Lampe | Lampe | die Lampe, -n', 'e | n'],
  ['de', 'der Apfel, ¨', 'Apfel', ''],
  ['de', 'das Buch, die Bücher', 'das Buch | Buch, Bücher', 'die'],
  ['de', 'letzte(r/s)', 'letzte | letzter | letztes', 'r'],
  ['de', 'ugs.: kaputt', 'kaputt', 'ugs'],
  ['de', 'sich freuen (auf + Akk.)', 'sich freuen auf | freuen', 'auf | Akk'],
  ['de', 'jdm. etw. schenken', 'schenken | jemandem etwas schenken | jmdm. etw. schenken', 'etwas'],
  ['de', 'auf jdn. warten', 'warten | auf jemanden warten', 'auf'],
  ['de', 'der/die Schüler/in', 'der Schüler | die Schülerin', 'der | in'],
  ['de', 'kommen, kam, ist gekommen', 'kommen | kommen, kam, gekommen', 'ist'],
  ['de', 'ein|kaufen', 'einkaufen', 'kaufen | ein'],
  ['de', 'Lust haben, etw. zu tun', 'Lust haben, etwas zu tun', 'zu tun'],
  ['de', 'um Hilfe/Rat bitten', 'um Rat bitten | um Hilfe bitten', 'um Hilfe'],
  ['de', 'der Koch, ¨-e / die Köchin, -nen', 'der Koch | die Köchin', 'nen'],
  ['de', 'der/die Kranke, -n', 'der Kranke | die Kranke', 'der'],
  ['fr', 'un, une élève', 'un élève | une élève', 'un'],
  ['fr', 'être fatigué, fatiguée', 'être fatiguée', 'fatiguée'],
  ['la', 'niger, -gra, -grum', 'niger, nigra, nigrum', 'gra'],
  ['la', 'civitas, -atis (f.)', 'civitas, civitatis', 'atis'],
  ['en', 'to compare sth./sb with sth.', 'compare | compare someone with something', 'with'],
  ['en', 'hello, Mrs Lee', 'hello Mrs Lee', 'Mrs Lee'],
  ['de', '3,14', '', '3 | 14'],
  ['es', 'el abuelo/a', 'el abuelo | la abuela', 'a'],
  ['es', 'trabajador(a)', 'trabajador | trabajadora', 'a'],
  ['es', 'rojo (-a)', 'rojo | roja', 'a'],
  ['es', 'tener frío/calor', 'tener calor', 'calor'],
  ['fr', 'sportif, -ive', 'sportif | sportive', 'ive'],
  ['fr', 'un(e) voisin(e)', 'une voisine | voisin', 'une'],
  ['fr', 'demander qch à qqn', "demander | demander qc à qn | demander quelque chose à quelqu'un", 'à'],
  ['fr', 'table n.f.', 'table | la table', 'n.f.'],
  ['it', 'stanco/a/i/e', 'stanco | stanca', 'a | e'],
  ['la', 'bonus, -a, -um', 'bonus | bonus, bona, bonum | bonus a um', 'um | a | -um'],
  ['la', 'longus, a, um', 'longus', 'um | a'],
  ['la', 'rex, regis m.', 'rex | rex, regis', 'm'],
  ['la', 'servus, -ī, m.', 'servus | servus, servī', 'i | m'],
  ['la', 'sine (+ abl.)', 'sine', 'abl'],
  ['nl', 'zich wassen', 'wassen', 'zich'],
  ['ja', '学校（がっこう）', '学校 | がっこう', 'がこう'],
  ['ja', '食(た)べる', '食べる | たべる', 'た'],
  ['zh', '朋友 (péngyou)', '朋友 | péngyou | peng2you5 | peng2 you', 'peng3you'],
  ['zh', 'nǚ ér', 'nv3 er2 | nü3er2', 'nv4 er2'],
  ['ro', 'țară', 'ţară', ''],
  ['he', 'ג׳ירפה', "ג'ירפה", ''],
  ['fa', 'کتاب‌ها', 'كتاب ها | کتابها', ''],
  ['ru', 'собака', 'cобака', ''],
])('%s: %j is read in both directions', (to, cell, right, wrong) => {
  for (const card of bothWays(to, cell)) {
    expect(rightOnes(card, { to }, [cell, ...listOf(right), ...listOf(wrong)])).toEqual([
      cell,
      ...listOf(right),
    ]);
    const strictly = { from: 'xx', to, strict: true };
    for (const typed of [cell, shownAnswer(card, strictly)])
      expect([typed, judge(typed, card, strictly)]).toEqual([typed, { verdict: 'right' }]);
  }
});

test.each([
  ['de', ['Zimmer', 'das'], 'das Zimmer | Zimmer, das', 'das'],
  ['la', ['bonus', '-a', '-um'], 'bonus | bona | bonus, -a, -um', 'um | -a'],
  ['en', ['good night', 'sir'], 'good night, sir', 'sir'],
  ['en', ['he', 'she', 'it eats'], 'she eats | he/she/it eats', 'he'],
  ['en', ['mister', 'sir'], 'mister | sir', ''],
  ['de', ['der', 'die', 'das'], 'der | die | das', ''],
])('%s: the stored answers %j are no fragments', (to, answers, right, wrong) => {
  expect(rightOnes({ word: 'q', answers }, { to }, [...listOf(right), ...listOf(wrong)])).toEqual(
    listOf(right),
  );
});

describe('an article', () => {
  test.each([
    ['de', 'die Katze', 'der Katze', 'die Katze'],
    ['de', 'Zimmer, das', 'die Zimmer', 'das Zimmer'],
    ['de', 'der See', 'das See', 'der See'],
    ['fr', 'la maison', 'un maison', 'la maison'],
    ['fr', 'maison (f)', 'le maison', 'maison (f)'],
    ['it', 'lo zaino', 'il zaino', 'lo zaino'],
    ['nl', 'het huis', 'de huis', 'het huis'],
    ['de', 'die Katze', 'eine Katze', undefined],
    ['fr', "l'école", 'une école', undefined],
    ['es', 'agua (f)', 'el agua', undefined],
    ['fr', 'le/la dentiste', 'la dentiste', undefined],
    ['de', 'Löffel (m)', 'die Löffel', 'Löffel (m)'],
  ])('%s: for %j, %j is right and shown %j', (to, cell, typed, spelling) => {
    for (const card of bothWays(to, cell))
      expect(judge(typed, card, { from: 'xx', to })).toEqual({ verdict: 'right', spelling });
  });

  test.each([
    ['fr', 'la voile', 'le voile'],
    ['fr', 'le poste', 'une poste'],
    ['de', 'die Leiter', 'der Leiter'],
    ['es', 'la cura', 'el cura'],
    ['it', 'la fine', 'il fine'],
  ])('%s: for %j, %j is another word', (to, cell, typed) => {
    for (const card of bothWays(to, cell)) expect(rightOnes(card, { to }, [typed])).toEqual([]);
  });
});

test.each([
  ['de', 'der Löffel', 'der löffel | ein Löffel', 'Löffel | die Löffel | der Loeffel'],
  ['fr', "l'école", 'école | une école', "l'ecole | la école"],
  ['fr', 'se laver', 'se laver', 'laver'],
  ['de', '(sich) duschen', 'duschen | sich duschen', ''],
  ['en', 'to run; the race', 'run | race', ''],
  ['en', 'drink, drank, drunk', 'drink drank drunk', 'drink | drink, drank | drunk'],
  ['la', 'lex, legis f.', 'lex, legis', 'lex'],
])('%s: strictly, %j takes %j and not %j', (to, cell, right, wrong) => {
  for (const card of bothWays(to, cell))
    expect(rightOnes(card, { to, strict: true }, [...listOf(right), ...listOf(wrong)])).toEqual(
      listOf(right),
    );
});

test("a reversed card's forms and reading are about its answer", () => {
  const verb = { word: 'aller', answers: ['go'], forms: ['went', 'gone'], reversed: true };
  const texts = ['go', 'go, went, gone', 'go, goed, gone'];
  expect(rightOnes(verb, { to: 'en' }, texts)).toEqual(['go', 'go, went, gone']);
  expect(rightOnes(verb, { to: 'en', strict: true }, texts)).toEqual(['go, went, gone']);
  const noun = { word: 'cat', answers: ['猫'], reading: 'ねこ' };
  expect(rightOnes({ ...noun, reversed: true }, { to: 'ja' }, ['ねこ'])).toEqual(['ねこ']);
  expect(rightOnes(noun, { to: 'ja' }, ['ねこ'])).toEqual([]);
});

test("a card gains the forms and the reading that its word's notation holds", () => {
  const words = ['see, saw, seen', 'lux, lucis f.', 'der Baum, ¨-e', '山（やま）', 'sofa, couch'];
  expect(imported({}, ...words.map((word) => [word, 'x'])).map(({ answers, ...card }) => card)).toEqual([
    { word: words[0], forms: ['saw', 'seen'] },
    { word: words[1], forms: ['lucis'] },
    { word: words[2], forms: ['Bäume'] },
    { word: words[3], reading: 'やま' },
    { word: words[4] },
  ]);
});

test("the note keeps a plural's mark that an answer loses", () => {
  expect(imported({ to: 'de' }, ['tree', 'der Baum, ¨-e'])).toEqual([
    { word: 'tree', answers: ['der Baum'], note: 'der Baum, ¨-e' },
  ]);
});

test('a phrase that is too long is refused, however many commas it has', () => {
  const set = new CardSet({ from: 'en', to: 'de' });
  expect(set.add({ word: 'hello, sir', answers: ['ja, '.repeat(3000)] })?.id).toBe('word-too-long');
});

test('the reading of a card is shown', () => {
  const card = { word: 'tired', answers: ['cansado(a) adj.'] };
  expect(acceptedAnswers(card, { to: 'es' })).toEqual({ accepted: ['cansado', 'cansada'], labels: ['adj.'] });
  expect(shownForm('r Tisch, -e', 'de')).toBe('der Tisch');
});

test('a repeated word merges its details, and capitals tell two words apart', () => {
  const languages = { from: 'de', to: 'en' };
  const cards = imported(
    languages,
    ['Sie', 'you'],
    ['sie', 'she'],
    ['Hund', 'dog', { note: 'a pet', tags: ['one'] }],
    ['hund', 'dog', { note: 'it barks', tags: ['two'], example: 'Der Hund bellt.' }],
  );
  expect(cards.slice(2)).toEqual([
    {
      word: 'Hund',
      answers: ['dog'],
      note: 'a pet; it barks',
      tags: ['one', 'two'],
      example: 'Der Hund bellt.',
    },
  ]);
  const deck = new Deck({ ...languages, cards });
  expect(['Sie', 'sie'].map((word) => deck.lookUp(word)?.answers)).toEqual([['you'], ['she']]);
  const faultOf = (details) => new CardSet().add({ word: 'a', answers: ['b'], ...details })?.id;
  expect(faultOf({ note: 'x'.repeat(501) })).toBe('word-too-long');
  expect(faultOf({ tags: ['\u001b[2J'] })).toBe('word-control-character');
});

test('no wrong choice is right by another card', () => {
  const languages = { from: 'fr', to: 'en' };
  const [card, ...others] = imported(
    languages,
    ['la voiture', 'car'],
    ["l'auto", 'automobile, car'],
    ['voiture (train)', 'carriage'],
    ['le chien', 'dog'],
  );
  expect(atOnce(choicesFor([card], others, languages, () => 0.5))[0].sort()).toEqual(['car', 'dog']);
});
