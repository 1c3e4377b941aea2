package dev.irreduce.reducer.internal.input;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.irreduce.parser.ParseException;
import dev.irreduce.parser.internal.facts.FactTable;
import dev.irreduce.parser.internal.syntax.Source;
import dev.irreduce.reducer.InputException;
import dev.irreduce.reducer.Loader;
import dev.irreduce.reducer.Reducer;
import dev.irreduce.reducer.internal.pipeline.SectionChoice;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class InputConverterTest {
  private static final String CLEAN =
      """
      #map = affine_map<(d0) -> (d0)>
      func.func @f(%a: i32) -> i32 attributes {x.name = "caf\u00e9\u00a0", x.map = #map} {
        %0 = arith.addi %a, %a : i32 // "a note
        %1 = math.ctlz %0 : i32
        return %1 : i32
      }
      """;

  private final List<String> notes = new ArrayList<>();

  private InputConverter.Text accept(byte[] bytes) throws Exception {
    return new InputConverter(
            false,
            new Bytecode(null, null),
            FactTable.bundled(),
            notes::add,
            UnaryOperator.identity())
        .accept(Source.of("a.mlir", bytes));
  }

  private String read(String text) throws Exception {
    return accept(Source.of("", text).bytes()).source().text();
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"})
  void wideEncodingsBecomeUtf8(String charset) throws Exception {
    for (String mark : List.of("", "\ufeff")) {
      notes.clear();
      assertThat(accept((mark + CLEAN).getBytes(Charset.forName(charset))).source().text())
          .isEqualTo(CLEAN);
      assertThat(notes).containsExactly("a.mlir: converted from " + charset + " to UTF-8");
    }
  }

  static Stream<String> respellings() {
    return Stream.of(
        "\ufeff" + CLEAN,
        CLEAN.replace('\n', '\r'),
        CLEAN.replace("i32\n", "i32\r"),
        CLEAN.replace("\n  ", "\n\u00a0\u2003"),
        CLEAN.replace("math.", "math.\u200b"),
        CLEAN.replace("return", "\033[1;31mreturn\033[0m"),
        CLEAN.replace('\n', '\u2028'),
        CLEAN.replace("i32\n", "i32\u0085"),
        "\033]0;me@box: ~\007\033[?2004l" + CLEAN,
        CLEAN.replace("-> i32", "-&gt; i32").replace("map<", "map&lt;"),
        "```" + CLEAN.replace("\n}\n", "\n}```\n"),
        "INFO:root:the module is: " + CLEAN,
        CLEAN + "\032");
  }

  @ParameterizedTest
  @MethodSource("respellings")
  void oddSpacingIsUndoneWithANote(String text) throws Exception {
    assertThat(read(text)).isEqualTo(CLEAN);
    assertThat(notes).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"\u00a0", "\u2003", " \u200b"})
  void aDumpsHeaderIsCleanedToItsEnd(String space) throws Exception {
    String header = "// -----// IR Dump After CSE (cse) //----- //\n";
    String clean = read(header + CLEAN);
    assertThat(read(header.replace(" ", space) + CLEAN)).isEqualTo(clean);
  }

  static Stream<String> readable() {
    return Stream.of(
        CLEAN,
        CLEAN.strip(),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("  ", "\t"),
        CLEAN.replace("\n  ", "\n"),
        CLEAN.replace(" attributes", "\nattributes"),
        "// -----// IR Dump After CSE (cse) //----- //\n" + CLEAN,
        CLEAN.replace(" -> i32 attributes", "\n->\ni32\nattributes"),
        "memref.global \"private\"\nconstant @b : memref<f32> =\ndense<1.0>\n",
        "// CHECK: %0 = x.a\n// CHECK: %1 = x.b\nx.c\n",
        "x.a {\n}\n\nloop {\n^bb0:\n  x.b\n}\n",
        "x.a\nx.b {\ndefault: i32\n}\n",
        "!t =\ni32\nx.a : !d.t<a // b>\n",
        // Damage is the parser's to report.
        CLEAN + "}\n",
        CLEAN.replace("func.func", "funcfunc"),
        "@@@\n" + CLEAN);
  }

  @ParameterizedTest
  @MethodSource("readable")
  void whatIsNotALogStaysAsItIs(String text) throws Exception {
    assertThat(read(text)).isEqualTo(text);
    assertThat(notes).isEmpty();
  }

  @Test
  void bytesThatAreNotUtf8SurviveInStrings() throws Exception {
    byte[] latin = CLEAN.getBytes(ISO_8859_1);
    assertThat(accept(latin).source().bytes()).isEqualTo(latin);
  }

  static Stream<String> logs() throws Exception {
    List<String> logs =
        new ArrayList<>(
            List.of(
                "$ mlir-opt --cse \\\n    a.b --inline\n",
                "(venv) me@box:~/work$ mlir-opt 'a.mlir\n",
                "PS C:\\work> type a.mlir\n",
                "Here is the IR (it's small):\n",
                "a.mlir:2:1: error: 'func.func' op is bad\nfunc.func @f() {\n^\n",
                """
                a.mlir:2:1: note: see current operation:\s
                "x.f"() ({
                  "x.g"() : () -> ()
                }) : () -> ()
                """,
                "loc(\"m.py\":3:4): warning: odd\n",
                "mlir\n",
                """
                mlir-opt: /src/A.cpp:12: void f(): Assertion `x && "("' failed.
                Aborted (core dumped)
                """,
                """
                Traceback (most recent call last):
                  File "a.py", line 3, in <module>
                    pm.run
                RuntimeError: failed
                """,
                """
                kernel = frontend.trace(bits, sizes=[4, 8])
                @frontend.jit(debug=True)
                def f(x):
                    return {"a": x < 1}
                options = {
                    "level": 2,
                }
                frontend.compile(kernel, options={"level": 2})
                print("%d of %s" % (1, kernel))
                """,
                "#include <vector>\nint main() {\n  pm.run(module);\n}\n",
                "{code:java}\n{noformat}\n{\"level\": \"info\"}\n 50%|#  | 2/4\n",
                "#!/bin/sh\nexport A=1\n",
                "- thanks @you\n\u8c22\u8c22\n",
                "2024-03-01 10:00:00 INFO compiling {\n"));
    try (Stream<Path> samples =
        Files.list(Path.of(System.getProperty("project.root"), "testdata/samples"))) {
      for (Path sample : samples.sorted().toList()) {
        logs.add(Files.readString(sample));
      }
    }
    return logs.stream();
  }

  @ParameterizedTest
  @MethodSource("logs")
  void logLinesGoAndTheOthersKeepTheirNumbers(String log) throws Exception {
    String blank = "\n".repeat((int) log.lines().count());
    assertThat(read(log + CLEAN)).isEqualTo(blank + CLEAN);
    assertThat(read(CLEAN + log)).isEqualTo(CLEAN);
    assertThat(read(log + "```mlir\n" + CLEAN + "```\n" + log)).isEqualTo(blank + "\n" + CLEAN);
    assertThat(read("~~~\n" + log + CLEAN + log + "~~~\n")).isEqualTo(blank + "\n" + CLEAN);
    assertThat(read("```\n" + log + "```\n```\n" + CLEAN)).isEqualTo(blank + "\n\n\n" + CLEAN);
    assertThat(notes).hasSize(5).allMatch(note -> note.contains("skipped what is not IR"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<details>\n```mlir\n",
        "1. Run this:\n     ```MLIR title\n",
        "a.c:1:1: error: bad\n~~~^~~\n~~~ttgir\n"
      })
  void aCodeBlockIsFoundWhateverPrecedesIt(String start) throws Exception {
    String fence = start.contains("```") ? "```\n" : "~~~\n";
    assertThat(read(start + CLEAN + fence + "x.outside\n"))
        .isEqualTo("\n".repeat((int) start.lines().count()) + CLEAN);
  }

  @Test
  void aScriptsCodeBlockGivesWayToTheIrsEvenIfItHoldsIr() throws Exception {
    String script = "```python\nir = '''\nx.old @f {\n}\n'''\nrun(ir, {1: 2})\n```\n";
    assertThat(read("```\n" + CLEAN + "```\n" + script)).isEqualTo("\n" + CLEAN);
    assertThat(read(script).strip()).isEqualTo("x.old @f {\n}");
    assertThat(read("```llvm\n" + CLEAN + "```\n```mlir\nAborted\n```\n")).isEqualTo("\n" + CLEAN);
  }

  /** Each line of the text after a prefix, in which %d is the line's number. */
  private static String prefixed(String prefix, String text) {
    List<String> lines = text.lines().toList();
    return IntStream.range(0, lines.size())
        .mapToObj(i -> (prefix.formatted(i + 7) + lines.get(i)).stripTrailing() + "\n")
        .collect(Collectors.joining());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2026-01-05T10:11:%02d.0007919Z ",
        "build\tRun the tests\t2026-01-05T10:11:%02dZ ",
        "[rank0]:",
        "[1,0]<stderr>:",
        " 3: ",
        "(Worker pid=412) ERROR 09-12 10:00:%02d [core.py:700] ",
        "Jan  5 10:11:%02d box python[77]: ",
        "I0105 10:11:%02d.123456 140 pass.cc:12] ",
        "#12 %d.45 ",
        "[%4ds] ",
        "web-1  | ",
        "E       ",
        "# | ",
        "> ",
        ">> ",
        "+",
        "%6d\t",
        "a.mlir:%d:"
      })
  void aPrefixOnEveryLineIsRemoved(String prefix) throws Exception {
    String log = "Compiling the kernel\n\n" + CLEAN + "LLVM ERROR: out of luck\n";
    assertThat(read(prefixed(prefix, log))).isEqualTo("\n\n" + CLEAN);
    assertThat(notes.get(0)).startsWith("a.mlir: removed a prefix like '");
    assertThat(read("You wrote:\n" + prefixed(prefix, CLEAN) + "Why?\n")).isEqualTo("\n" + CLEAN);
  }

  @Test
  void ofRanksThatPrintTheSameIrOneIsRead() throws Exception {
    String both = CLEAN.replaceAll("(?m)^.*\n", "[rank0] 1:02: $0[rank1] 1:03: $0");
    assertThat(read(both).replace("\n\n", "\n")).isEqualTo(CLEAN);
    String killed = prefixed("0: ", CLEAN.substring(0, CLEAN.indexOf("  %1")));
    assertThat(read(killed + prefixed("1: ", CLEAN)).strip()).isEqualTo(CLEAN.strip());
    String noisy = prefixed("0: ", CLEAN).replace("0:   %1", "1: waiting (still\n0:   %1");
    assertThat(read(noisy).replace("\n\n", "\n")).isEqualTo(CLEAN);
    assertThatThrownBy(() -> read(both.replaceFirst("ctlz", "cttz")))
        .hasMessageStartingWith(
            "a.mlir:8:1: this IR of '[rank1] 1:03:' differs from that of '[rank0] 1:02:' at line"
                + " 7");
  }

  @ParameterizedTest
  @ValueSource(strings = {"10:11:%02d ", "    "})
  void aDumpLogIsSplitAfterItsPrefixIsRemoved(String prefix) throws Exception {
    String log = "//\u00a0-----// IR Dump Before A (a) //----- //\n" + CLEAN + "\nAborted\n";
    InputConverter picking =
        LoadSettings.STANDARD.intake().picking(new SectionChoice("a", null)::from);
    assertThat(picking.accept(Source.of("a.log", prefixed(prefix, log))).source().text())
        .isEqualTo(CLEAN);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "[rank0]: "})
  void linesThatATerminalCutAreJoined(String prefix) throws Exception {
    String type = "tensor<128x256xf32, #my.layout<{order = [1, 0], warps = [4, 1]}>>";
    String whole =
        "x.f @f {\n"
            + ("  %0 = x.make : " + type + "\n  x.use %0 : " + type + "\n").repeat(2)
            + "}\n";
    String cut = prefixed(prefix, whole).replaceAll("(.{64})(?=.)", "$1\n");
    assertThat(read(cut).replace("\n\n", "\n")).isEqualTo(whole);
    assertThat(read(cut).lines().count()).isEqualTo(cut.lines().count());
    assertThat(read(whole)).isEqualTo(whole);
  }

  @Test
  void aFileThatIsNotIrMayBePastedWithItsFenceAndIndentation(@TempDir Path folder)
      throws Exception {
    String facts = "dialect my\nop a : pure\n  total\n";
    String pasted =
        ("```text\n" + facts + "```\n").indent(4).replace("a :", "a\u00a0:").replace('\n', '\r');
    Path file = Files.writeString(folder.resolve("my.facts"), pasted, Charset.forName("UTF-16"));
    assertThat(Loader.standard().text(file)).isEqualTo("\n" + facts + "\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"$ echo '%s' | mlir-opt\n", "src = \"\"\"%s\"\"\"\nrun(src)\n"})
  void irThatStartsAndEndsAtItsQuotesIsRead(String script) throws Exception {
    String module = "module {\n  x.a\n}";
    assertThat(read(script.formatted(module))).isEqualTo(module + "\n");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "module {\n}\n",
        "module attributes {x.target = #x.chip<3>} {\n  x.a\n}\n",
        "design top of chip {\n  // Its ports.\n  %0 = x.port : i1\n}\n"
      })
  void cleanIrIsLeftAloneWithNoFacts(String text) throws Exception {
    InputConverter standard = LoadSettings.STANDARD.intake();
    InputConverter ignorant =
        new InputConverter(
            false, standard.bytecode(), FactTable.none(), notes::add, standard.picker());
    InputConverter.Text read = ignorant.accept(Source.of("a.mlir", text));
    assertThat(read.source().text()).isEqualTo(text);
    assertThat(read.lackOfIr()).isEmpty();
    assertThat(notes).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"$1 = void\n", "(lldb) \n", ")mlir\";\n", "\"\"\"\nrun(text)\n"})
  void textStraightAfterAGenericOpOrAnAliasIsSkipped(String after) throws Exception {
    String generic = "\"builtin.module\"() ({\n}) : () -> ()\n";
    String located = "module {\n} loc(#loc)\n#loc = loc(unknown)\n";
    for (String ir : List.of(generic, located)) {
      assertThat(read(ir + after)).isEqualTo(ir);
    }
  }

  @Test
  void aScriptsStringMayEndWithADeclarationOrBeEscaped() throws Exception {
    String ir = "func.func @f() {\n  call @g() : () -> ()\n}\nfunc.func private @g()\n";
    assertThat(read("\"\"\"\n" + ir + "\"\"\"\n")).isEqualTo("\n" + ir);
    assertThat(read("'" + ir.replace("\n", "\\n") + "'")).isEqualTo(ir);
  }

  @Test
  void irInAStringOfJsonIsUnpacked() throws Exception {
    String json = new ObjectMapper().writeValueAsString(Map.of("it's", CLEAN));
    assertThat(read(json.replace("<", "\\u003c"))).isEqualTo(CLEAN);
    String held = "x.a {text = \"module {\\n  x.b\\n}\"} : i1\n";
    assertThat(read(held)).isEqualTo(held);
  }

  @Test
  void aLoneLineOfTildesOpensNoCodeBlock() throws Exception {
    assertThatThrownBy(() -> read("x.a\n~~~~\nx.b\n")).hasMessageContaining("separates this IR");
  }

  @Test
  void aDiagnosticInsideAFunctionIsNoOp() throws Exception {
    assertThat(read(CLEAN.replace("  return", "a.mlir:4:8: warning: slow\n  return")))
        .isEqualTo(CLEAN.replace("  return", "\n  return"));
    assertThat(notes)
        .containsExactly("a.mlir: skipped what is not IR, on line 5 (--as-is keeps it)");
    for (String log :
        List.of("2026-01-05 10:11:00 INFO alive", "W0105 10:11:00.1 7 a.cc:1] slow")) {
      assertThat(read(CLEAN.replace("  return", log + "\n  return")))
          .isEqualTo(CLEAN.replace("  return", "\n  return"));
    }
  }

  @Test
  void twoProgramsAreRefusedAndTwoDumpsNoted() throws Exception {
    assertThatThrownBy(() -> read("x.a\n$ mlir-opt a.mlir\nx.b\n"))
        .hasMessageStartingWith("a.mlir:3:1: other text separates this IR from the IR at line 1;");
    assertThatThrownBy(() -> read("```mlir\nx.a\n```\n```mlir\nx.b\n```\n"))
        .hasMessageStartingWith("a.mlir:5:1: other text separates this IR from the IR at line 2;");
    assertThat(read("```mlir\nx.a\n```\n".repeat(2))).isEqualTo("\nx.a\n");
    notes.clear();
    String dumps = "// -----// IR Dump After A //----- //\nx.a\n".repeat(2);
    assertThat(read(dumps)).isEqualTo(dumps);
    assertThat(notes).singleElement().asString().contains("2 IR dumps", "starts at line 3");
  }

  @Test
  void anEmptyFileIsNoted() throws Exception {
    assertThat(read("")).isEmpty();
    assertThat(notes).containsExactly("a.mlir: is empty");
  }

  @ParameterizedTest
  @ValueSource(strings = {"hello world", "module M\nf(x) = 2x\nend", "func main() {\n  a.b(1)\n}"})
  void proseOrAnUnknownLanguageIsNotTakenForOps(String text) throws Exception {
    assertThat(accept(("\n" + text).getBytes(ISO_8859_1)).lackOfIr().orElseThrow().toString())
        .startsWith("a.mlir:2:1: expected IR, found only a log or prose");
  }

  @Test
  void otherFormatsAreNamed() {
    assertThatThrownBy(() -> accept("ML\u00efR\0".getBytes(ISO_8859_1)))
        .hasMessageStartingWith("a.mlir: is MLIR bytecode; add --opt TOOL");
    assertThatThrownBy(() -> accept("\037\u008b\b".getBytes(ISO_8859_1)))
        .hasMessage("a.mlir: is compressed with gzip; unpack it first");
    assertThatThrownBy(() -> accept("\u00ff\u00fex\0.".getBytes(ISO_8859_1)))
        .hasMessageStartingWith("a.mlir: starts as UTF-16LE, but is cut short");
    assertThatThrownBy(() -> accept("\0\0x\0".getBytes(ISO_8859_1)))
        .hasMessage("a.mlir: is not text in UTF-8, UTF-16 or UTF-32");
  }

  @ParameterizedTest
  @ValueSource(strings = {"x.r {\n|}\n", "tuple<|>", "[|]"})
  void nestingReducesUpToItsLimitAndIsRefusedPastIt(String pair) throws Exception {
    String[] ends = pair.split("\\|", -1);
    String start = pair.contains("{") ? "" : "x.a ";
    String deepest =
        start + ends[0].repeat(InputLimits.DEPTH) + "x.b\n" + ends[1].repeat(InputLimits.DEPTH);
    assertThat(Reducer.reduce(read(deepest + "\nx.needed\n"), text -> text.contains("x.needed")))
        .isEqualTo("x.needed\n");
    assertThatThrownBy(() -> read("x.r {\n" + deepest + "}\n"))
        .hasMessageContaining("nested deeper than the limit of 10,000 levels");
  }

  @Test
  void aLargeFileThatDoesNotParseStillReduces() throws Exception {
    String noise = "x.a 1, 2, 3, 4, 5\n".repeat(11_000);
    String broken = read(noise + "x.b }\n" + noise);
    assertThat(Reducer.reduce(broken, text -> text.contains("}"))).isEqualToIgnoringWhitespace("}");
  }

  @ParameterizedTest
  @CsvSource({
    "k.py, import triton, --triton-harness",
    "k.log, ptxas fatal\\n.version 9.0\\n.target sm_90a\\n, holds PTX",
    "k.f90, module m\\n  integer :: n\\nend, is Fortran",
    "k.txt, module m\\n  implicit none\\n  call f(g%n)\\nend, is Fortran",
    "k.mlir, #include <a.h>\\nint main() {\\n  a.b();\\n}, is C or C++",
    "k.txt, module m(input a);\\nendmodule, is Verilog",
    "k.txt, HloModule m\\nENTRY e {\\n  %a = f32[] parameter(0)\\n}, is XLA's HLO",
    "k.txt, @@ -1 +1 @@\\n-%a = x.a\\n+%a = x.b, holds a patch",
    "k.ll, define void @f() {\\n  ret void\\n}, holds LLVM IR"
  })
  void otherLanguagesAreRefusedByName(String name, String text, String advice) {
    assertThatThrownBy(
            () -> LoadSettings.STANDARD.intake().accept(Source.of(name, text.translateEscapes())))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(advice);
  }

  @Test
  void cleanIrIsReadWhateverItsFileIsCalled() throws Exception {
    assertThat(LoadSettings.STANDARD.parse(Source.of("k.f90", CLEAN)).ops()).hasSize(4);
  }

  @Test
  void anyMixOfTheseGivesTextOrACleanError() throws Exception {
    List<String> pieces =
        Stream.of(logs(), readable(), respellings(), Stream.of("```\n", "```mlir\n", "\0"))
            .flatMap(stream -> stream)
            .toList();
    Random random = new Random(1);
    int read = 0;
    int rounds = Integer.getInteger("mutations", 2_000);
    for (int round = 0; round < rounds; round++) {
      StringBuilder text = new StringBuilder();
      for (int i = 0; i < 3; i++) {
        String piece = pieces.get(random.nextInt(pieces.size()));
        text.append(piece, 0, random.nextInt(Math.min(piece.length(), 300) + 1));
        text.append("\n".repeat(random.nextInt(2)));
      }
      try {
        read += read(text.toString()).isEmpty() ? 0 : 1;
      } catch (InputException | ParseException refusal) {
        assertThat(refusal).hasMessageStartingWith("a.mlir:");
      }
    }
    assertThat(read).isGreaterThan(rounds / 2);
  }
}
