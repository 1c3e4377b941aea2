func.func @softmax(%arg0: f16, %arg1: index) {
    %0 = math.exp %arg0 : f16
  return
}
