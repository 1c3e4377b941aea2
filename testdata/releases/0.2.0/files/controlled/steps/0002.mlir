module {



  func.func @softmax(%out: memref<8x64xf16>, %v0: f16, %v1: f16) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c8 = arith.constant 8 : index
    %c64 = arith.constant 64 : index
    %zero = arith.constant 0.0 : f16
    scf.for %row = %c0 to %c8 step %c1 {
      %total = scf.for %i = %c0 to %c64 step %c1 iter_args(%sum = %zero) -> (f16) {
        %weight = math.exp %v1 : f16
        memref.store %weight, %out[%row, %i] : memref<8x64xf16>
        scf.yield %v0 : f16
      }
    }
    return
  }
}
