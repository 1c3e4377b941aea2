  func.func @softmax(%v1: f16, %v0: index, %v2: index) {
    %c0 = arith.constant 0 : index
    scf.for %row = %c0 to %v0 step %v2 {
        %weight = math.exp %v1 : f16
    }
    return
  }
