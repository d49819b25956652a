import { commandLine, jsonLines } from './cli.js';
import { startBalancer, startStore } from './store.js';
import { peopleAt } from './world.js';

/**
 * Three real `serve` processes on one real store. `anywhere` goes through a balancer.
 * The arguments are flags of `serve`, after an optional `{ size, env }`.
 */
export async function startCluster(...options) {
  const { size = 3, env } = typeof options[0] === 'object' ? options.shift() : {};
  const store = await startStore();
  const cli = commandLine({ env });
  const ports = [];
  const startNode = async () => {
    const node = await cli.serve('--store', store.url, '--translate', 'never', ...options);
    ports.push(node.listening.port);
    const page = (path) => fetch(`http://127.0.0.1:${node.listening.httpPort}${path}`);
    const events = () => (node.output.stderr ? jsonLines(node.output.stderr).map(({ event }) => event) : []);
    return { ...node, ...peopleAt(node.address), page, events };
  };
  const nodes = [];
  // One at a time, so that the balancer's turns are in the same order.
  while (nodes.length < size) nodes.push(await startNode());
  const { address } = await startBalancer(ports);
  return { store, cli, nodes, startNode, anywhere: { address, ...peopleAt(address) } };
}

/** Each at the node of their place in the list, and each a friend of the first. */
export async function friendsAt(nodes, ...names) {
  const players = await Promise.all(names.map((name, at) => nodes[at % nodes.length].player(name)));
  for (const name of names.slice(1)) await players[0].request('addFriend', { name });
  return players;
}
