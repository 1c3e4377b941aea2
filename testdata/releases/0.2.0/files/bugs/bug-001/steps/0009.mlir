  func.func @softmax(%v1: f16, %v2: index) {
    scf.for %row = %v2 to %v2 step %v2 {
        %weight = math.exp %v1 : f16
    }
    return
  }
