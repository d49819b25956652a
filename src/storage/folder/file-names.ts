// In the data folder. docs/server.md says what each holds.
export const USERS_FILE = 'users.json';
export const RECORDS_FILE = 'records.mdb';
export const SEAL_FILE = 'seal.json';
export const REPLAYS_FOLDER = 'replays';
export const OWN_CERTIFICATE_FILE = 'tls.pem';
export const COPY_LOCK_FILE = 'copy.lock';
