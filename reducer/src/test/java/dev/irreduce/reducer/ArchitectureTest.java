package dev.irreduce.reducer;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.irreduce.oracles.Oracle;
import dev.irreduce.oracles.internal.tool.OptTool;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.irreduce");

  @Test
  void theParserAndTheOraclesKnowNoOtherModule() {
    noClasses()
        .that()
        .resideInAPackage("dev.irreduce.parser..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("dev.irreduce.oracles..", "dev.irreduce.reducer..")
        .check(CLASSES);
    noClasses()
        .that()
        .resideInAPackage("dev.irreduce.oracles..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("dev.irreduce.parser..", "dev.irreduce.reducer..")
        .check(CLASSES);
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
  void onlyTheLexersPackageSeesAntlr() {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.irreduce.parser.internal.syntax")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("org.antlr..")
        .check(CLASSES);
  }

  @Test
  void onlyTheCommandLinePrintsOrExits() {
    noClasses()
        .that()
        .resideOutsideOfPackage("..cli")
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
  void theCommandLineUsesOnlyThePublicApi() {
    noClasses()
        .that()
        .resideInAPackage("..cli")
        .should()
        .dependOnClassesThat(
            resideInAPackage("dev.irreduce..internal..").and(not(resideInAPackage("..cli"))))
        .check(CLASSES);
    noClasses()
        .that()
        .resideOutsideOfPackage("..cli")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("..cli")
        .check(CLASSES);
  }

  @Test
  void noStateIsGlobal() {
    // The lexer is generated, with two arrays of names that it never writes.
    fields()
        .that()
        .areStatic()
        .and()
        .areDeclaredInClassesThat()
        .doNotHaveSimpleName("MlirLexer")
        .should()
        .beFinal()
        .check(CLASSES);
  }

  @Test
  void theReducersPackagesHaveNoCycles() {
    slices().matching("dev.irreduce.reducer.internal.(*)").should().beFreeOfCycles().check(CLASSES);
  }
}
