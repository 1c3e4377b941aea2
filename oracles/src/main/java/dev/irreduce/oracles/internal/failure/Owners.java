package dev.irreduce.oracles.internal.failure;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finds the code at fault in a stack: the <em>owner</em>, which is the first frame that is not one
 * of the helpers that all of MLIR shares. The frames below it only say how it was reached.
 *
 * <pre>
 * libc.so.6                            left out
 * mlir::DenseElementsAttr::get         a helper
 * mlir::tensor::FromElementsOp::fold   the owner
 * mlir::Operation::fold                left out, as are all below
 * </pre>
 */
final class Owners {
  private static final int DEEPEST = 10;
  private static final Pattern TEMPLATE = Pattern.compile("<[^<>]*>");

  /** Libraries, MLIR's core, and the builders of a dialect's ops, types and attributes. */
  private static final Pattern HELPER =
      Pattern.compile(
          "(llvm|std|absl|__gnu_cxx)::.*|mlir::([A-Z]\\w*|detail|impl)::.*|mlir::\\w+"
              + "|.*::(create|build|get|getChecked)");

  /** The helpers that call a pass's or a dialect's code, and so stand below an owner. */
  private static final Pattern DRIVER =
      Pattern.compile(
          ".*(matchAndRewrite|PassAdaptor|PassManager|OperationConverter|Operation::fold|::walk"
              + "|mlir::apply|mlir::verify).*");

  private Owners() {}

  /** The frames from the top down to the owner. Of unnamed frames in a row, the first counts. */
  static List<Frame> downToOwner(List<Frame> stack) {
    List<Frame> frames =
        stack.stream()
            .dropWhile(frame -> frame.module().startsWith("libc."))
            .limit(DEEPEST)
            .toList();
    List<Frame> found = new ArrayList<>();
    for (int i = 0; i < frames.size(); i++) {
      found.add(frames.get(i));
      int named = i;
      while (named < frames.size() && frames.get(named).function().isEmpty()) {
        named++;
      }
      if (named == frames.size() || !isHelper(frames.get(named))) {
        // An unnamed top frame may be a helper too, so its callers count: two if none has a name.
        return i == 0 && named > 0
            ? frames.stream().limit(named == frames.size() ? 3 : 2).toList()
            : found;
      }
      i = Math.max(i, named - 1);
    }
    return found;
  }

  /** The innermost frame of an op's {@code fold} or {@code canonicalize}, if there is one. */
  static Optional<Frame> folderIn(List<Frame> stack) {
    return stack.stream()
        .filter(frame -> nameOf(frame).matches(".*Op::(fold|canonicalize)|mlir::Operation::fold"))
        .findFirst();
  }

  /** For people, where such frames lie: in the owner if it has a name, or else in the top one. */
  static String placeOf(List<Frame> frames) {
    List<Frame> named = frames.stream().filter(frame -> !frame.function().isEmpty()).toList();
    return Stream.of(
            named.stream().filter(frame -> !HELPER.matcher(nameOf(frame)).matches()),
            named.stream(),
            frames.stream())
        .flatMap(each -> each)
        .findFirst()
        .map(frame -> " in " + nameOf(frame))
        .orElse("");
  }

  private static boolean isHelper(Frame frame) {
    String name = nameOf(frame);
    return HELPER.matcher(name).matches() && !DRIVER.matcher(name).matches();
  }

  /** The function without template arguments and result type, or else the place in its library. */
  static String nameOf(Frame frame) {
    String name = frame.toString();
    for (String before = ""; !before.equals(name); ) {
      before = name;
      name = TEMPLATE.matcher(name).replaceAll("");
    }
    return name.replaceAll("<.*", "").replaceAll(".* ", "");
  }
}
