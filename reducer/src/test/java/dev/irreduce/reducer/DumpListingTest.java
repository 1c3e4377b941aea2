package dev.irreduce.reducer;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DumpListingTest {
  @Test
  void aUserFindsTheFailedPassAndLoadsItsInput(@TempDir Path folder) throws Exception {
    Path log =
        Files.writeString(
            folder.resolve("dumps.log"),
            """
            // -----// IR Dump After CSE (cse) //----- //
            module {
              x.first
            }
            // -----// IR Dump Before Peel (peel) ('func.func' operation: @f) //----- //
            module {
              x.second
            }
            Stack dump:
            """);
    DumpListing listing = Loader.standard().listSections(log);
    assertThat(listing.sections())
        .containsExactly(
            new DumpListing.Section(1, 1, false, "CSE", "cse", "", false, false),
            new DumpListing.Section(2, 5, true, "Peel", "peel", "@f", true, false));
    String failed = Integer.toString(listing.sections().get(1).number());
    assertThat(Loader.standard().withSectionBefore(failed).load(log).text())
        .isEqualTo("module {\n  x.second\n}\n");
  }
}
