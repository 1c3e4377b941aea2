package dev.irreduce.reducer;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** Generates valid programs with calls, loops, branches, memory and ops of an unknown dialect. */
public final class RandomPrograms {
  private final Random random;
  private final StringBuilder text = new StringBuilder();
  private int names;
  private int marks;
  private int functions;

  private RandomPrograms(long seed) {
    random = new Random(seed);
  }

  /** A program in which some ops are {@code "test.mark0"}, {@code "test.mark1"}, and so on. */
  public static String generate(long seed) {
    RandomPrograms generator = new RandomPrograms(seed);
    for (int count = 1 + generator.random.nextInt(3);
        generator.functions < count;
        generator.functions++) {
      generator.function();
    }
    return generator.text.toString();
  }

  private void function() {
    line(
        "func.func "
            + (random.nextBoolean() ? "private " : "")
            + "@f"
            + functions
            + "(%x: i32, %c: i1, %m: memref<4xi32>, %i: index) -> i32 {");
    List<String> values = new ArrayList<>(List.of("%x"));
    mark(values);
    ops(values, 2);
    if (random.nextBoolean()) {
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
    for (int count = 1 + random.nextInt(5); count > 0; count--) {
      String name = "%t" + names++;
      String a = pick(values);
      String b = pick(values);
      switch (random.nextInt(depth > 0 ? 10 : 8)) {
        case 0 ->
            line(
                name
                    + " = arith.constant "
                    + random.nextInt(99)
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
                    + random.nextInt(functions + 1)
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
    return values.get(values.size() - 1 - random.nextInt(Math.min(values.size(), 4)));
  }

  private void line(String line) {
    text.append(line).append('\n');
  }
}
