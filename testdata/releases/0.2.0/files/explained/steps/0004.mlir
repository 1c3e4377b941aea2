module {



  func.func @softmax(%v0: f16, %v1: f16, %v2: index, %v3: index) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %zero = arith.constant 0.0 : f16
    scf.for %row = %c0 to %v2 step %c1 {
      %total = scf.for %i = %c0 to %v3 step %c1 iter_args(%sum = %zero) -> (f16) {
        %weight = math.exp %v1 : f16
        scf.yield %v0 : f16
      }
    }
    return
  }
}
