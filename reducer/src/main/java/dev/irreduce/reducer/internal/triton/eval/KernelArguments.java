package dev.irreduce.reducer.internal.triton.eval;

import dev.irreduce.parser.Type;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.reducer.internal.eval.Datum;
import dev.irreduce.reducer.internal.eval.ElementType;
import dev.irreduce.reducer.internal.eval.Halt;
import dev.irreduce.reducer.internal.eval.Numbers;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;

/** Turns the arguments of a launch into the values that the kernel is called with. */
final class KernelArguments {
  private KernelArguments() {}

  static Datum[] of(Program program, Device device) {
    List<KernelParameter> parameters = KernelParameter.of(program);
    List<KernelLaunch.Argument> given = device.launch.arguments();
    Halt.supported(
        parameters.size() == given.size(),
        KernelParameter.countsDiffer(parameters.size(), given.size()));
    Datum[] values = new Datum[given.size()];
    // Backwards, so that the first pointer into a storage has the last word on its type.
    for (int k = values.length - 1; k >= 0; k--) {
      KernelParameter parameter = parameters.get(k);
      values[k] = value(parameter.type(), given.get(k), device);
      if (values[k] instanceof Numbers numbers) {
        Hints.check(
            parameter::attribute, numbers, " on the argument '" + given.get(k).name() + "'");
      }
    }
    return values;
  }

  private static Datum value(Type type, KernelLaunch.Argument argument, Device device) {
    String misfit = "the launch's argument '" + argument.name() + "' does not fit " + type.text();
    if (argument.storage().isEmpty()) {
      Halt.supported(!(type instanceof Type.Shaped) && !isDescriptor(type), misfit);
      try {
        return scalar(Pointers.element(type), argument.value().orElseThrow());
      } catch (NumberFormatException notANumber) {
        throw Halt.unsupported(misfit);
      }
    }
    int number = List.copyOf(device.launch.storages().keySet()).indexOf(argument.storage().get());
    long address = Pointers.address(number, argument.offset().orElse(0L));
    if (Pointers.isPointer(type)) {
      Numbers pointer = Numbers.of(Pointers.element(type), address);
      device.storages.get(number).declared = Pointers.pointee(pointer);
      return pointer;
    }
    long[] shape = longs(argument.shape());
    long[] strides = longs(argument.strides());
    Halt.supported(
        isDescriptor(type) && shape.length > 0 && shape.length == strides.length, misfit);
    return new TiledTensor(address, shape, strides, argument.padding().equals(Optional.of("nan")));
  }

  private static boolean isDescriptor(Type type) {
    return type instanceof Type.DialectType named && named.name().equals("!tt.tensordesc");
  }

  private static long[] longs(Optional<List<Long>> list) {
    return list.orElse(List.of()).stream().mapToLong(Long::longValue).toArray();
  }

  private static Numbers scalar(ElementType type, String text) {
    Numbers scalar = Numbers.of(type, 0);
    if (type.isFloat()) {
      scalar.setReal(
          0, Double.parseDouble(text.replace("nan", "NaN").replace("inf", "Infinity")), 0);
    } else {
      scalar.setBig(0, new BigInteger(text));
    }
    return scalar;
  }
}
