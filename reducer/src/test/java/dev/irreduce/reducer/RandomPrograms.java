package dev.irreduce.reducer;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.RandomDistribution;

/**
 * Generates valid programs with calls, loops, branches, memory and ops of an unknown dialect. Those
 * ops are named {@code "test.mark0"}, {@code "test.mark1"} and so on, and there is at least one.
 */
public final class RandomPrograms {
  /** Given a bound, makes a choice from 0 up to it. The choice 0 gives the least code. */
  private final IntUnaryOperator choose;

  private final StringBuilder text = new StringBuilder();
  private int names;
  private int marks;
  private int functions;

  private RandomPrograms(IntUnaryOperator choose) {
    this.choose = choose;
  }

  /**
   * Programs that shrink. Each is made from a list of choices, and when jqwik shortens that list or
   * lowers its numbers, the program gets smaller and stays valid.
   */
  public static Arbitrary<String> texts() {
    return Arbitraries.integers()
        .between(0, 99)
        .withDistribution(RandomDistribution.uniform())
        .list()
        .ofMaxSize(400)
        .withSizeDistribution(RandomDistribution.uniform())
        .withoutEdgeCases()
        .map(
            choices -> {
              Iterator<Integer> next = choices.iterator();
              return generate(bound -> next.hasNext() ? next.next() % bound : 0);
            });
  }

  /** One fixed program, for a test that needs an example and not a property. */
  public static String generate(long seed) {
    return generate(new Random(seed)::nextInt);
  }

  private static String generate(IntUnaryOperator choose) {
    RandomPrograms generator = new RandomPrograms(choose);
    for (int count = 1 + generator.choose.applyAsInt(3);
        generator.functions < count;
        generator.functions++) {
      generator.function();
    }
    return generator.text.toString();
  }

  private void function() {
    line(
        "func.func "
            + (choose.applyAsInt(2) == 1 ? "private " : "")
            + "@f"
            + functions
            + "(%x: i32, %c: i1, %m: memref<4xi32>, %i: index) -> i32 {");
    List<String> values = new ArrayList<>(List.of("%x"));
    mark(values);
    ops(values, 2);
    if (choose.applyAsInt(2) == 1) {
      line("cf.cond_br %c, ^side, ^join(" + pick(values) + " : i32)\n^side:");
      List<String> side = new ArrayList<>(values);
      ops(side, 1);
      line("cf.br ^join(" + pick(side) + " : i32)\n^join(%j: i32):");
      values.add("%j");
      ops(values, 1);
      line("cf.cond_br %c, ^join(" + pick(values) + " : i32), ^exit\n^exit:");
    }
    line("return " + pick(values) + " : i32\n}");
  }

  private void ops(List<String> values, int depth) {
    for (int count = 1 + choose.applyAsInt(5); count > 0; count--) {
      String name = "%t" + names++;
      String a = pick(values);
      String b = pick(values);
      switch (choose.applyAsInt(depth > 0 ? 10 : 8)) {
        case 0 ->
            line(
                name
                    + " = arith.constant "
                    + choose.applyAsInt(99)
                    + " : i32 loc(\"a.c\":"
                    + names
                    + ":1)");
        case 1 -> line(name + " = arith.addi " + a + ",\n      " + b + " : i32 // sum");
        case 2 -> line(name + " = \"arith.muli\"(" + a + ", " + b + ") : (i32, i32) -> i32");
        case 3 -> line(name + " = arith.select %c, " + a + ", " + b + " {test.flag} : i32");
        case 4 ->
            line(
                "memref.store "
                    + a
                    + ", %m[%i] : memref<4xi32>\n"
                    + name
                    + " = memref.load %m[%i] : memref<4xi32>");
        case 5 ->
            line(
                name
                    + " = func.call @f"
                    + choose.applyAsInt(functions + 1)
                    + "("
                    + a
                    + ", %c, %m, %i) : (i32, i1, memref<4xi32>, index) -> i32");
        case 6, 7 -> {
          mark(values);
          continue;
        }
        case 8 -> {
          line(
              name
                  + ":2 = scf.for "
                  + name
                  + "i = %i to %i step %i iter_args("
                  + name
                  + "a = "
                  + a
                  + ", "
                  + name
                  + "b = "
                  + b
                  + ") -> (i32, i32) {");
          region(values, List.of(name + "a", name + "b"), 2, depth);
          line("}");
          values.add(name + "#1");
        }
        default -> {
          line(name + " = scf.if %c -> (i32) {");
          region(values, List.of(), 1, depth);
          line("} else {");
          region(values, List.of(), 1, depth);
          line("}");
        }
      }
      values.add(name);
    }
  }

  private void mark(List<String> values) {
    String name = "%t" + names++;
    line(name + " = \"test.mark" + marks++ + "\"(" + pick(values) + ") : (i32) -> i32");
    values.add(name);
  }

  private void region(List<String> outer, List<String> arguments, int results, int depth) {
    List<String> values = new ArrayList<>(outer);
    values.addAll(arguments);
    ops(values, depth - 1);
    line(
        "scf.yield "
            + Stream.generate(() -> pick(values)).limit(results).collect(joining(", "))
            + " : "
            + String.join(", ", Collections.nCopies(results, "i32")));
  }

  private String pick(List<String> values) {
    return values.get(values.size() - 1 - choose.applyAsInt(Math.min(values.size(), 4)));
  }

  private void line(String line) {
    text.append(line).append('\n');
  }
}
