package dev.irreduce.reducer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Compiles and runs each block of Java in the README and the manual. A block is statements. It sees
 * {@code text}, the example's IR, and {@code folder}, which holds the example's files. What it
 * prints must be what its {@code // prints} comments say, one for each line.
 */
class SnippetsTest {
  private static final Pattern BLOCK = Pattern.compile("(?ms)^ *```java\n(.*?)^ *```$");
  private static final Pattern PRINTS = Pattern.compile("(?m)// prints (.*)$");
  private static final Pattern IMPORT = Pattern.compile("(?m)^import .*;$");

  private static final String CLASS =
      """
      import dev.irreduce.oracles.*;
      import dev.irreduce.parser.*;
      import dev.irreduce.reducer.*;
      import java.nio.file.*;
      import java.time.*;
      import java.util.*;
      import java.util.regex.*;
      %s
      public record Snippet(String text, Path folder) implements java.util.concurrent.Callable<Void> {
        public Void call() throws Exception {
          %s
          return null;
        }
      }
      """;

  @TempDir Path classes;
  @TempDir Path folder;

  static List<Named<String>> snippets() throws IOException {
    List<Path> pages = new ArrayList<>(List.of(Tools.ROOT.resolve("README.md")));
    try (Stream<Path> docs = Files.list(Tools.ROOT.resolve("docs"))) {
      docs.filter(file -> file.toString().endsWith(".md")).sorted().forEach(pages::add);
    }
    List<Named<String>> snippets = new ArrayList<>();
    for (Path page : pages) {
      String text = Files.readString(page);
      for (MatchResult block : BLOCK.matcher(text).results().toList()) {
        long line = text.substring(0, block.start()).lines().count() + 1;
        snippets.add(Named.of(page.getFileName() + ":" + line, block.group(1)));
      }
    }
    return snippets;
  }

  @ParameterizedTest
  @MethodSource("snippets")
  void printsWhatItSays(String code) throws Exception {
    String imports = IMPORT.matcher(code).results().map(MatchResult::group).collect(joining("\n"));
    Jdk.compile(classes, "Snippet", CLASS.formatted(imports, IMPORT.matcher(code).replaceAll("")));
    for (String name : List.of("input.mlir", "crash.sh")) {
      Files.copy(Tools.ROOT.resolve("testdata/example").resolve(name), folder.resolve(name));
    }

    assertThat(output().lines())
        .as("%s", code)
        .containsExactlyElementsOf(
            PRINTS.matcher(code).results().map(said -> said.group(1)).toList());
  }

  private String output() throws Exception {
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    PrintStream out = System.out;
    System.setOut(new PrintStream(printed, true, UTF_8));
    try (URLClassLoader loader =
        new URLClassLoader(new URL[] {classes.toUri().toURL()}, getClass().getClassLoader())) {
      Object snippet =
          loader
              .loadClass("Snippet")
              .getConstructor(String.class, Path.class)
              .newInstance(Files.readString(folder.resolve("input.mlir")), folder);
      ((Callable<?>) snippet).call();
    } finally {
      System.setOut(out);
    }
    return printed.toString(UTF_8);
  }
}
