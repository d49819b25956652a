/** The Play tab, invitations, and a match while it runs. */
export const play = {
  'play.hello': 'Hello, {name}',
  'play.now': 'Play now',
  'play.bot': 'Play the bot',
  'play.quick': 'Quick match',

  'friends.title': 'Friends',
  'friends.none': 'Nobody yet. Add a friend by the name that they registered.',
  'friends.online': 'online',
  'friends.offline': 'offline',
  'friends.challenge-name': 'Challenge {name}',
  'friends.challenge': 'Challenge',
  'friends.name': "Friend's name",
  'friends.invite': 'Invite now',
  'friends.both-online': '{title} needs you both online.',
  'friends.play-later': 'I play now, they play later',
  'friends.remove': 'Remove friend',
  'friends.confirm-remove': 'Remove {name} from your friends?',
  'friends.confirm-block': 'Block {name}?',

  'ranking.everyone': 'Ranking of everyone',
  'ranking.friends': 'Ranking of friends',
  'ranking.you': 'You are number {place} of {players}, with {score, plural, one {# point} other {# points}}.',
  'ranking.show-friends': 'Show friends',
  'ranking.show-everyone': 'Show everyone',

  'invitation.title': '{name} challenges you!',
  'invitation.waiting': 'Waiting for {name}…',
  'invitation.settings-classic':
    '{title}: {seconds}\u00a0s{timed, select, turn { a turn} other {}}{rated, select, true {} other {, unrated}}.',
  'invitation.settings':
    '{title}: {words, plural, =0 {words} one {# word} other {# words}} of {deck}{level, plural, =0 {} other {, level #}}{strict, select, true {, strict} other {}}, {seconds}\u00a0s{timed, select, turn { a turn} other {}}{rated, select, true {} other {, unrated}}.',
  'invitation.refuse': 'Refuse',
  'invitation.later': '{name} has played. Your turn!',

  'search.title': 'Looking for a player…',
  'search.help':
    'You will play someone who asks for the same game: in a duel, one near your rating if there is any.',
  'search.stop': 'Stop looking',

  'match.series': '{first} {score} {second}{draws, plural, =0 {} one {, # draw} other {, # draws}}',
  'match.watching': 'You are watching',
  'match.stop-watching': 'Stop watching',
  'match.resign': 'Resign',
  'match.confirm-resign': 'Resign, and lose the match?',
  'match.shared': 'Others can watch at {link}, or with the code {code}.',
  'match.copied': 'Copied.',
  'match.copy-link': 'Copy the link',

  'duel.progress':
    '{answered} of {words}{status, select, finished {, finished} away {, disconnected} left {, left} other {}}',
  'duel.waiting': 'Waiting for the other player…',
  'duel.no-reveals': 'Each word shows here once both have answered it.',
  'duel.scoring': 'Right +2 · wrong −1 · skip 0',

  'board.ping': 'Ping {ms} ms',
  'board.move': '{move, select, up {up} down {down} left {left} right {right} fire {fire} other {{move}}}',
  'board.loading': 'Loading the game…',
  'board.translate': 'Translate',
  'board.pick-first': 'Pick a word first…',
  'board.pick-to-answer': 'Pick a word on the board first.',
  'board.not-your-turn': 'Wait for your turn.',
  'board.details': 'Players and news',
  'board.out': 'out',

  'pause.agree': 'Agree to pause',
  'pause.withdraw': 'Play on',
  'pause.resuming': 'Resuming in {seconds}…',
  'pause.asked': '{names} would like a pause',
  'pause.paused': 'Paused',

  'watch.title': 'Watch a match',
  'watch.code': 'Code from a player',
  'watch.start': 'Watch',
} as const;
