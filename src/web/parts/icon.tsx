/** Outlines on a grid of 24 by 24. */
const PATHS = {
  play: 'M7 4l13 8-13 8z',
  practice: 'M4 20l1-5L16 4l4 4L9 19zM13 7l4 4',
  decks: 'M3 8h14v12H3zM7 8V4h14v12h-4',
  rooms: 'M3 4h18v12H3zM12 16v4M8 20h8',
  classes: 'M2 9l10-5 10 5-10 5zM6 11v6c4 3 8 3 12 0v-6',
  progress: 'M5 20v-6M12 20V9M19 20V4',
  account: 'M8 8a4 4 0 1 0 8 0 4 4 0 1 0-8 0M4 21c1-8 15-8 16 0',
};

export function Icon({ name }: { name: keyof typeof PATHS }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
