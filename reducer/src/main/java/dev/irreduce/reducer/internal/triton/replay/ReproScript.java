package dev.irreduce.reducer.internal.triton.replay;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.irreduce.oracles.internal.triton.TritonReplay;
import dev.irreduce.reducer.internal.document.Text;
import dev.irreduce.reducer.internal.eval.Numbers;
import dev.irreduce.reducer.internal.io.Json;
import dev.irreduce.reducer.internal.triton.eval.KernelLaunch;
import dev.irreduce.reducer.internal.triton.eval.KernelRun;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Base64;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.DeflaterOutputStream;

/** Writes {@code repro.py}, which holds a kernel, its launch, its data and the expected values. */
final class ReproScript {
  private static final int LINE = 116;

  private ReproScript() {}

  static byte[] of(Subject subject, Miscompile.Findings findings) throws IOException {
    KernelLaunch launch = subject.launch();
    CapturedLaunch.Script script = findings.script();
    ObjectNode arguments = Json.object();
    launch.grid().forEach(arguments.putArray("grid")::add);
    arguments.set("options", launch.options());
    launch.arguments().stream().map(Json::tree).forEach(arguments.putArray("arguments")::add);
    Map<String, String> variables = new TreeMap<>(script.variables());
    variables.remove("CUDA_VISIBLE_DEVICES");
    ObjectNode setUp = Json.object();
    variables.forEach(setUp.putObject("variables")::put);
    script.patches().forEach(setUp.putObject("patches")::put);
    String text =
        """
        # %s
        #
        # python repro.py            prints the wrong values, and exits with 1 while the failure shows
        # python repro.py --control  does the same with the options of CONTROL

        KERNEL = %s

        LAUNCH = %s

        CONTROL = %s

        SCRIPT = %s

        %s

        DATA = %s

        reproduce(KERNEL, json.loads(LAUNCH), json.loads(SCRIPT), json.loads(CONTROL), DATA)
        """
            .formatted(
                Text.oneLine(findings.describe())
                    .replaceAll("(.{1,100})( |$)", "$1\n# ")
                    .replaceFirst("\n# $", ""),
                literal("\n" + new String(subject.kernel().source().bytes(), UTF_8)),
                literal(new String(Json.pretty(arguments), UTF_8).strip()),
                literal(Json.line(findings.cure().map(Cure::options).orElse(Json.object()))),
                literal(Json.line(setUp)),
                TritonReplay.launcherSource(),
                literal("\n" + data(subject) + "\n"));
    return text.getBytes(UTF_8);
  }

  /** A Python string. Double quotes, which MLIR and JSON are full of, stay as they are. */
  private static String literal(String text) {
    return "'''" + text.replace("\\", "\\\\").replace("'", "\\'") + "'''";
  }

  /** What {@code reproduce} in triton_launch.py unpacks. */
  private static String data(Subject subject) throws IOException {
    ObjectNode data = Json.object();
    subject.launch().storages().forEach(data.putObject("storages")::put);
    ArrayNode expected = data.putArray("expected");
    for (String storage : subject.expected().writtenStorages()) {
      for (KernelRun.Written element : subject.expected().written(storage).toList()) {
        Numbers value = element.value();
        boolean isFloat = value.type().isFloat();
        expected
            .addArray()
            .add(storage)
            .add(element.byteOffset())
            .add(isFloat ? value.type().type().text() : "i" + value.type().width())
            .add(isFloat ? Double.toString(value.real(0)) : value.big(0, false).toString())
            .add(Double.toString(element.allowed()));
      }
    }
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = new DeflaterOutputStream(packed)) {
      out.write(Json.line(data).getBytes(UTF_8));
    }
    return Base64.getMimeEncoder(LINE, new byte[] {'\n'}).encodeToString(packed.toByteArray());
  }
}
