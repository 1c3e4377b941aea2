package dev.irreduce.reducer;

import java.io.IOException;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.extension.AnnotatedElementContext;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.io.TempDirFactory;

/**
 * Like {@link TempDir}, but {@link Tools#reduce} runs command lines in this folder in process.
 *
 * <p>A JVM cannot change its working folder, so relative paths only work in process if the test's
 * files are in that folder. Maven therefore starts each JVM of {@code *IT} classes in a folder of
 * its own, which is emptied and lent to one test at a time. In a JVM that was started elsewhere, as
 * by an IDE, the test gets an ordinary temporary folder and its commands go through the launcher.
 */
@Target(ElementType.FIELD)
@Retention(RetentionPolicy.RUNTIME)
@TempDir(factory = WorkingFolder.Lender.class, cleanup = CleanupMode.NEVER)
public @interface WorkingFolder {
  /** Gives out the folder. It cleans up itself, as JUnit would delete the working folder. */
  final class Lender implements TempDirFactory {
    private static final Path HERE = Path.of("").toAbsolutePath();
    private static final AtomicBoolean LENT = new AtomicBoolean();

    private Path folder;

    static boolean isWorkingFolder(Path folder) {
      return folder.equals(HERE);
    }

    @Override
    public Path createTempDirectory(AnnotatedElementContext element, ExtensionContext test)
        throws IOException {
      if (HERE.resolve("..").normalize().endsWith("target/working-folders")
          && LENT.compareAndSet(false, true)) {
        folder = HERE;
        FileUtils.cleanDirectory(folder.toFile());
      } else {
        folder = Files.createTempDirectory("junit");
      }
      return folder;
    }

    @Override
    public void close() throws IOException {
      if (isWorkingFolder(folder)) {
        LENT.set(false);
      } else {
        FileUtils.deleteDirectory(folder.toFile());
      }
    }
  }
}
