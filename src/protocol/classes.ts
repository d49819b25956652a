export const MAX_PUPILS = 200;
export const MAX_CLASS_NAME_LENGTH = 60;
export const MAX_REAL_NAME_LENGTH = 100;

export interface ClassSummary {
  id: string;
  class: string;
  /** The owner is the teacher who may remove other teachers and delete the class. */
  role: 'owner' | 'teacher' | 'pupil';
  archived: boolean;
  weeklyTable: boolean;
  /** The owner first. */
  teachers: string[];
  /** How many pupils it has. */
  size: number;
}

/** A class that asks the user to teach it too. */
export type ClassInvitation = Pick<ClassSummary, 'id' | 'class' | 'teachers'>;

export interface NamedPupil {
  /** The real name. */
  pupil: string;
  /** The account's name. */
  name: string;
}

export interface RosterRow extends NamedPupil {
  /** The teacher who may reset the password. */
  madeBy?: string;
  /** A teacher made the account and it is in no other class, so it goes when it leaves this one. */
  goesWithClass: boolean;
}

/** Only a teacher is given the pupils, and the `code` and `link` while joining is on. */
export interface ClassDetails extends ClassSummary {
  mayLeave: boolean;
  pupils?: RosterRow[];
  /** Those who were moved to another class, and whose work this one keeps. */
  movedPupils?: NamedPupil[];
  /** Those who were asked to teach it too, and have not answered. */
  invited?: string[];
  code?: string;
  link?: string;
}

/** It is given once: the server keeps only hashes. */
export interface LoginCard extends NamedPupil {
  password: string;
  link: string;
}

export interface Classmates {
  /** The other pupils, by name. */
  classmates: { name: string; online: boolean }[];
  /** This week's points, highest first. Absent while the table is off. */
  week?: { name: string; points: number }[];
}
