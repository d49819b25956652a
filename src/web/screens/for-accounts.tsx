import { Icon } from '../parts/icon.js';
import { EDITOR } from '../state/draft.js';
import { linkedId, linkedRoom, tabHash } from '../state/links.js';
import { t } from '../text.js';
import { Account } from './account.js';
import { AppealsBadge } from './appeals.js';
import { LinkedWork, linkedWorkScreen } from './assignments/linked.js';
import { ClassRooms } from './classes/class-rooms.js';
import { Classes } from './classes/classes.js';
import { Daily } from './daily.js';
import { Decks } from './decks.js';
import { LinkedPreview } from './new-list.js';
import { Play } from './play.js';
import { Progress } from './progress.js';
import { Rooms } from './rooms.js';
import { Practice, SITTING } from './study/practice.js';

// The screens that need an account. They are a script of their own, loaded at login.

export * from './invitations.js';
export { GameRoomHost, QuizHost } from './room-host.js';
export { StoredResults } from './room-results.js';

const TABS = [
  { hash: '#play', name: 'tab.play', icon: 'play', Screen: Play },
  { hash: '#practice', name: 'tab.practice', icon: 'practice', Screen: Practice },
  { hash: '#progress', name: 'tab.progress', icon: 'progress', Screen: Progress },
  { hash: '#decks', name: 'tab.decks', icon: 'decks', Screen: Decks },
  { hash: '#rooms', name: 'tab.rooms', icon: 'rooms', Screen: Rooms },
  { hash: '#classes', name: 'tab.classes', icon: 'classes', Screen: Classes },
  { hash: '#account', name: 'tab.account', icon: 'account', Screen: Account },
] as const;
type Tab = (typeof TABS)[number];

function openTab() {
  const work = linkedWorkScreen();
  const isInClass = (work && work !== 'homework') || (['class', 'cards', 'join'] as const).some(linkedId);
  const isStudying = (tabHash.value === SITTING && !isInClass) || linkedId('revise');
  const isEditing = tabHash.value === EDITOR && !isInClass;
  const wanted =
    (isStudying && '#practice') ||
    (isEditing && '#decks') ||
    (isInClass && '#classes') ||
    tabHash.value ||
    (linkedRoom() && '#rooms');
  return TABS.find((tab) => tab.hash === wanted) ?? TABS[0];
}

/** On a phone these stay in the header, and the other tabs lie along the bottom. */
const isPersonal = ({ hash }: Tab) => hash === '#progress' || hash === '#account';

export function TabLinks() {
  const link = (tab: Tab) => (
    <a
      key={tab.hash}
      href={tab.hash}
      aria-describedby={tab.hash === '#decks' ? 'waiting-appeals' : undefined}
      aria-current={tab === openTab() ? 'page' : undefined}
    >
      <Icon name={tab.icon} />
      <span class="label">{t(tab.name)}</span>
      {tab.hash === '#decks' && <AppealsBadge id="waiting-appeals" />}
    </a>
  );
  return (
    <nav>
      <div>{TABS.filter((tab) => !isPersonal(tab)).map(link)}</div>
      {TABS.filter(isPersonal).map(link)}
    </nav>
  );
}

export function OpenTab() {
  const { Screen } = openTab();
  if (linkedId('import')) return <LinkedPreview />;
  const work = linkedWorkScreen();
  if (work) return <LinkedWork key={work} screen={work} />;
  const deck = linkedId('daily');
  if (deck) return <Daily key={deck} deck={deck} />;
  return (
    <>
      <ClassRooms />
      <Screen />
    </>
  );
}
