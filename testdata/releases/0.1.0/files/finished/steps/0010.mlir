  func.func @softmax(%v1: f16, %v2: index, %v5: index, %v6: index) {
    scf.for %row = %v5 to %v2 step %v6 {
        %weight = math.exp %v1 : f16
    }
    return
  }
