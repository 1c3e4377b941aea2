package dev.irreduce.reducer.internal.triton.eval;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.irreduce.parser.Type;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.parser.internal.syntax.Source;
import dev.irreduce.reducer.InputException;
import dev.irreduce.reducer.internal.input.Input;
import dev.irreduce.reducer.internal.io.DurableFiles;
import dev.irreduce.reducer.internal.io.InputErrors;
import dev.irreduce.reducer.internal.io.Json;
import java.io.IOException;
import java.lang.reflect.RecordComponent;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One launch of a kernel. On disk it is a JSON file, with a raw file beside it for each storage.
 *
 * @param grid the number of programs along x, y and z
 * @param options Triton's compile options, as an object
 * @param arguments one for each argument of the kernel, in order
 * @param storages the bytes before the launch, by file name. They must not be changed
 */
public record KernelLaunch(
    List<Integer> grid, JsonNode options, List<Argument> arguments, Map<String, byte[]> storages) {
  /** The most bytes that the storages of one launch may have together. */
  public static final long MAX_BYTES = 256L << 20;

  private static final Pattern NAME = Pattern.compile("\\w[\\w.-]*");

  /**
   * A scalar has a value. A pointer has a storage and an offset in bytes. A tensor descriptor has
   * those too, with a shape, strides in elements, and the padding {@code zero} or {@code nan}.
   */
  public record Argument(
      String name,
      Optional<String> value,
      Optional<String> storage,
      Optional<Long> offset,
      Optional<List<Long>> shape,
      Optional<List<Long>> strides,
      Optional<String> padding) {
    public static Argument scalar(String name, String value) {
      return plain(name, Optional.of(value), Optional.empty(), Optional.empty());
    }

    public static Argument pointer(String name, String storage, long offset) {
      return plain(name, Optional.empty(), Optional.of(storage), Optional.of(offset));
    }

    private static Argument plain(
        String name, Optional<String> value, Optional<String> storage, Optional<Long> offset) {
      return new Argument(
          name, value, storage, offset, Optional.empty(), Optional.empty(), Optional.empty());
    }
  }

  /** What the JSON file holds. */
  private record Stored(List<Integer> grid, Optional<JsonNode> options, List<Argument> arguments) {}

  /** Reads a launch and its storages. What is wrong with them is an {@link InputException}. */
  public static KernelLaunch read(Path file) throws IOException {
    Stored stored = parse(Input.readText(file, note -> {}));
    List<Integer> grid = new ArrayList<>(stored.grid());
    InputErrors.require(
        !grid.isEmpty()
            && grid.size() <= 3
            && grid.stream().allMatch(size -> size != null && size > 0)
            && grid.stream().mapToDouble(size -> size).reduce(1, (a, b) -> a * b)
                <= Integer.MAX_VALUE,
        file + ": 'grid' must have one to three positive sizes, whose product is below 2^31");
    grid.addAll(Collections.nCopies(3 - grid.size(), 1));
    Map<String, byte[]> storages = new LinkedHashMap<>();
    Set<String> names = new HashSet<>();
    long bytes = 0;
    for (Argument argument : stored.arguments()) {
      InputErrors.require(
          argument != null && NAME.matcher(argument.name()).matches() && names.add(argument.name()),
          file + ": each argument needs a name of its own, made of letters, digits and _.-");
      String where = file + ": the argument '" + argument.name() + "' ";
      InputErrors.require(
          argument.value().isPresent() != argument.storage().isPresent(),
          where + "needs either a 'value' or a 'storage'");
      String storage = argument.storage().orElse(null);
      if (storage != null && !storages.containsKey(storage)) {
        InputErrors.require(
            NAME.matcher(storage).matches(), where + "must name a file beside the launch file");
        bytes += Files.size(file.resolveSibling(storage));
        InputErrors.require(
            bytes <= MAX_BYTES,
            file + ": the storages are over the limit of " + (MAX_BYTES >> 20) + " MiB");
        storages.put(storage, Files.readAllBytes(file.resolveSibling(storage)));
      }
    }
    JsonNode options = stored.options().filter(node -> !node.isNull()).orElseGet(Json::object);
    InputErrors.require(options.isObject(), file + ": 'options' must be an object");
    return new KernelLaunch(List.copyOf(grid), options, stored.arguments(), storages);
  }

  /**
   * People write these files, so a field with a slip in its name is an error and is not ignored.
   */
  private static Stored parse(Source text) {
    try {
      JsonNode root = Json.parse(text.text());
      requireFields(text, root, Stored.class);
      root.path("arguments").forEach(argument -> requireFields(text, argument, Argument.class));
      return Json.bind(root, Stored.class);
    } catch (IllegalArgumentException e) {
      if (e.getCause() instanceof JsonParseException syntax) {
        JsonLocation at = syntax.getLocation();
        throw new InputException(
            "%s:%d:%d: this is not JSON: %s"
                .formatted(
                    text.name(), at.getLineNr(), at.getColumnNr(), syntax.getOriginalMessage()));
      }
      throw new InputException(text.name() + ": is damaged: " + e.getMessage());
    }
  }

  private static void requireFields(Source text, JsonNode object, Class<? extends Record> type) {
    List<String> known =
        Stream.of(type.getRecordComponents()).map(RecordComponent::getName).toList();
    object
        .fieldNames()
        .forEachRemaining(
            name ->
                InputErrors.require(
                    known.contains(name),
                    text.name()
                        + ": unknown field '"
                        + name
                        + "'; known are "
                        + String.join(", ", known)));
  }

  /** Writes the JSON file, and the storages beside it. */
  public void write(Path file) throws IOException {
    for (Map.Entry<String, byte[]> storage : storages.entrySet()) {
      DurableFiles.replace(file.resolveSibling(storage.getKey()), storage.getValue());
    }
    DurableFiles.replace(file, Json.pretty(new Stored(grid, Optional.of(options), arguments)));
  }

  public int programCount() {
    return grid.get(0) * grid.get(1) * grid.get(2);
  }

  /** A program's id along one axis. Programs are numbered with x changing fastest. */
  public int programId(int program, int axis) {
    return program / grid.subList(0, axis).stream().reduce(1, (a, b) -> a * b) % grid.get(axis);
  }

  /**
   * Writes each argument's name into the kernel, as {@code reduce.arg = "name"}. Edits move and
   * remove arguments, and the marks tell {@link #fitTo} which are left.
   */
  public Program mark(Program program) {
    return KernelParameter.mark(unmark(program), arguments.stream().map(Argument::name).toList());
  }

  public static Program unmark(Program program) {
    return KernelParameter.unmark(program);
  }

  public static boolean isMarked(Program program) {
    return KernelParameter.of(program).stream().anyMatch(each -> each.mark().isPresent());
  }

  /** The name of the kernel that Triton launches, or empty. */
  public static String kernelName(Program program) {
    return KernelParameter.kernel(program).flatMap(Op::symbol).orElse("");
  }

  /** The types of the kernel's arguments. */
  public static List<Type> parameterTypes(Program program) {
    return KernelParameter.of(program).stream().map(KernelParameter::type).toList();
  }

  /**
   * The launch of an edited kernel. A marked argument keeps its data, and any other gets {@link
   * MadeUpData}. Storages that no argument points to are left out.
   */
  public KernelLaunch fitTo(Program candidate) {
    Map<String, Argument> unused = new HashMap<>();
    arguments.forEach(argument -> unused.put(argument.name(), argument));
    MadeUpData madeUp = new MadeUpData(this);
    List<Argument> fitted = new ArrayList<>();
    Map<String, byte[]> kept = new LinkedHashMap<>();
    for (KernelParameter parameter : KernelParameter.of(candidate)) {
      Argument own = parameter.mark().map(unused::remove).orElse(null);
      if (own == null) {
        fitted.add(madeUp.argument(parameter.type(), kept));
      } else {
        fitted.add(own);
        own.storage().ifPresent(name -> kept.put(name, requireNonNull(storages.get(name))));
      }
    }
    return new KernelLaunch(grid, options, List.copyOf(fitted), kept);
  }
}
