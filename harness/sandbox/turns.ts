/** Lets runs go on side by side, but one that must be alone waits for the others, and they for it. */
export class Turns {
  readonly #waiting: { isAlone: boolean; start(): void }[] = [];
  #running = 0;
  #isOneAlone = false;

  constructor(private readonly mostAtOnce = Infinity) {}

  async take<T>(isAlone: boolean, work: () => Promise<T>): Promise<T> {
    if (this.#waiting.length === 0 && this.#admits(isAlone)) this.#enter(isAlone);
    else await new Promise<void>((start) => this.#waiting.push({ isAlone, start }));
    try {
      return await work();
    } finally {
      this.#running--;
      for (let [next] = this.#waiting; next && this.#admits(next.isAlone); [next] = this.#waiting) {
        this.#enter(next.isAlone);
        this.#waiting.shift()?.start();
      }
    }
  }

  #admits(isAlone: boolean): boolean {
    if (this.#running === 0) return true;
    return this.#running < this.mostAtOnce && !isAlone && !this.#isOneAlone;
  }

  #enter(isAlone: boolean): void {
    this.#running++;
    this.#isOneAlone = isAlone;
  }
}
