const IRREGULAR = `
  be:was,were,been bear:bore,borne,born beat:beat,beaten become:became,become begin:began,begun bend:bent bet:bet
  bind:bound bite:bit,bitten bleed:bled blow:blew,blown break:broke,broken breed:bred bring:brought build:built
  burn:burnt burst:burst buy:bought catch:caught choose:chose,chosen come:came,come cost:cost creep:crept cut:cut
  deal:dealt dig:dug do:did,done draw:drew,drawn dream:dreamt drink:drank,drunk drive:drove,driven eat:ate,eaten
  fall:fell,fallen feed:fed feel:felt fight:fought find:found flee:fled fly:flew,flown forbid:forbade,forbidden
  forget:forgot,forgotten forgive:forgave,forgiven freeze:froze,frozen get:got,gotten give:gave,given go:went,gone
  grind:ground grow:grew,grown hang:hung have:had hear:heard hide:hid,hidden hit:hit hold:held hurt:hurt keep:kept
  kneel:knelt know:knew,known lay:laid lead:led lean:leant leap:leapt learn:learnt leave:left lend:lent let:let
  lie:lay,lain light:lit lose:lost make:made mean:meant meet:met pay:paid put:put quit:quit read:read ride:rode,ridden
  ring:rang,rung rise:rose,risen run:ran,run say:said see:saw,seen seek:sought sell:sold send:sent set:set sew:sewn
  shake:shook,shaken shine:shone shoot:shot show:shown shrink:shrank,shrunk shut:shut sing:sang,sung sink:sank,sunk
  sit:sat sleep:slept slide:slid smell:smelt sow:sown speak:spoke,spoken speed:sped spell:spelt spend:spent spill:spilt
  spin:spun spit:spat split:split spoil:spoilt spread:spread spring:sprang,sprung stand:stood steal:stole,stolen
  stick:stuck sting:stung stink:stank,stunk strike:struck swear:swore,sworn sweep:swept swell:swollen swim:swam,swum
  swing:swung take:took,taken teach:taught tear:tore,torn tell:told think:thought throw:threw,thrown
  tread:trod,trodden understand:understood wake:woke,woken wear:wore,worn weave:wove,woven weep:wept win:won
  wind:wound write:wrote,written
  good:better,best bad:worse,worst far:further,furthest,farther,farthest
  child:children man:men woman:women foot:feet tooth:teeth goose:geese mouse:mice knife:knives wife:wives life:lives
  leaf:leaves half:halves shelf:shelves wolf:wolves thief:thieves`;

const FORMS = new Map(
  IRREGULAR.trim()
    .split(/\s+/)
    .map((entry) => entry.split(':') as [string, string])
    .map(([word, forms]) => [word, forms.split(',')]),
);
const PREFIX = /^(?:over|under|mis|re|with|fore|up|out|a)/;

const REGULAR_VERBS =
  /^(?:ask|answer|bake|clean|close|cook|listen|miss|open|order|play|study|travel|visit|wash|watch)$/;

/** Only the commonest verbs are known. */
export function isEnglishVerb(word: string): boolean {
  return FORMS.has(word) || REGULAR_VERBS.test(word);
}

/** Whether `form` is a past form of the verb, or the word's irregular plural or comparison. */
export function isEnglishForm(word: string, form: string): boolean {
  if (FORMS.get(word)?.includes(form)) return true;
  if (form.endsWith('ed'))
    return [word, word.slice(0, -1), `${word.slice(0, -1)}i`, word + word.slice(-1)].includes(
      form.slice(0, -2),
    );
  const prefix = PREFIX.exec(word)?.[0];
  return (
    prefix !== undefined &&
    form.startsWith(prefix) &&
    FORMS.get(word.slice(prefix.length))?.includes(form.slice(prefix.length)) === true
  );
}
