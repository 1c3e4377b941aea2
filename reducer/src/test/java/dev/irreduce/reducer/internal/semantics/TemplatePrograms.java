package dev.irreduce.reducer.internal.semantics;

import static java.util.Objects.requireNonNull;

import dev.irreduce.reducer.Tools;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Makes a random function from the templates in {@code testdata/interpreter/templates.txt}. In a
 * template:
 *
 * <ul>
 *   <li>{@code ~a|b~} is one of the choices.
 *   <li>{@code @I} is a scalar type from {@link #TYPES}, the same throughout the template. {@code
 *       #I} is that type too, but in half of the instances it is a vector of it.
 *   <li>{@code $(type)} is any value of the type, and {@code $(type=7)} a constant.
 *   <li>The line {@code > %v type} offers a value to later ops, and {@code ! %v type} prints it
 *       too.
 *   <li>The line {@code BODY} is more templates.
 * </ul>
 */
final class TemplatePrograms {
  /** The function that templates call. */
  static final String SHARED =
      """
      func.func @gcd(%a: i64, %b: i64) -> i64 {
        %zero = arith.constant 0 : i64
        %done = arith.cmpi eq, %b, %zero : i64
        cf.cond_br %done, ^end, ^more
      ^more:
        %rest = arith.remui %a, %b : i64
        %r = func.call @gcd(%b, %rest) : (i64, i64) -> i64
        return %r : i64
      ^end:
        return %a : i64
      }
      """;

  private static final Map<String, String> TYPES =
      Map.of(
          "B", "i1",
          "I", "i8|i16|i32|i64",
          "J", "i8|i13|i32|i47|i64",
          "W", "i72|i128",
          "H", "f16|bf16",
          "S", "f32|f64",
          "F", "f16|bf16|f32|f64",
          "T", "i8|i32|i64|f32|f64");
  private static final Pattern CHOICE = Pattern.compile("~([^~]*)~");
  private static final Pattern TYPE = Pattern.compile("([@#])([A-Z])");
  private static final Pattern VALUE = Pattern.compile("\\$\\(([^=)]*)(?:=([^)]*))?\\)");

  private record Offered(String name, String type) {}

  private final List<String> templates;
  private final Random random;
  private final StringBuilder constants = new StringBuilder();
  private final StringBuilder body = new StringBuilder();

  /** The values of each open region. */
  private final List<List<Offered>> scopes = new ArrayList<>();

  private int names;

  private TemplatePrograms(List<String> templates, long seed) {
    this.templates = templates;
    random = new Random(new SplittableRandom(seed).nextLong());
    scopes.add(new ArrayList<>());
  }

  static List<String> templates() throws IOException {
    String all = Files.readString(Tools.ROOT.resolve("testdata/interpreter/templates.txt"));
    return Stream.of(all.split("\n\n")).skip(1).toList();
  }

  /** The function {@code @p<seed>}, which prints what it computes. */
  static String function(List<String> templates, int seed) {
    TemplatePrograms maker = new TemplatePrograms(templates, seed);
    maker.statements(6);
    return "func.func @p" + seed + "() {\n" + maker.constants + maker.body + "return\n}\n";
  }

  private void statements(int count) {
    for (int k = 0; k < count; k++) {
      instantiate(templates.get(random.nextInt(templates.size())));
    }
  }

  private void instantiate(String template) {
    boolean vector = random.nextBoolean();
    Map<String, String> types = new HashMap<>();
    String text = CHOICE.matcher(template).replaceAll(found -> pick(found.group(1)));
    text =
        TYPE.matcher(text.replaceAll("%([a-z]+)", "%$1_" + names++))
            .replaceAll(
                found -> {
                  String type =
                      types.computeIfAbsent(
                          found.group(2), letter -> pick(requireNonNull(TYPES.get(letter))));
                  return vector && found.group(1).equals("#") ? "vector<4x" + type + ">" : type;
                });
    text.lines().forEach(this::line);
  }

  private void line(String line) {
    if (line.equals("BODY")) {
      statements(scopes.size() > 4 ? 0 : random.nextInt(3));
    } else if (line.startsWith("> ") || line.startsWith("! ")) {
      String[] words = line.split(" ", -1);
      scopes.get(scopes.size() - 1).add(new Offered(words[1], words[2]));
      if (line.startsWith("!")) {
        print(words[1], words[2]);
      }
    } else {
      if (line.startsWith("}")) {
        scopes.remove(scopes.size() - 1);
      }
      body.append(VALUE.matcher(line).replaceAll(found -> value(found.group(1), found.group(2))))
          .append('\n');
      if (line.endsWith("{")) {
        scopes.add(new ArrayList<>());
      }
    }
  }

  /** The runner's printF16 can read stray bits above its argument, so half floats are widened. */
  private void print(String value, String type) {
    String wide = type.replaceAll("b?f16", "f32");
    String shown = wide.equals(type) ? value : "%wide" + body.length();
    if (!wide.equals(type)) {
      body.append(shown + " = arith.extf " + value + " : " + type + " to " + wide + "\n");
    }
    body.append("vector.print " + shown + " : " + wide + "\n");
  }

  private String value(String type, @Nullable String literal) {
    List<Offered> known =
        scopes.stream().flatMap(List::stream).filter(value -> value.type().equals(type)).toList();
    if (literal == null && !known.isEmpty() && random.nextInt(3) > 0) {
      return known.get(known.size() - 1 - random.nextInt(Math.min(known.size(), 3))).name();
    }
    String element = type.replaceAll("vector<4x|>", "");
    Supplier<String> number = () -> literal == null ? number(element) : literal;
    String text =
        type.equals(element)
            ? number.get()
            : "dense<" + Stream.generate(number).limit(4).toList() + ">";
    constants
        .append("%c")
        .append(names)
        .append(" = arith.constant ")
        .append(text)
        .append(" : ")
        .append(type)
        .append('\n');
    return "%c" + names++;
  }

  private String number(String type) {
    if (type.contains("f")) {
      return random.nextInt(4) == 0
          ? pick("0.0|-0.0|1.0|-1.0|0.5|2.5|-3.5|60000.0|1.0e-6")
          : String.format(
              Locale.ROOT, "%.4e", random.nextGaussian() * Math.pow(10, random.nextInt(4) - 1));
    } else if (type.equals("i1")) {
      return pick("0|1");
    }
    int width = type.equals("index") ? Long.SIZE : Integer.parseInt(type.substring(1));
    BigInteger half = BigInteger.ONE.shiftLeft(width - 1);
    return switch (random.nextInt(4)) {
      case 0 -> pick("0|1|-1|" + half.negate() + "|" + half.subtract(BigInteger.ONE));
      case 1 -> String.valueOf(random.nextInt(41) - 20);
      default -> new BigInteger(width, random).subtract(half).toString();
    };
  }

  private String pick(String choices) {
    String[] all = choices.split("\\|", -1);
    return all[random.nextInt(all.length)];
  }
}
