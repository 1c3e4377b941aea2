func.func private @printMemrefI32(memref<*xi32>)
memref.global "private" constant @table : memref<2x6xi32> = dense<[[0, 1, 2, 3, 4, 5], [6, 7, 8, 9, 10, 11]]>
memref.global @scratch : memref<i32> = uninitialized
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %table = memref.get_global @table : memref<2x6xi32>
  %heap = memref.alloc(%c2) : memref<?x6xi32>
  %cast = memref.cast %heap : memref<?x6xi32> to memref<2x6xi32>
  memref.copy %table, %cast : memref<2x6xi32> to memref<2x6xi32>
  %row = memref.subview %cast[%c1, 1] [1, 3] [1, 2] : memref<2x6xi32> to memref<3xi32, strided<[2], offset: ?>>
  %0 = memref.load %row[%c2] : memref<3xi32, strided<[2], offset: ?>>
  %1 = memref.atomic_rmw addi %0, %row[%c0] : (i32, memref<3xi32, strided<[2], offset: ?>>) -> i32
  %2 = memref.atomic_rmw minu %1, %row[%c1] : (i32, memref<3xi32, strided<[2], offset: ?>>) -> i32
  %scratch = memref.get_global @scratch : memref<i32>
  memref.store %2, %scratch[] : memref<i32>
  %3 = memref.load %scratch[] : memref<i32>
  vector.print %3 : i32
  %flat = memref.collapse_shape %cast [[0, 1]] : memref<2x6xi32> into memref<12xi32>
  %cube = memref.expand_shape %flat [[0, 1, 2]] output_shape [2, 3, 2] : memref<12xi32> into memref<2x3x2xi32>
  %any = memref.cast %cube : memref<2x3x2xi32> to memref<*xi32>
  call @printMemrefI32(%any) : (memref<*xi32>) -> ()
  %turned = memref.transpose %cast (i, j) -> (j, i) : memref<2x6xi32> to memref<6x2xi32, strided<[1, 6]>>
  %4 = memref.load %turned[%c2, %c1] : memref<6x2xi32, strided<[1, 6]>>
  vector.print %4 : i32
  %base, %offset, %size, %stride = memref.extract_strided_metadata %row : memref<3xi32, strided<[2], offset: ?>> -> memref<i32>, index, index, index
  %again = memref.reinterpret_cast %base to offset: [%offset], sizes: [2, 2], strides: [1, %stride] : memref<i32> to memref<2x2xi32, strided<[1, ?], offset: ?>>
  %shown = memref.cast %again : memref<2x2xi32, strided<[1, ?], offset: ?>> to memref<*xi32>
  call @printMemrefI32(%shown) : (memref<*xi32>) -> ()
  %5 = memref.dim %heap, %c0 : memref<?x6xi32>
  vector.print %5 : index
  memref.dealloc %heap : memref<?x6xi32>
  return
}
