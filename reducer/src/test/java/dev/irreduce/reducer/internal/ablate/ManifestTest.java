package dev.irreduce.reducer.internal.ablate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.irreduce.oracles.Tag;
import dev.irreduce.parser.ParseException;
import dev.irreduce.parser.internal.facts.FactTable;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.parser.internal.syntax.Source;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ManifestTest {
  private static final Program KERNEL =
      Program.parse(
          "k.mlir",
          """
          func.func @f(%m: memref<4xf32>, %i: index, %x: f32) {
            %sum = arith.addf %x, %x {note = 1} : f32
            scf.for %j = %i to %i step %i {
              %twice = arith.mulf %sum, %x : f32
              memref.store %twice, %m[%j] : memref<4xf32>
            }
            return
          }
          """);
  private static final String START = "baseline: {ttgir: k.mlir, command: run}\nvariants:\n";

  private static List<Variant> variants(String text, String ownFile) {
    return Variant.all(
        Manifest.read(Source.of("m.yaml", text)), KERNEL, field -> Source.of("v.mlir", ownFile));
  }

  private static Variant variant(String tag, String edit) {
    return variants(
            START + "- {id: v, hypothesis: h, oracle_mode: " + tag + ", edits: [" + edit + "]}", "")
        .get(1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {delete: memref.store}                         | mulf %sum, %x : f32 }        | memref.store
          {delete: 3}                                    | f32 return                   | scf.for
          {constant: '%sum', value: 2.5}                 | arith.constant 2.5 : f32     | arith.addf
          {constant: arith.addf, value: -3}              | arith.constant -3.0 : f32    | arith.addf
          {forward: '%twice', operand: 1}                | memref.store %x,             | arith.mulf
          {forward: '%twice', to: '%sum'}                | memref.store %sum,           | arith.mulf
          {unwrap: scf.for}                              | %m[%i]                       | scf.for
          {set_attribute: '%sum', name: note, value: 2}  | {note = 2} : f32             | note = 1
          {set_attribute: line 4, name: flag}            | %sum, %x {flag} : f32        | flag =
          {drop_attribute: arith.addf, name: note}       | addf %x, %x : f32            | note
          """)
  void eachKindOfEditIsMade(String edit, String present, String absent) {
    assertThat(variant("relax", edit).program().source().text().replaceAll("\\s+", " "))
        .contains(present)
        .doesNotContain(absent);
  }

  @Test
  void aManifestMayBeJsonThatEscapesItsSlashes() {
    String json = "{\"baseline\": {\"file\": \"k.mlir\", \"command\": \".\\/run a\\\\/b\"}}";
    assertThat(Manifest.read(Source.of("m.json", json)).command()).isEqualTo("./run a\\/b");
  }

  @Test
  void aTagThatClaimsTooMuchIsWeakened() {
    assertThat(variant("replace", "{delete: memref.store}").warning()).isEmpty();
    assertThat(variant("preserve", "{delete: memref.store}"))
        .returns(Tag.REPLACE, Variant::tag)
        .extracting(Variant::warning)
        .asString()
        .contains("tagged preserve", "is a replace edit");
    String own = START + "- {id: v, hypothesis: h, oracle_mode: preserve, ttgir: v.mlir}";
    assertThat(variants(own, KERNEL.source().text().replace("%sum", "%renamed")).get(1).warning())
        .isEmpty();
    assertThat(variants(own, KERNEL.source().text().replace("mulf", "divf")).get(1).warning())
        .contains("computes something else");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          - {id: v, hypothesis: h, oracle_mode: maybe, ttgir: f}                    | 3:39: 'maybe' is not one of preserve, replace, relax, observe
          - {id: v, hypotesis: h}                                                   | 3:11: unknown field 'hypotesis'
          - {id: ../v, hypothesis: h, oracle_mode: relax, ttgir: f}                 | 3:8: an id names a file
          - {id: v, base: w, hypothesis: h, oracle_mode: relax, ttgir: f}           | 3:17: no earlier variant has the id 'w'
          - {id: v, hypothesis: h, oracle_mode: relax}                              | 3:8: a variant needs either
          - {id: v, hypothesis: h, oracle_mode: relax, edits: [{delete: x.y}]}      | 3:63: there is no op x.y
          - {id: v, hypothesis: h, oracle_mode: relax, edits: [{unwrap: 2}]}        | 3:63: cannot apply unwrap to %sum = arith.addf on line 2
          - {id: v, hypothesis: h, oracle_mode: relax, edits: [{delete: %sum}]}     | put quotes around a value's name
          - [id                                                                     | 3:6: expected ',' or ']'
          """)
  void aMalformedManifestGetsThePlaceAndTheCause(String entry, String message) {
    assertThatThrownBy(() -> variants(START + entry, ""))
        .isInstanceOf(ParseException.class)
        .hasMessageStartingWith("m.yaml:3:")
        .hasMessageContaining(message);
  }

  @Test
  void aSuggestedManifestHasEveryConceptAndHonestTags() throws IOException {
    Program kernel =
        Program.parse(
            Source.read(
                Path.of(System.getProperty("project.root"), "testdata/dumps/matmul.sm90.ttgir")),
            FactTable.bundled());
    Manifest manifest =
        Manifest.read(Source.of("m.yaml", Suggestions.of(kernel, "my \"k\".ttgir", "")));
    List<Variant> variants = Variant.all(manifest, kernel, field -> kernel.source());
    assertThat(manifest.file().text()).isEqualTo("my \"k\".ttgir");
    assertThat(variants.stream().map(each -> each.id().replaceFirst("-\\d+", "")).distinct())
        .containsExactlyInAnyOrder(
            "baseline", "loop", "async-copy", "barrier", "layout-conversion", "mask", "store");
    assertThat(variants).allMatch(each -> each.warning().isEmpty());
  }
}
