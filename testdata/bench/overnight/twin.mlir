// --convert-memref-to-emitc refuses the one allocation that has an alignment.
func.func @swap(%i: index, %x: i32, %y: i32) -> i32 {
  %left = memref.alloca() : memref<4xi32>
  %right = memref.alloca() : memref<4xi32>
  %sum = arith.addi %x, %y : i32
  memref.store %sum, %left[%i] : memref<4xi32>
  %spare = memref.alloca() {alignment = 64 : i64} : memref<4xi32>
  %old = memref.load %left[%i] : memref<4xi32>
  memref.store %old, %spare[%i] : memref<4xi32>
  %product = arith.muli %old, %y : i32
  memref.store %product, %right[%i] : memref<4xi32>
  %new = memref.load %spare[%i] : memref<4xi32>
  return %new : i32
}
