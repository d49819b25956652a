import type { CardBack } from './types.js';

// The limits and shapes of studying.

export const DEFAULT_NEW_PER_DAY = 20;
export const MAX_NEW_PER_DAY = 9999;
export const FORECAST_DAYS = 28;
/** How many tags, or suspended words, one reply lists. */
export const MAX_LISTED = 1000;

/** FSRS's four ratings: Again, Hard, Good and Easy. */
export type Rating = 1 | 2 | 3 | 4;

/** A word's meaning among wrong ones. `right` is its place in `texts`. */
export type Choices = { texts: string[]; right: number };

export type Exercise = {
  deck: string;
  from: string;
  to: string;
  letters: string;
  word: string;
  isNew: boolean;
  /** For a word that is to be taught, or shown as a flashcard. */
  card?: CardBack;
  choices?: Choices;
};

export type DeckProgress = {
  deck: string;
  from: string;
  to: string;
  new: number;
  learning: number;
  known: number;
  suspended: number;
};

export type StudyProgress = {
  decks: DeckProgress[];
  /** A row for each study day from today on. Today's has the overdue words too. */
  forecast: { date: string; due: number }[];
};
