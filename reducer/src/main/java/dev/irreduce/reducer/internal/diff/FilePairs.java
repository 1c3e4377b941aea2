package dev.irreduce.reducer.internal.diff;

import static java.util.Objects.requireNonNullElse;

import dev.irreduce.parser.ParseException;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.reducer.InputException;
import dev.irreduce.reducer.internal.input.Input;
import dev.irreduce.reducer.internal.input.LoadSettings;
import dev.irreduce.reducer.internal.io.InputErrors;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Reviews two files, or the variants in two folders. What cannot be read gives a blocked review.
 */
public record FilePairs(Path reference, Path generated, LoadSettings loading) {
  /**
   * {@code reference_small.mlir} and {@code generated_small_canon.mlir} are the variant "small".
   */
  private static final Pattern DECORATION =
      Pattern.compile("^(reference|generated)[_.-]?(?=.*\\.)|(_canon)?(\\.mlir|\\.tileir)?$");

  public boolean areFolders() {
    return Files.isDirectory(reference) && Files.isDirectory(generated);
  }

  public List<Review> review(List<Path> policies) throws IOException, InterruptedException {
    try {
      Policy policy =
          Policy.of(policies.stream().map(file -> Input.readText(file, loading.notes())).toList());
      return areFolders() ? ofFolders(policy) : List.of(review("", reference, generated, policy));
    } catch (InputException | ParseException e) {
      String name = reference.toString();
      List<String> problems = List.of(String.valueOf(e.getMessage()));
      return List.of(Review.blocked(name, name, generated.toString(), problems));
    }
  }

  private List<Review> ofFolders(Policy policy) throws IOException, InterruptedException {
    Map<String, Path> old = variants(reference);
    Map<String, Path> now = variants(generated);
    InputErrors.require(
        !old.isEmpty() || !now.isEmpty(),
        "there is no IR file in " + reference + " or " + generated);
    List<Review> reviews = new ArrayList<>();
    for (String name :
        Stream.concat(old.keySet().stream(), now.keySet().stream()).distinct().sorted().toList()) {
      Path first = old.get(name);
      Path second = now.get(name);
      if (first != null && second != null) {
        reviews.add(review(name, first, second, policy));
      } else {
        String lack = (first == null ? reference : generated) + ": has no file for the variant ";
        String ours = requireNonNullElse(first, reference).toString();
        String theirs = requireNonNullElse(second, generated).toString();
        reviews.add(Review.blocked(name, ours, theirs, List.of(lack + name)));
      }
    }
    return reviews;
  }

  /** Where a variant has both a raw and a canonical file, the canonical one counts. */
  private static Map<String, Path> variants(Path folder) throws IOException {
    try (Stream<Path> entries = Files.list(folder)) {
      Map<String, Path> variants = new HashMap<>();
      for (Path file : entries.filter(Input::isIrFile).sorted().toList()) {
        String name = String.valueOf(file.getFileName());
        String variant = DECORATION.matcher(name).replaceAll("").replaceFirst("^canon$", "");
        variants.merge(
            variant.isEmpty() ? "default" : variant,
            file,
            (first, later) -> name.contains("_canon.") ? later : first);
      }
      return variants;
    }
  }

  private Review review(String name, Path first, Path second, Policy policy)
      throws IOException, InterruptedException {
    List<String> problems = new ArrayList<>();
    List<Program> programs = new ArrayList<>();
    for (Path file : List.of(first, second)) {
      try {
        Program program = loading.parse(Input.read(file));
        InputErrors.require(!program.ops().isEmpty(), file + ": has no ops");
        programs.add(program);
      } catch (InputException | ParseException e) {
        problems.add(String.valueOf(e.getMessage()));
      }
    }
    String opt = loading.opt();
    try {
      if (opt != null
          && problems.isEmpty()
          && GenericPrint.isNeeded(programs.get(0), programs.get(1))) {
        programs =
            List.of(GenericPrint.of(programs.get(0), opt), GenericPrint.of(programs.get(1), opt));
        loading
            .notes()
            .accept(
                first
                    + " and "
                    + second
                    + " differ in syntax; comparing them as "
                    + opt
                    + " prints them");
      }
    } catch (InputException | ParseException e) {
      problems.add(String.valueOf(e.getMessage()));
    }
    String title = name.isEmpty() ? first.toString() : name;
    return problems.isEmpty()
        ? Review.of(name, programs.get(0), programs.get(1), policy)
        : Review.blocked(title, first.toString(), second.toString(), problems);
  }
}
