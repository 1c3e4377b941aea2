#rows = {
  indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
  iterator_types = ["parallel", "reduction"]
}
func.func @show(%t: tensor<2x2xf32>) {
  %c0 = arith.constant 0 : index
  %none = arith.constant -1.0 : f32
  %v = vector.transfer_read %t[%c0, %c0], %none : tensor<2x2xf32>, vector<2x2xf32>
  vector.print %v : vector<2x2xf32>
  return
}
func.func @main() {
  %a = arith.constant dense<[[1.0, 2.0, 3.0], [4.0, 5.0, -6.0]]> : tensor<2x3xf32>
  %bytes = arith.constant dense<[[1, -2], [3, 4], [5, 6]]> : tensor<3x2xi8>
  %one = arith.constant 1.0 : f32
  %empty = tensor.empty() : tensor<2x2xf32>
  %ones = linalg.fill ins(%one : f32) outs(%empty : tensor<2x2xf32>) -> tensor<2x2xf32>
  %0 = linalg.matmul ins(%a, %bytes : tensor<2x3xf32>, tensor<3x2xi8>) outs(%ones : tensor<2x2xf32>) -> tensor<2x2xf32>
  call @show(%0) : (tensor<2x2xf32>) -> ()
  %1 = linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n, k)>, affine_map<(m, n, k) -> (m, n)>] ins(%a, %a : tensor<2x3xf32>, tensor<2x3xf32>) outs(%ones : tensor<2x2xf32>) -> tensor<2x2xf32>
  %2 = linalg.transpose ins(%0 : tensor<2x2xf32>) outs(%empty : tensor<2x2xf32>) permutation = [1, 0]
  %3 = linalg.map { arith.subf } ins(%1, %2 : tensor<2x2xf32>, tensor<2x2xf32>) outs(%empty : tensor<2x2xf32>)
  call @show(%3) : (tensor<2x2xf32>) -> ()
  %start = arith.constant dense<0.5> : tensor<2xf32>
  %4 = linalg.generic #rows ins(%a : tensor<2x3xf32>) outs(%start : tensor<2xf32>) {
  ^bb0(%x: f32, %sum: f32):
    %j = linalg.index 1 : index
    %n = arith.index_cast %j : index to i32
    %w = arith.sitofp %n : i32 to f32
    %y = math.fma %x, %w, %sum : f32
    linalg.yield %y : f32
  } -> tensor<2xf32>
  %5 = linalg.reduce { arith.subf } ins(%0 : tensor<2x2xf32>) outs(%4 : tensor<2xf32>) dimensions = [0]
  %6 = linalg.reduce ins(%a : tensor<2x3xf32>) outs(%5 : tensor<2xf32>) dimensions = [1]
    (%x: f32, %sum: f32) {
      %y = arith.addf %x, %sum : f32
      linalg.yield %y : f32
    }
  %7 = linalg.matvec ins(%0, %6 : tensor<2x2xf32>, tensor<2xf32>) outs(%start : tensor<2xf32>) -> tensor<2xf32>
  %8 = linalg.broadcast ins(%7 : tensor<2xf32>) outs(%empty : tensor<2x2xf32>) dimensions = [1]
  %9 = linalg.max ins(%8, %3 : tensor<2x2xf32>, tensor<2x2xf32>) outs(%empty : tensor<2x2xf32>) -> tensor<2x2xf32>
  %10 = linalg.elementwise kind=#linalg.elementwise_kind<square> ins(%9 : tensor<2x2xf32>) outs(%empty : tensor<2x2xf32>) -> tensor<2x2xf32>
  call @show(%8) : (tensor<2x2xf32>) -> ()
  call @show(%10) : (tensor<2x2xf32>) -> ()
  %image = tensor.generate {
  ^bb0(%n: index, %h: index, %w: index, %c: index):
    %k = affine.apply affine_map<(h, w) -> ((h * 7 + w * 3) mod 11)>(%h, %w)
    %i = arith.index_cast %k : index to i32
    %e = arith.sitofp %i : i32 to f32
    tensor.yield %e : f32
  } : tensor<1x4x5x1xf32>
  %filter = tensor.expand_shape %0 [[0], [1, 2, 3]] output_shape [2, 2, 1, 1] : tensor<2x2xf32> into tensor<2x2x1x1xf32>
  %zeros = arith.constant dense<0.0> : tensor<1x2x2x1xf32>
  %11 = linalg.conv_2d_nhwc_hwcf {strides = dense<[2, 1]> : tensor<2xi64>, dilations = dense<[1, 3]> : tensor<2xi64>} ins(%image, %filter : tensor<1x4x5x1xf32>, tensor<2x2x1x1xf32>) outs(%zeros : tensor<1x2x2x1xf32>) -> tensor<1x2x2x1xf32>
  %12 = tensor.collapse_shape %11 [[0, 1], [2, 3]] : tensor<1x2x2x1xf32> into tensor<2x2xf32>
  call @show(%12) : (tensor<2x2xf32>) -> ()
  %13 = linalg.pooling_nhwc_max {strides = dense<2> : tensor<2xi64>} ins(%image, %empty : tensor<1x4x5x1xf32>, tensor<2x2xf32>) outs(%zeros : tensor<1x2x2x1xf32>) -> tensor<1x2x2x1xf32>
  %14 = tensor.collapse_shape %13 [[0, 1], [2, 3]] : tensor<1x2x2x1xf32> into tensor<2x2xf32>
  call @show(%14) : (tensor<2x2xf32>) -> ()
  return
}
