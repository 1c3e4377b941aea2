func.func @softmax(%arg0: f16, %arg1: index) {
  return
}
