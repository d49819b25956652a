/** State that a front end draws. Its fields are read directly, and a listener hears when to draw again. */
export class Observable<Cause = never> {
  /** Goes up with every change, so that a reader can tell whether it missed one before it subscribed. */
  version = 0;
  readonly #listeners = new Set<(cause?: Cause) => void>();

  /** The listener is given the event behind a change, if there was one. Returns the way to stop. */
  subscribe(listener: (cause?: Cause) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  protected changed(cause?: Cause): void {
    this.version++;
    for (const listener of this.#listeners) listener(cause);
  }
}
