/** As `Array.prototype.flatMap`, which is several times slower in Node 20. For code that runs for every card. */
export function flatMap<Item, Result>(
  items: readonly Item[],
  map: (item: Item) => readonly Result[],
): Result[] {
  const results: Result[] = [];
  for (const item of items) for (const result of map(item)) results.push(result);
  return results;
}
