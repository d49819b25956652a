// Pinned to 1.5, which ships no types: 1.6 is built for Node-API 10, and loading it crashes Node 20.
declare module 'fs-native-extensions' {
  export function tryLock(descriptor: number, options: { shared: boolean }): boolean;
}
