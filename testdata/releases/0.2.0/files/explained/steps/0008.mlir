  func.func @softmax(%v1: f16, %v2: index, %v4: index, %v5: index) {
    scf.for %row = %v4 to %v2 step %v5 {
        %weight = math.exp %v1 : f16
    }
    return
  }
