package dev.irreduce.oracles.internal.sandbox;

import java.util.BitSet;

/** Hands out the numbers from 0, so that no two running tests have the same. */
final class Slots {
  private final int count;
  private final BitSet taken = new BitSet();

  Slots(int count) {
    this.count = count;
  }

  synchronized int take() throws InterruptedException {
    while (taken.cardinality() >= count) {
      wait();
    }
    int slot = taken.nextClearBit(0);
    taken.set(slot);
    return slot;
  }

  synchronized void release(int slot) {
    taken.clear(slot);
    notifyAll();
  }
}
