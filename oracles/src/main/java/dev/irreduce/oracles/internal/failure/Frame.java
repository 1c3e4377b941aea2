package dev.irreduce.oracles.internal.failure;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One frame of a native stack.
 *
 * @param function without parameters; empty if the stack has no name for it
 * @param offset the last three hex digits of the address, which address randomisation does not
 *     change
 */
public record Frame(String module, String function, int offset) {
  private static final Pattern UNSYMBOLIZED =
      Pattern.compile("\\d+ +(\\S+) +0x\\p{XDigit}*(\\p{XDigit}{3})(?: (.*))?");
  private static final Pattern SYMBOLIZED =
      Pattern.compile(" *#\\d+ 0x\\p{XDigit}*(\\p{XDigit}{3}) +(?:in )?(.*)");
  private static final Pattern MODULE = Pattern.compile("\\(([^()]*)\\+0x\\p{XDigit}+\\)");

  /** The functions that report a crash or abort, which are the same for every bug. */
  private static final Pattern REPORTING =
      Pattern.compile(
          "llvm::(sys::|report_|llvm_unreachable).*|.*SignalHandler.*|(__GI_)?(_*abort|raise|gsignal|_*pthread_kill.*|_*assert_.*)"
              + "|__(libc_|fortify|stack_chk|restore_rt|asan|sanitizer|interceptor|cxa_|gnu_cxx::__verbose).*|_sigtramp|std::terminate");

  private static final Pattern SYSTEM_LIBRARY =
      Pattern.compile("(libc|libpthread|libstdc\\+\\+|libsystem\\w*|libasan)[.-].*");

  /** The first stack in the output, from the frame that failed outwards. */
  static List<Frame> stackIn(List<String> lines) {
    List<Frame> frames = new ArrayList<>();
    for (String line : lines) {
      Optional<Frame> frame = parse(line);
      if (frame.isEmpty() && !frames.isEmpty()) {
        break;
      }
      frame.ifPresent(frames::add);
    }
    int start = 0;
    for (int i = 0; i < frames.size() && i - start < 3; i++) {
      // An unnamed frame between two of the handler's is the handler's too.
      start =
          frames.get(i).isReporting()
                  && (i == start || frames.get(i - 1).function.isEmpty())
                  && !frames.get(i).function.startsWith("__libc_start")
              ? i + 1
              : start;
    }
    return frames.subList(start, frames.size());
  }

  static Optional<Frame> parse(String line) {
    Matcher plain = UNSYMBOLIZED.matcher(line);
    if (plain.matches()) {
      return Optional.of(
          new Frame(
              plain.group(1),
              nameIn(requireNonNullElse(plain.group(3), "")),
              Integer.parseInt(plain.group(2), 16)));
    }
    Matcher named = SYMBOLIZED.matcher(line);
    if (!named.matches()) {
      return Optional.empty();
    }
    Matcher module = MODULE.matcher(named.group(2));
    boolean found = module.find();
    return Optional.of(
        new Frame(
            found ? module.group(1).replaceAll(".*/", "") : "",
            nameIn(found ? named.group(2).substring(0, module.start()) : named.group(2)),
            Integer.parseInt(named.group(1), 16)));
  }

  private static String nameIn(String text) {
    String name =
        text.replace("(anonymous namespace)", "anonymous").replaceAll(" \\+ \\d+$| \\S*/\\S*$", "");
    return name.replaceAll("\\(.*", "").strip();
  }

  private boolean isReporting() {
    return REPORTING.matcher(function).matches() || SYSTEM_LIBRARY.matcher(module).matches();
  }

  boolean sameAs(Frame other) {
    return function.equals(other.function)
        && (!function.isEmpty() || (module.equals(other.module) && offset == other.offset));
  }

  /**
   * Like {@link #sameAs}, but a few instructions apart: a bad pointer can fault at any of several
   * loads.
   */
  boolean isNear(Frame other) {
    return function.equals(other.function)
        && (!function.isEmpty()
            || (module.equals(other.module) && Math.abs(offset - other.offset) <= 32));
  }

  @Override
  public String toString() {
    return function.isEmpty() ? String.format(Locale.ROOT, "%s+..%03x", module, offset) : function;
  }
}
