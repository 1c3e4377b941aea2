module {



  func.func @softmax(%v0: f16, %v1: f16, %v2: index, %v3: index, %v4: index, %v5: index) {
    %zero = arith.constant 0.0 : f16
    scf.for %row = %v4 to %v2 step %v5 {
      %total = scf.for %i = %v4 to %v3 step %v5 iter_args(%sum = %zero) -> (f16) {
        %weight = math.exp %v1 : f16
        scf.yield %v0 : f16
      }
    }
    return
  }
}
