  func.func @softmax(%v1: f16, %v0: index, %v2: index, %v3: index) {
    scf.for %row = %v3 to %v0 step %v2 {
        %weight = math.exp %v1 : f16
    }
    return
  }
