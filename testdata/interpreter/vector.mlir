memref.global @cells : memref<3x4xi32> = dense<[[0, 1, 2, 3], [4, 5, 6, 7], [8, 9, 10, 11]]>
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %none = arith.constant -1 : i32
  %cells = memref.get_global @cells : memref<3x4xi32>
  %mask = vector.create_mask %c1, %c2 : vector<2x3xi1>
  %0 = vector.transfer_read %cells[%c1, %c2], %none : memref<3x4xi32>, vector<2x3xi32>
  vector.print %0 : vector<2x3xi32>
  %1 = vector.transfer_read %cells[%c1, %c0], %none, %mask {permutation_map = affine_map<(i, j) -> (j, i)>, in_bounds = [true, false]} : memref<3x4xi32>, vector<3x2xi32>
  vector.print %1 : vector<3x2xi32>
  %2 = vector.mask %mask { vector.transfer_read %cells[%c1, %c1], %none : memref<3x4xi32>, vector<2x3xi32> } : vector<2x3xi1> -> vector<2x3xi32>
  vector.print %2 : vector<2x3xi32>
  %3 = vector.transpose %1, [1, 0] : vector<3x2xi32> to vector<2x3xi32>
  vector.transfer_write %3, %cells[%c2, %c2] : vector<2x3xi32>, memref<3x4xi32>
  %4 = vector.load %cells[%c2, %c0] : memref<3x4xi32>, vector<4xi32>
  vector.print %4 : vector<4xi32>
  %on = vector.constant_mask [3] : vector<4xi1>
  %offsets = arith.constant dense<[5, 0, 2, 99]> : vector<4xi32>
  %5 = vector.gather %cells[%c0, %c1] [%offsets], %on, %4 : memref<3x4xi32>, vector<4xi32>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  %some = arith.constant dense<[false, true, false, true]> : vector<4xi1>
  vector.compressstore %cells[%c0, %c0], %some, %5 : memref<3x4xi32>, vector<4xi1>, vector<4xi32>
  %6 = vector.maskedload %cells[%c0, %c0], %on, %5 : memref<3x4xi32>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  %7 = vector.shuffle %5, %6 [7, 0, 4, 5, 2] : vector<4xi32>, vector<4xi32>
  vector.print %7 : vector<5xi32>
  %8 = vector.reduction <xor>, %7 : vector<5xi32> into i32
  %9 = vector.insert %8, %0 [1, %c2] : i32 into vector<2x3xi32>
  %10 = vector.extract %9[1] : vector<3xi32> from vector<2x3xi32>
  %11 = vector.multi_reduction <maxsi>, %3, %10 [0] : vector<2x3xi32> to vector<3xi32>
  vector.print %11 : vector<3xi32>
  %acc = vector.broadcast %8 : i32 to vector<2x2xi32>
  %12 = vector.contract {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>], iterator_types = ["parallel", "parallel", "reduction"]} %9, %1, %acc : vector<2x3xi32>, vector<3x2xi32> into vector<2x2xi32>
  vector.print %12 : vector<2x2xi32>
  %13 = vector.extract_strided_slice %7 {offsets = [1], sizes = [2], strides = [1]} : vector<5xi32> to vector<2xi32>
  %14 = vector.outerproduct %13, %11, %9 : vector<2xi32>, vector<3xi32>
  %15 = vector.insert_strided_slice %13, %14 {offsets = [1, 1], strides = [1]} : vector<2xi32> into vector<2x3xi32>
  %16 = vector.shape_cast %15 : vector<2x3xi32> to vector<6xi32>
  vector.print %16 : vector<6xi32>
  %17 = vector.bitcast %13 : vector<2xi32> to vector<4xi16>
  vector.print %17 : vector<4xi16>
  %18 = vector.interleave %10, %11 : vector<3xi32> -> vector<6xi32>
  %even, %odd = vector.deinterleave %16 : vector<6xi32> -> vector<3xi32>
  vector.print %18 : vector<6xi32>
  vector.print %odd : vector<3xi32>
  %19 = vector.step : vector<3xindex>
  vector.print %19 : vector<3xindex>
  return
}
