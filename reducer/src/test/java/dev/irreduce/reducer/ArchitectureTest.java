package dev.irreduce.reducer;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaField;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.library.Architectures.LayeredArchitecture;
import dev.irreduce.oracles.Oracle;
import dev.irreduce.oracles.internal.tool.OptTool;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.irreduce");

  /** The internal packages of each module. Each may use only those before it. */
  private static final Map<String, String> LAYERS =
      Map.of(
          "parser",
          "syntax facts typed model analysis edit view",
          "oracles",
          "process failure sandbox tool oracle triton",
          "reducer",
          "io document pipeline input eval semantics edit pass values judge stage cut opt learn"
              + " twin search diff inspect timing spec evidence report triton.eval triton.replay"
              + " triton run ablate explain triage");

  /**
   * The public classes that do work. All others, and the types that are nested in these, are
   * vocabulary.
   */
  private static final String FACADES =
      "dev\\.irreduce\\.reducer\\.(Reducer|ExternalOracle|Loader|Diff|Inspector|Interpreter|PassStudy|Manifest|Evidence|Cancellation|CallPool|Loader.Draft)";

  private static final int MOST_FILES = 25;

  @Test
  void eachLayerUsesOnlyThoseBelowIt() {
    DescribedPredicate<JavaClass> facade =
        describe("a facade", type -> type.getName().matches(FACADES));
    LayeredArchitecture rule =
        layeredArchitecture()
            .consideringOnlyDependenciesInLayers()
            .ensureAllClassesAreContainedInArchitecture()
            .ignoreDependency(
                describe(
                    "vocabulary with static factories",
                    ArchitectureTest::usesInternalsOnlyInFactories),
                resideInAPackage("..internal.."));
    List<String> all = new ArrayList<>();
    for (String module : List.of("parser", "oracles", "reducer")) {
      List<String> below = module.equals("reducer") ? new ArrayList<>(all) : new ArrayList<>();
      addLayer(
          rule,
          module,
          resideInAPackage("dev.irreduce." + module).and(not(facade)),
          below.stream().filter(name -> !name.contains(".")).toList());
      below.add(module);
      for (String name : LAYERS.get(module).split(" ", -1)) {
        addLayer(
            rule,
            module + "." + name,
            resideInAPackage("dev.irreduce." + module + ".internal." + name),
            below);
        below.add(module + "." + name);
      }
      all.addAll(below);
    }
    addLayer(rule, "facades", facade, all);
    List<String> api = List.of("parser", "oracles", "reducer", "facades");
    addLayer(rule, "option", resideInAPackage("..internal.option"), api);
    addLayer(rule, "startup", resideInAPackage("..internal.startup"), api);
    addLayer(
        rule,
        "cli",
        resideInAPackage("..internal.cli"),
        Stream.concat(api.stream(), Stream.of("option", "startup")).toList());
    rule.check(CLASSES);
  }

  private static void addLayer(
      LayeredArchitecture rule,
      String name,
      DescribedPredicate<JavaClass> classes,
      List<String> below) {
    rule.layer(name).definedBy(classes);
    if (below.isEmpty()) {
      rule.whereLayer(name).mayNotAccessAnyLayer();
    } else {
      rule.whereLayer(name).mayOnlyAccessLayers(below.toArray(String[]::new));
    }
  }

  /** As {@code Program.parse} does, which must name the class that implements {@code Program}. */
  private static boolean usesInternalsOnlyInFactories(JavaClass type) {
    Predicate<JavaClass> internal = other -> other.getPackageName().contains(".internal");
    return !internal.test(type)
        && type.getAllInvolvedRawTypes().stream().noneMatch(internal)
        && type.getFields().stream().map(JavaField::getRawType).noneMatch(internal)
        && type.getAccessesFromSelf().stream()
            .filter(access -> internal.test(access.getTargetOwner()))
            .allMatch(access -> access.getOrigin().getModifiers().contains(JavaModifier.STATIC));
  }

  private static Stream<JavaClass> internalTopLevelClasses() {
    return CLASSES.stream()
        .filter(type -> type.isTopLevelClass() && type.getPackageName().contains(".internal."));
  }

  @Test
  void noInternalPackageButThePassesIsLarge() {
    assertThat(internalTopLevelClasses().collect(groupingBy(JavaClass::getPackageName, counting())))
        .allSatisfy(
            (name, files) ->
                assertThat(name.endsWith(".pass") || files <= MOST_FILES)
                    .as(name + " has " + files + " files")
                    .isTrue());
  }

  @Test
  void noTwoInternalClassesShareAName() {
    assertThat(
            internalTopLevelClasses()
                .map(JavaClass::getSimpleName)
                .filter(name -> !name.equals("package-info")))
        .doesNotHaveDuplicates();
  }

  @Test
  void onlyTheOraclesStartProcesses() {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.irreduce.oracles.internal.process")
        .should()
        .dependOnClassesThat()
        .belongToAnyOf(ProcessBuilder.class, Process.class)
        .check(CLASSES);
  }

  @Test
  void onlyThePackagesWithAGrammarSeeAntlr() {
    noClasses()
        .that()
        .resideOutsideOfPackages("..parser.internal.syntax", "..parser.internal.typed")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("org.antlr..")
        .check(CLASSES);
  }

  @Test
  void onlyTheCommandLinePrintsOrExits() {
    noClasses()
        .that()
        .resideOutsideOfPackages("..cli", "..option")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("picocli..")
        .orShould()
        .accessField(System.class, "out")
        .orShould()
        .accessField(System.class, "err")
        .orShould()
        .callMethod(System.class, "exit", int.class)
        .check(CLASSES);
  }

  @Test
  void passesOnlyPropose() {
    noClasses()
        .that()
        .resideInAnyPackage("..pass", "..reducer.internal.edit")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("java.nio.file..", "java.util.concurrent..")
        .orShould()
        .dependOnClassesThat()
        .belongToAnyOf(Oracle.class, OptTool.class)
        .check(CLASSES);
  }

  @Test
  void noStateIsGlobal() {
    // What ANTLR generates has two arrays of names that it never writes.
    fields()
        .that()
        .areStatic()
        .and()
        .areDeclaredInClassesThat()
        .haveNameNotMatching(".*\\.(syntax|typed)\\.\\w+(Lexer|Parser)")
        .should()
        .beFinal()
        .check(CLASSES);
  }
}
