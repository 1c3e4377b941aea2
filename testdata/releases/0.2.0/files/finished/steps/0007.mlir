  func.func @softmax(%v1: f16, %v0: index) {
    scf.for %row = %v0 to %v0 step %v0 {
        %weight = math.exp %v1 : f16
    }
    return
  }
