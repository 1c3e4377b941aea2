module {
  memref.global "private" constant @bias : memref<4xf32> = dense<[0.5, 0.25, 0.125, 2.0]>

  func.func private @clamp(%x: f32, %limit: f32) -> f32 {
    %over = arith.cmpf ogt, %x, %limit : f32
    %y = arith.select %over, %limit, %x : f32
    return %y : f32
  }

  func.func @row_max(%scores: memref<8x64xf32>, %row: index) -> f32 {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c64 = arith.constant 64 : index
    %lowest = arith.constant -3.0e38 : f32
    %max = scf.for %i = %c0 to %c64 step %c1 iter_args(%best = %lowest) -> (f32) {
      %score = memref.load %scores[%row, %i] : memref<8x64xf32>
      %next = arith.maximumf %best, %score : f32
      scf.yield %next : f32
    }
    return %max : f32
  }

  func.func @softmax(%scores: memref<8x64xf32>, %out: memref<8x64xf16>) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c8 = arith.constant 8 : index
    %c64 = arith.constant 64 : index
    %zero = arith.constant 0.0 : f16
    %limit = arith.constant 30.0 : f32
    %table = memref.get_global @bias : memref<4xf32>
    %bias = memref.load %table[%c1] : memref<4xf32>
    scf.for %row = %c0 to %c8 step %c1 {
      %max = func.call @row_max(%scores, %row) : (memref<8x64xf32>, index) -> f32
      %total = scf.for %i = %c0 to %c64 step %c1 iter_args(%sum = %zero) -> (f16) {
        %score = memref.load %scores[%row, %i] : memref<8x64xf32>
        %biased = arith.addf %score, %bias : f32
        %shifted = arith.subf %biased, %max : f32
        %clamped = func.call @clamp(%shifted, %limit) : (f32, f32) -> f32
        %half = arith.truncf %clamped : f32 to f16
        %weight = math.exp %half : f16
        %next = arith.addf %sum, %weight : f16
        scf.yield %next : f16
      }
      scf.for %i = %c0 to %c64 step %c1 {
        %weight = memref.load %out[%row, %i] : memref<8x64xf16>
        %share = arith.divf %weight, %total : f16
        memref.store %share, %out[%row, %i] : memref<8x64xf16>
      }
    }
    return
  }
}
