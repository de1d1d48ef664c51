import { transient, type ArrayType, type NumberArray } from './transient';

/** A typed array that grows. Room that is not yet written to takes no resident memory. */
export class Column<T extends NumberArray = NumberArray> {
  /** Longer than `length`, and replaced when the column grows. */
  data: T;
  length = 0;

  constructor(private readonly type: ArrayType<T>) {
    this.data = new type(0);
  }

  /** Makes the column longer, and returns where the new values go. */
  extend(count: number): number {
    const start = this.length;
    this.length += count;
    if (this.length > this.data.length) {
      const grown = transient(this.type, 2 * this.length);
      grown.set(this.data.subarray(0, start));
      this.data = grown;
    }
    return start;
  }

  push(value: number): void {
    const at = this.extend(1);
    this.data[at] = value;
  }

  append(values: ArrayLike<number>): void {
    const at = this.extend(values.length);
    this.data.set(values, at);
  }

  /** Starts afresh with `length` zeros. */
  reset(length: number): void {
    this.data = new this.type(0);
    this.length = 0;
    this.extend(length);
  }

  /** Valid until the column grows. */
  values(): T {
    return this.data.subarray(0, this.length) as T;
  }
}
