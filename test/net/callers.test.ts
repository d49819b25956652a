import { expect, test } from 'vitest';
import { Callers, networkOf } from '../../src/net/callers.js';

test.each([
  ['127.0.0.1', { address: '127.0.0.1', isLocal: true, isSecure: true }],
  ['::ffff:127.0.0.1', { address: '127.0.0.1', isLocal: true, isSecure: true }],
  ['::ffff:192.0.2.7', { address: '192.0.2.7', isLocal: false, isSecure: false }],
  ['2001:db8::1', { address: '2001:db8::1', isLocal: false, isSecure: false }],
  ['10.2.3.4', { address: '10.2.3.4', isLocal: false, isSecure: true }],
])('a plain connection from %s, with proxies in 10/8', (remoteAddress, caller) => {
  expect(new Callers({ trustProxy: ['10.0.0.0/8'] }).ofSocket({ remoteAddress })).toEqual(caller);
});

test('the addresses of one IPv6 /64 count as one place', () => {
  const addresses = [
    '2001:db8::1',
    '2001:db8:0:0:a:b:c:d',
    '2001:db8:0:1::1',
    '2001::1:a:b:c:d',
    '192.0.2.7',
  ];
  expect(addresses.map(networkOf)).toEqual([
    '2001:db8:0:0',
    '2001:db8:0:0',
    '2001:db8:0:1',
    '2001:0:0:1',
    '192.0.2.7',
  ]);
});

test.each([
  ['6.6.6.6, 192.0.2.7, 10.0.0.2', '192.0.2.7'],
  ['6.6.6.6, 192.0.2.7:4711', '192.0.2.7'],
  ['6.6.6.6, [2001:db8::1]:4711', '2001:db8::1'],
  ['::ffff:192.0.2.7', '192.0.2.7'],
  ['6.6.6.6, unknown', '10.0.0.1'],
])('behind a proxy, %j comes from %s', (forwarded, address) => {
  const request = { socket: { remoteAddress: '10.0.0.1' }, headers: { 'x-forwarded-for': forwarded } };
  expect(new Callers({ trustProxy: ['10.0.0.0/8'] }).ofRequest(request).address).toBe(address);
});
