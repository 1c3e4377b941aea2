  func.func @softmax(%v1: f16) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c8 = arith.constant 8 : index
    scf.for %row = %c0 to %c8 step %c1 {
        %weight = math.exp %v1 : f16
    }
    return
  }
