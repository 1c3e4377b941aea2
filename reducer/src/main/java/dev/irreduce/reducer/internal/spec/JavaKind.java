package dev.irreduce.reducer.internal.spec;

import com.fasterxml.jackson.annotation.JsonTypeName;
import java.util.List;

/**
 * An oracle in this process.
 *
 * @param pluginOracle the name by which a plugin offers it, or empty if a program passed it in
 */
@JsonTypeName("java")
public record JavaKind(String pluginOracle, List<String> arguments) implements TestKind {}
