import { unpackTraits, type Traits } from '../traits';
import { Column } from './column';

/** Numbers the distinct traits of a root, which are few, so that a query judges each of them only once. */
export class TraitTable {
  private readonly distinct: Traits[] = [];
  private readonly idByPacked = new Map<number, number>();
  private readonly ids = new Column(Int32Array);

  /** A number a slot. The column may grow, and must not change otherwise. */
  constructor(private readonly packed: Column<Int32Array>) {}

  of(slot: number): Traits {
    if (slot >= this.ids.length) this.catchUp();
    return this.distinct[this.ids.data[slot]];
  }

  /** Each slot's traits are `distinct[ids[slot]]`. */
  all(): { distinct: readonly Traits[]; ids: Int32Array } {
    this.catchUp();
    return { distinct: this.distinct, ids: this.ids.data };
  }

  private catchUp(): void {
    const { packed, ids, idByPacked, distinct } = this;
    for (let slot = ids.extend(packed.length - ids.length); slot < packed.length; slot++) {
      let id = idByPacked.get(packed.data[slot]);
      if (id === undefined)
        idByPacked.set(packed.data[slot], (id = distinct.push(unpackTraits(packed.data[slot])) - 1));
      ids.data[slot] = id;
    }
  }
}
