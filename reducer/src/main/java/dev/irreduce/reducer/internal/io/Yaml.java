package dev.irreduce.reducer.internal.io;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.irreduce.parser.ParseException;
import dev.irreduce.parser.internal.syntax.Source;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.composer.Composer;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.StreamReader;
import org.yaml.snakeyaml.resolver.Resolver;
import org.yaml.snakeyaml.scanner.ScannerImpl;

/**
 * A node of a YAML file. If the node has another form than an accessor expects, the accessor throws
 * a {@link ParseException} that points at it.
 */
public final class Yaml {
  static {
    // JSON and YAML 1.2 have this escape. The library reads YAML 1.1, and has no option for it.
    ScannerImpl.ESCAPE_REPLACEMENTS.put('/', "/");
  }

  private final Source source;
  private final Node node;

  private Yaml(Source source, Node node) {
    this.source = source;
    this.node = node;
  }

  public static Yaml parse(Source source) {
    try {
      LoaderOptions options = new LoaderOptions();
      Node root =
          new Composer(
                  new ParserImpl(new StreamReader(source.text()), options), new Resolver(), options)
              .getSingleNode();
      if (root == null) {
        throw new ParseException(source.problem(0, "the file is empty"));
      }
      return new Yaml(source, root);
    } catch (MarkedYAMLException e) {
      String cause = requireNonNullElse(e.getProblem(), "this is not YAML");
      throw error(
          source,
          e.getProblemMark(),
          cause + (cause.contains("'%'") ? "; put quotes around a value's name" : ""));
    } catch (YAMLException e) {
      throw new ParseException(source.problem(0, "this is not YAML: " + e.getMessage()));
    }
  }

  /** Reads a file that ships beside a class. */
  public static Yaml resource(Class<?> owner, String name) {
    try (InputStream in = requireNonNull(owner.getResourceAsStream(name), name)) {
      return parse(Source.of(name, in.readAllBytes()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Whether a field that may be missing is {@code true}. */
  public boolean isSet(String key) {
    if (!textOf(key).matches("(?i)|true|false")) {
      throw get(key).error("expected true or false");
    }
    return textOf(key).equalsIgnoreCase("true");
  }

  /** An error that points at this node. */
  public ParseException error(String message) {
    return error(source, node.getStartMark(), message);
  }

  private static ParseException error(Source source, @Nullable Mark mark, String message) {
    int offset = mark == null ? 0 : source.offset(mark.getLine() + 1, mark.getColumn() + 1);
    return new ParseException(source.problem(offset < 0 ? source.raw().length() : offset, message));
  }

  public String text() {
    if (node instanceof ScalarNode scalar) {
      return scalar.getValue();
    }
    throw error("expected text here; put quotes around text that starts with a bracket");
  }

  public int number() {
    if (!text().matches("\\d{1,9}")) {
      throw error("expected a whole number");
    }
    return Integer.parseInt(text());
  }

  public Pattern pattern() {
    try {
      return Pattern.compile(text());
    } catch (PatternSyntaxException e) {
      throw error("this is not a regular expression: " + e.getDescription());
    }
  }

  /** The constant that this node names, in any case and with hyphens or underscores. */
  public <E extends Enum<E>> E choice(Collection<E> choices) {
    return choices.stream()
        .filter(each -> each.name().equalsIgnoreCase(text().replace('-', '_')))
        .findFirst()
        .orElseThrow(
            () ->
                error(
                    "'"
                        + text()
                        + "' is not one of "
                        + choices.stream()
                            .map(each -> each.name().toLowerCase(Locale.ROOT).replace('_', '-'))
                            .collect(joining(", "))));
  }

  /** The items of a list. */
  public List<Yaml> items() {
    if (node instanceof SequenceNode list) {
      return list.getValue().stream().map(item -> new Yaml(source, item)).toList();
    }
    throw error("expected a list, with '- ' before each item");
  }

  /** Checks that this is a map with no other keys than these, and none twice. */
  public Yaml withKeys(String... known) {
    Set<String> seen = new HashSet<>();
    for (NodeTuple entry : entries()) {
      Yaml key = new Yaml(source, entry.getKeyNode());
      if (!List.of(known).contains(key.text())) {
        throw key.error(
            "unknown field '" + key.text() + "'; known are " + String.join(", ", known));
      }
      if (!seen.add(key.text())) {
        throw key.error("'" + key.text() + "' is given twice");
      }
    }
    return this;
  }

  /** A field, unless it is missing or left blank. */
  public Optional<Yaml> find(String key) {
    return entries().stream()
        .filter(
            entry -> entry.getKeyNode() instanceof ScalarNode name && name.getValue().equals(key))
        .map(NodeTuple::getValueNode)
        .filter(
            value ->
                !(value instanceof ScalarNode scalar
                    && (scalar.getValue().isBlank()
                        || value.getTag().getValue().endsWith(":null"))))
        .map(value -> new Yaml(source, value))
        .findFirst();
  }

  public Yaml get(String key) {
    return find(key).orElseThrow(() -> error("'" + key + "' is missing here"));
  }

  /** The text of a field, or the empty string. */
  public String textOf(String key) {
    return find(key).map(Yaml::text).orElse("").strip();
  }

  /** The items of a field that may be missing. */
  public List<Yaml> itemsOf(String key) {
    return find(key).map(Yaml::items).orElse(List.of());
  }

  private List<NodeTuple> entries() {
    if (node instanceof MappingNode map) {
      return map.getValue();
    }
    throw error("expected fields, as in 'name: value'");
  }
}
