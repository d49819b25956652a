import { deviceStorage } from './storage.js';

// A seat in a room goes with a guest's token. The browser keeps it by the room's code, so that it outlasts the
// tab, and so that whoever joins another room at this computer is a new guest.

/** Longer than a lesson, and shorter than a school day. */
const KEPT_MS = 4 * 3_600_000;

interface GuestSeat {
  code: string;
  nickname: string;
  token: string;
  expiresAt: number;
}

/** The latest first. Several tabs may each have had a seat in one room. */
export function seatsIn(code: string): GuestSeat[] {
  return load().filter((seat) => seat.code === code);
}

export function rememberSeat(code: string, nickname: string, token: string): void {
  forgetSeat(code, token);
  save([{ code, nickname, token, expiresAt: Date.now() + KEPT_MS }, ...load()]);
}

export function forgetSeat(code: string | null, token: string | null): void {
  save(load().filter((seat) => seat.code !== code || seat.token !== token));
}

function load(): GuestSeat[] {
  const seats: GuestSeat[] = JSON.parse(deviceStorage.getItem('seats') ?? '[]');
  return seats.filter(({ expiresAt }) => expiresAt > Date.now());
}

function save(seats: GuestSeat[]): void {
  deviceStorage.setItem('seats', JSON.stringify(seats));
}
