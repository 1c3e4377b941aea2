func.func @softmax(%arg0: f16, %arg1: index) {
  scf.for %arg2 = %arg1 to %arg1 step %arg1 {
  }
  return
}
