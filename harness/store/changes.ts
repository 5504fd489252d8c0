/** Whose work, results, marks or exceptions have changed. With no person, it is everyone's. */
export interface Change {
  assignment: string;
  person?: string;
  team?: string | null;
}

/** Tells those who keep something in memory that the database has changed. */
export class Changes {
  private readonly listeners: ((change: Change) => void)[] = [];

  listen(listener: (change: Change) => void): void {
    this.listeners.push(listener);
  }

  announce(change: Change): void {
    for (const listener of this.listeners) listener(change);
  }
}
