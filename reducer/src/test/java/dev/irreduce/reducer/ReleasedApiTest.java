package dev.irreduce.reducer;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.irreduce.oracles.Oracle;
import java.io.IOException;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Describes the public packages in lines that an addition leaves alone and a break does not. */
class ReleasedApiTest {
  /** These may gain default methods alone. The library implements all other interfaces itself. */
  private static final Set<Class<?>> IMPLEMENTED_BY_USERS =
      Set.of(Oracle.class, Pass.class, Listener.class, Plugin.class);

  private static final Pattern QUALIFIED_NAME = Pattern.compile("(?:[a-z]\\w*\\.)+[A-Z][\\w$]*");

  private static final List<Class<?>> TYPES =
      new ClassFileImporter()
              .withImportOption(new ImportOption.DoNotIncludeTests())
              .withImportOption(
                  location -> !location.matches(Pattern.compile(".*/irreduce/\\w+/internal/.*")))
              .importPackages("dev.irreduce")
              .stream()
              .<Class<?>>map(JavaClass::reflect)
              .filter(ReleasedApiTest::isVisible)
              .toList();

  @Test
  void everyReleasedSignatureStillExists() throws IOException {
    Releases.assertKept("api.txt", lines());
  }

  @Test
  void signaturesNameOnlyPublicTypesOfTheLibraryAndTheJdk() {
    List<String> own = TYPES.stream().map(Class::getName).toList();
    assertThat(lines())
        .isNotEmpty()
        .allSatisfy(
            line ->
                assertThat(QUALIFIED_NAME.matcher(line).results().map(MatchResult::group))
                    .allMatch(
                        name ->
                            own.contains(name)
                                || name.startsWith("java.")
                                || name.startsWith("org.jspecify.")));
  }

  private static boolean isVisible(Class<?> type) {
    return Modifier.isPublic(type.getModifiers())
        && (type.getEnclosingClass() == null || isVisible(type.getEnclosingClass()));
  }

  private static List<String> lines() {
    return TYPES.stream()
        .flatMap(type -> describe(type).map(fact -> type.getName() + ": " + fact))
        .toList();
  }

  private static Stream<String> describe(Class<?> type) {
    List<Method> methods =
        Stream.of(type.getMethods())
            .filter(method -> !method.isSynthetic())
            .filter(method -> !method.getDeclaringClass().getName().startsWith("java."))
            // These exist whether a class overrides them or not.
            .filter(method -> !Set.of("equals", "hashCode", "toString").contains(method.getName()))
            .toList();
    String required =
        Stream.of(type.getMethods())
            .filter(method -> Modifier.isAbstract(method.getModifiers()))
            .map(method -> method.getName() + parameters(method))
            .sorted()
            .collect(joining(", ", "users implement [", "]"));
    return Stream.of(
            Stream.of(type.toGenericString().replace(" " + type.getName(), "")),
            Stream.concat(
                    Stream.ofNullable(type.getGenericSuperclass()),
                    Stream.of(type.getGenericInterfaces()))
                .map(parent -> "is a " + parent.getTypeName()),
            Stream.of(type.getFields()).map(ReleasedApiTest::describe),
            Stream.of(type.getConstructors())
                .map(constructor -> "new" + parameters(constructor) + thrown(constructor)),
            methods.stream().map(ReleasedApiTest::describe),
            Stream.of(required).filter(line -> IMPLEMENTED_BY_USERS.contains(type)))
        .flatMap(facts -> facts);
  }

  private static String describe(Field field) {
    return field.isEnumConstant()
        ? "constant " + field.getName()
        : Modifier.toString(field.getModifiers())
            + " "
            + field.getGenericType().getTypeName()
            + " "
            + field.getName();
  }

  private static String describe(Method method) {
    return (Modifier.isStatic(method.getModifiers()) ? "static " : "")
        + (Modifier.isFinal(method.getModifiers()) ? "final " : "")
        + Stream.of(method.getTypeParameters())
            .map(variable -> "<" + variable + " extends " + names(variable.getBounds()) + "> ")
            .collect(joining())
        + method.getName()
        + parameters(method)
        + " -> "
        + method.getGenericReturnType().getTypeName()
        + thrown(method);
  }

  private static String parameters(Executable member) {
    String names = names(member.getGenericParameterTypes());
    return "(" + (member.isVarArgs() ? names.replaceFirst("\\[]$", "...") : names) + ")";
  }

  private static String thrown(Executable member) {
    List<String> names =
        Stream.of(member.getGenericExceptionTypes()).map(Type::getTypeName).sorted().toList();
    return names.isEmpty() ? "" : " throws " + String.join(", ", names);
  }

  private static String names(Type[] types) {
    return Stream.of(types).map(Type::getTypeName).collect(joining(", "));
  }
}
