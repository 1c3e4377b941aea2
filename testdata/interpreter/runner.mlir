func.func private @printI64(i64)
func.func private @printU64(i64)
func.func private @printF32(f32)
func.func private @printOpen()
func.func private @printComma()
func.func private @printClose()
func.func private @printNewline()
func.func private @printMemrefF32(memref<*xf32>)
func.func @main() {
  %n = arith.constant -2 : i64
  %x = arith.constant 1234567.0 : f32
  call @printOpen() : () -> ()
  call @printI64(%n) : (i64) -> ()
  call @printU64(%n) : (i64) -> ()
  call @printComma() : () -> ()
  call @printF32(%x) : (f32) -> ()
  call @printClose() : () -> ()
  call @printNewline() : () -> ()
  %cell = memref.alloca() : memref<f32>
  memref.store %x, %cell[] : memref<f32>
  %any = memref.cast %cell : memref<f32> to memref<*xf32>
  call @printMemrefF32(%any) : (memref<*xf32>) -> ()
  return
}
