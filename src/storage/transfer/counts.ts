export type Progress = (done: number, total: number) => void;
export type Counts = { users: number; records: number; replays: number };
