package dev.irreduce.reducer.internal.inspect;

import static java.util.stream.Collectors.joining;

import dev.irreduce.reducer.Report;
import dev.irreduce.reducer.internal.document.LazyReport;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Reports on several kernels. */
public final class Inspections {
  private Inspections() {}

  /** Reports on each kernel in turn. With {@code isPair}, the two are also put side by side. */
  public static Report of(List<Inspection> kernels, boolean isPair) {
    return new LazyReport(
        () ->
            lines(kernels.stream().map(InspectionReport::text))
                + (isPair ? InspectionReport.sideBySide(kernels.get(0), kernels.get(1)) : ""),
        () -> lines(kernels.stream().map(InspectionReport::json)));
  }

  /** Puts kernels of the same name side by side. Two single kernels may have any names. */
  public static Report compared(
      List<Inspection> first, List<Inspection> second, Consumer<String> notes) {
    List<Inspection> others = new ArrayList<>(second);
    List<List<Inspection>> pairs = new ArrayList<>();
    for (Inspection kernel : first) {
      others.stream()
          .filter(
              each -> (first.size() == 1 && second.size() == 1) || name(each).equals(name(kernel)))
          .findFirst()
          .ifPresentOrElse(
              other -> {
                others.remove(other);
                pairs.add(List.of(kernel, other));
              },
              () -> notes.accept(kernel.name() + ": has no counterpart"));
    }
    others.forEach(kernel -> notes.accept(kernel.name() + ": has no counterpart"));
    List<Inspection> paired = pairs.stream().flatMap(List::stream).toList();
    for (Inspection kernel : paired) {
      for (String warning : kernel.warnings()) {
        notes.accept(kernel.name() + ": its stages do not belong together: " + warning);
      }
    }
    return new LazyReport(
        () ->
            lines(
                pairs.stream().map(pair -> InspectionReport.sideBySide(pair.get(0), pair.get(1)))),
        of(paired, false)::json);
  }

  private static String name(Inspection kernel) {
    return kernel.name().replaceFirst(".*/", "");
  }

  private static String lines(Stream<?> parts) {
    return parts.map(part -> part + "\n").collect(joining());
  }
}
