// A browser that blocks site data throws at the mere mention of its storage, and a full one at each write.
// What it refuses is kept in memory instead, so the page works until it is closed or reloaded.

function forgiving(storage: () => Storage) {
  const refused = new Map<string, string>();
  function attempt<Result>(use: (storage: Storage) => Result): Result | undefined {
    try {
      return use(storage());
    } catch {
      return undefined;
    }
  }
  return {
    getItem: (key: string) => refused.get(key) ?? attempt((stored) => stored.getItem(key)) ?? null,
    /** Returns whether the value will outlast a reload. */
    setItem(key: string, value: string): boolean {
      refused.set(key, value);
      attempt((stored) => {
        stored.setItem(key, value);
        refused.delete(key);
      });
      return !refused.has(key);
    },
    removeItem(key: string): void {
      refused.delete(key);
      attempt((stored) => stored.removeItem(key));
    },
    clear(): void {
      refused.clear();
      attempt((stored) => stored.clear());
    },
  };
}

/** Shared by the browser's tabs, and kept when it closes. */
export const deviceStorage = forgiving(() => localStorage);
/** This tab's own. A logout clears it. */
export const tabStorage = forgiving(() => sessionStorage);
