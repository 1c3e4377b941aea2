func.func @show(%t: tensor<?x?xi32>) {
  %c0 = arith.constant 0 : index
  %none = arith.constant -1 : i32
  %v = vector.transfer_read %t[%c0, %c0], %none : tensor<?x?xi32>, vector<4x5xi32>
  vector.print %v : vector<4x5xi32>
  return
}
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %nine = arith.constant 9 : i32
  %0 = tensor.generate %c3 {
  ^bb0(%i: index, %j: index):
    %k = affine.apply affine_map<(i, j) -> (i * 4 + j)>(%i, %j)
    %e = arith.index_cast %k : index to i32
    tensor.yield %e : i32
  } : tensor<?x4xi32>
  %1 = tensor.extract_slice %0[1, %c0] [2, 2] [1, 2] : tensor<?x4xi32> to tensor<2x2xi32>
  %2 = tensor.insert %nine into %1[%c0, %c1] : tensor<2x2xi32>
  %3 = tensor.pad %2 low[%c1, 0] high[0, %c1] {
  ^bb0(%i: index, %j: index):
    tensor.yield %nine : i32
  } : tensor<2x2xi32> to tensor<?x?xi32>
  call @show(%3) : (tensor<?x?xi32>) -> ()
  %old = tensor.extract %1[%c0, %c1] : tensor<2x2xi32>
  %4 = tensor.from_elements %old, %nine : tensor<2xi32>
  %5 = tensor.insert_slice %4 into %3[%c0, 1] [2, 1] [2, 1] : tensor<2xi32> into tensor<?x?xi32>
  call @show(%5) : (tensor<?x?xi32>) -> ()
  %6 = tensor.expand_shape %4 [[0, 1]] output_shape [2, 1] : tensor<2xi32> into tensor<2x1xi32>
  %7 = tensor.concat dim(1) %6, %1 : (tensor<2x1xi32>, tensor<2x2xi32>) -> tensor<2x3xi32>
  %8 = tensor.cast %7 : tensor<2x3xi32> to tensor<?x?xi32>
  call @show(%8) : (tensor<?x?xi32>) -> ()
  %empty = tensor.empty(%c3, %c3) : tensor<?x?xi32>
  %9 = scf.forall (%i) in (3) shared_outs(%out = %empty) -> (tensor<?x?xi32>) {
    %row = tensor.extract_slice %0[%i, 1] [1, 3] [1, 1] : tensor<?x4xi32> to tensor<3xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %row into %out[0, %i] [3, 1] [1, 1] : tensor<3xi32> into tensor<?x?xi32>
    }
  }
  call @show(%9) : (tensor<?x?xi32>) -> ()
  return
}
