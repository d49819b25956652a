import { randomInt } from 'node:crypto';

// The words are short, and none is likely to hurt a child whose account is named after it.

const wordsOf = (text: string) => text.trim().split(/\s+/);

const ADJECTIVES = wordsOf(`
  Amber Blue Bold Brave Bright Calm Clever Cool Coral Cosmic Eager Fair Fast Free Gentle Glad Golden Grand Green Happy
  Jade Jolly Keen Kind Lively Lucky Lunar Magic Merry Mighty Neat Nimble Noble Polar Proud Quick Rapid Royal Ruby
  Silver Smart Solar Sunny Super Swift Violet Wise Witty`);

const ANIMALS = wordsOf(`
  Badger Bear Bison Cobra Condor Crane Dingo Dolphin Dove Dragon Eagle Falcon Finch Fox Gecko Hare Hawk Heron Husky Ibex
  Jaguar Koala Lemur Lion Llama Lynx Moose Orca Otter Owl Panda Panther Parrot Penguin Puffin Puma Raven Salmon Seal
  Shark Sparrow Stork Swan Tiger Toucan Turtle Wolf Zebra`);

const PASSWORD_WORDS = wordsOf(`
  acorn apple arrow atlas baker band bank barn basket bath beach bean bell belt bench berry bike bird boat bone
  book boot bottle bowl box bread brick bridge brush bus butter cabin cake camel camp candle cap car card carpet
  carrot castle cat cave chair cheese cherry chess city class cliff clock cloud coat coin comet cook corn cup dance
  day desk dinner dish doctor door dream dress drum duck earth egg farm fence field film fire fish flag floor
  flute forest fork frog fruit game garden gate glass globe glove gold grape grass guitar hammer hand hat hill home
  honey horse hotel house ice ink island jacket jam jet juice jungle key king kite ladder lake lamp leaf lemon
  letter lunch magnet mango map market mask melon milk mirror moon motor mouse music nest night north note ocean olive
  onion orange oven paint paper park party pasta path pen pencil pepper piano picnic pilot pizza planet plant plate plum
  pocket pond pony pool potato puzzle rabbit radio rain rice ring river road robot rock rocket roof room rope rose
  salad salt sand school seed sheep shell ship shirt shoe shop sky smile snake snow soap sock sofa song soup
  south spoon sport spring star stone storm street sugar summer sun table taxi team tennis tent ticket toast tomato tower
  town toy train tree truck tulip valley van wall watch water wave west wheel wind window winter wood yard zoo`);

const pick = (words: string[]) => words[randomInt(words.length)] as string;
/** Random digits from 2 to 9, since 0 and 1 look like letters on a login card. */
const digits = (count: number) => Array.from({ length: count }, () => randomInt(2, 10)).join('');

/** Such as `BraveOtter472`: one of a million, and it says nothing about the pupil. */
export function newAccountName(): string {
  return pick(ADJECTIVES) + pick(ANIMALS) + digits(3);
}

/** Such as `lemon-river-sock-47`: one of 680 million, which the limit on guesses puts out of reach. */
export function newPassword(): string {
  return [pick(PASSWORD_WORDS), pick(PASSWORD_WORDS), pick(PASSWORD_WORDS), digits(2)].join('-');
}

const ACCOUNT_NAME = new RegExp(`^(?:${ADJECTIVES.join('|')})(?:${ANIMALS.join('|')})[2-9]{3}$`, 'i');

export function looksLikePupilAccount(name: string): boolean {
  return ACCOUNT_NAME.test(name);
}

/** Such as `Brave Otter`, with a number if that is taken. The space keeps it from being an account's name. */
export function newNickname(taken: ReadonlySet<string>): string {
  const base = `${pick(ADJECTIVES)} ${pick(ANIMALS)}`;
  let nickname = base;
  for (let count = 2; taken.has(nickname); count++) nickname = `${base} ${count}`;
  return nickname;
}
