package dev.irreduce.reducer.internal.triton.eval;

import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.reducer.internal.io.Json;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Small kernels and their launch. testdata/kernels/examples.txt says what a body can use. */
final class SmallKernels {
  private SmallKernels() {}

  static Program kernel(String body) {
    String text =
        """
        tt.func public @k(%x: !tt.ptr<f32> {tt.divisibility = 16 : i32}, %n: !tt.ptr<i32>) {
        %c0 = arith.constant 0 : i32
        %c1 = arith.constant 1 : i32
        %c4 = arith.constant 4 : i32
        %low = arith.constant dense<[true, true, false, false]> : B
        %id = tt.get_program_id x : i32
        %ids = tt.splat %id : i32 -> I
        %r = tt.make_range {end = 4 : i32, start = 0 : i32} : I
        %v = arith.sitofp %r : I to F
        %x0 = tt.splat %x : !tt.ptr<f32> -> PF
        %xs = tt.addptr %x0, %r : PF, I
        %n0 = tt.splat %n : !tt.ptr<i32> -> PI
        %ns = tt.addptr %n0, %r : PI, I
        """
            + body
            + "\ntt.return\n}\n";
    Map<String, String> elements =
        Map.of("F", "f32", "I", "i32", "B", "i1", "PF", "!tt.ptr<f32>", "PI", "!tt.ptr<i32>");
    return Program.parse(
        "k.ttir",
        Pattern.compile("\\b(P?[FI]|B)\\b")
            .matcher(text)
            .replaceAll(name -> "tensor<4x" + elements.get(name.group()) + ">"));
  }

  static KernelLaunch launch(int programs) {
    ByteBuffer x = ByteBuffer.allocate(4096).order(ByteOrder.LITTLE_ENDIAN);
    IntStream.range(0, 1024).forEach(x::putFloat);
    Map<String, byte[]> storages = new LinkedHashMap<>();
    storages.put("x.bin", x.array());
    storages.put("n.bin", new byte[16]);
    return new KernelLaunch(
        List.of(programs, 1, 1),
        Json.object(),
        List.of(
            KernelLaunch.Argument.pointer("x", "x.bin", 0),
            KernelLaunch.Argument.pointer("n", "n.bin", 0)),
        storages);
  }
}
