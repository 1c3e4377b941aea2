package dev.irreduce.reducer.internal.diff;

import java.math.BigDecimal;
import java.math.BigInteger;

/** Hashes that are also numbers modulo a prime, so that equal formulas have equal hashes. */
final class Hash {
  private static final long PRIME = (1L << 61) - 1;
  private static final BigInteger BIG_PRIME = BigInteger.valueOf(PRIME);

  private Hash() {}

  static long of(String text) {
    return of(text, 0, text.length());
  }

  static long of(String text, int from, int to) {
    long hash = (long) to - from;
    for (int i = from; i < to; i++) {
      hash = Long.rotateLeft((hash ^ text.charAt(i)) * 0x9E3779B97F4A7C15L, 29);
    }
    return mix(hash, 0);
  }

  static long mix(long first, long second) {
    long bits = scramble(scramble(first) + second) >>> 3;
    return bits == PRIME ? 0 : bits;
  }

  private static long scramble(long value) {
    long x = (value ^ 0x9E3779B97F4A7C15L ^ (value >>> 30)) * 0xBF58476D1CE4E5B9L;
    x = (x ^ (x >>> 27)) * 0x94D049BB133111EBL;
    return x ^ (x >>> 31);
  }

  static long of(BigDecimal number) {
    long power =
        BigInteger.TEN.modPow(BigInteger.valueOf(-(long) number.scale()), BIG_PRIME).longValue();
    return times(number.unscaledValue().mod(BIG_PRIME).longValue(), power);
  }

  static long plus(long first, long second) {
    return (first + second) % PRIME;
  }

  static long minus(long first, long second) {
    return plus(first, PRIME - second);
  }

  static long times(long first, long second) {
    long low = first * second;
    return plus(low & PRIME, (Math.multiplyHigh(first, second) << 3) | (low >>> 61));
  }

  static long over(long first, long second) {
    return second == 0
        ? mix(first, 0)
        : times(first, BigInteger.valueOf(second).modInverse(BIG_PRIME).longValue());
  }
}
