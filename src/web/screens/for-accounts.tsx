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
  { hash: '#play', name: 'tab.play', Screen: Play },
  { hash: '#practice', name: 'tab.practice', Screen: Practice },
  { hash: '#progress', name: 'tab.progress', Screen: Progress },
  { hash: '#decks', name: 'tab.decks', Screen: Decks },
  { hash: '#rooms', name: 'tab.rooms', Screen: Rooms },
  { hash: '#classes', name: 'tab.classes', Screen: Classes },
  { hash: '#account', name: 'tab.account', Screen: Account },
] as const;

function openTab() {
  const work = linkedWorkScreen();
  const isInClass = (work && work !== 'homework') || (['class', 'cards', 'join'] as const).some(linkedId);
  const isStudying = (tabHash.value === SITTING && !isInClass) || linkedId('revise');
  const wanted =
    (isStudying && '#practice') || (isInClass && '#classes') || tabHash.value || (linkedRoom() && '#rooms');
  return TABS.find((tab) => tab.hash === wanted) ?? TABS[0];
}

export function TabLinks() {
  return (
    <nav>
      {TABS.map((tab) => (
        <a
          key={tab.hash}
          href={tab.hash}
          aria-describedby={tab.hash === '#decks' ? 'waiting-appeals' : undefined}
          aria-current={tab === openTab() ? 'page' : undefined}
        >
          {t(tab.name)}
          {tab.hash === '#decks' && <AppealsBadge id="waiting-appeals" />}
        </a>
      ))}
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
