// What a cluster keeps in its store. docs/cluster.md says what each holds.
export const KEYS = {
  format: 'wq:format',
  users: 'wq:users',
  header: 'wq:header',
  records: 'wq:records',
  versions: 'wq:versions',
  ranking: 'wq:ranking',
  registered: 'wq:registered',
  replays: 'wq:replays',
  replayOrder: 'wq:replay-order',
  replayBytes: 'wq:replay-bytes',
  certificate: 'wq:certificate',
  browserCertificate: 'wq:browser-certificate',
  registration: 'wq:registration',
  epoch: 'wq:epoch',
  leases: 'wq:leases',
  online: 'wq:online',
  claims: 'wq:claims',
  upgradeLock: 'wq:upgrade-lock',
  // Prefixes
  owned: 'wq:owned:',
  match: 'wq:match:',
  limit: 'wq:limit:',
};

/** In hex digits. A node's id also starts a UDP channel, so that any node can tell whose a datagram is. */
export const NODE_ID_LENGTH = 6;

/** The keys as a script's constants, and the store's own clock. */
export const LUA_PRELUDE = `
local KEY = { ${Object.entries(KEYS)
  .map(([name, key]) => `${name} = '${key}'`)
  .join(', ')} }
local function now()
  local time = redis.call('TIME')
  return time[1] * 1000 + math.floor(time[2] / 1000)
end
local function isLive(node) return node and redis.call('ZSCORE', KEY.leases, node) and true end
`;
