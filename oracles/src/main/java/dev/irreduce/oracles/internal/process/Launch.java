package dev.irreduce.oracles.internal.process;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A process to run.
 *
 * @param environment additions to this process's own
 * @param input the file to give it as standard input
 * @param timeout or null to wait for ever
 * @param memoryLimit the most resident bytes for it and its descendants together
 * @param outputLimit how many bytes to keep from each end of each stream
 */
public record Launch(
    List<String> command,
    Path folder,
    Map<String, String> environment,
    Path input,
    @Nullable Duration timeout,
    long memoryLimit,
    int outputLimit) {}
