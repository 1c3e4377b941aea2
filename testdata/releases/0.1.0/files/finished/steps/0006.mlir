module {



  func.func @softmax(%v0: f16, %v1: f16, %v2: index, %v3: index, %v4: f16, %v5: index, %v6: index) {
    scf.for %row = %v5 to %v2 step %v6 {
      %total = scf.for %i = %v5 to %v3 step %v6 iter_args(%sum = %v4) -> (f16) {
        %weight = math.exp %v1 : f16
        scf.yield %v0 : f16
      }
    }
    return
  }
}
