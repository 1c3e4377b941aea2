package dev.irreduce.reducer.internal.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.irreduce.oracles.internal.oracle.Calibrated;
import dev.irreduce.oracles.internal.oracle.CalibratedWrapper;
import java.lang.reflect.Method;
import org.junit.jupiter.api.Test;

/** The compiler does not notice a default method that the wrapper fails to pass on. */
class WatchedFilesTest {
  @Test
  void theWrapperOverridesEveryMethodOfAnOracle() {
    assertThat(WatchedFiles.Watched.class.getMethods())
        .filteredOn(Method::isDefault)
        .filteredOn(method -> method.getDeclaringClass() != CalibratedWrapper.class)
        .as("methods of %s that are not passed on", Calibrated.class)
        .isEmpty();
  }
}
