package dev.irreduce.oracles.internal.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MirrorTest {
  @Test
  void callsThatRunAtOnceGetTheirOwnScratchFiles(@TempDir Path user, @TempDir Path call)
      throws IOException {
    Files.writeString(user.resolve("stderr_file"), "from a run by hand");
    Files.writeString(user.resolve("k.mlir"), "the input");
    Files.createDirectory(user.resolve("build"));
    assertThat(Files.createFile(user.resolve("opt")).toFile().setExecutable(true)).isTrue();

    Mirror.make(user, call, "k.mlir", true);
    assertThat(call.resolve("stderr_file")).hasContent("from a run by hand");
    Files.writeString(call.resolve("stderr_file"), "from this call");

    assertThat(user.resolve("stderr_file")).hasContent("from a run by hand");
    assertThat(List.of(call.resolve("build"), call.resolve("opt"))).allMatch(Files::isSymbolicLink);
    assertThat(call.resolve("k.mlir")).doesNotExist();
  }
}
