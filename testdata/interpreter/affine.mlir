#even = affine_set<(d0)[s0] : (d0 mod 2 == 0, s0 - d0 - 1 >= 0)>
#upper = affine_map<(d0)[s0] -> (d0 + 2, s0)>
memref.global "private" @grid : memref<4x6xi32> = dense<1>
func.func @main() {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %grid = memref.get_global @grid : memref<4x6xi32>
  affine.for %i = 1 to 4 {
    affine.for %j = max affine_map<(d0) -> (d0 - 2, 0)>(%i) to min #upper(%i)[%c3] {
      %0 = affine.load %grid[%i - 1, %j + symbol(%c3) floordiv 2] : memref<4x6xi32>
      %1 = affine.if #even(%j)[%c3] -> i32 {
        %2 = arith.addi %0, %0 : i32
        affine.yield %2 : i32
      } else {
        affine.yield %0 : i32
      }
      affine.store %1, %grid[%i, (%j * 5) mod 6] : memref<4x6xi32>
    }
  }
  affine.for %i = %c0 to 4 step 2 {
    %row = affine.vector_load %grid[%i + 1, 0] : memref<4x6xi32>, vector<6xi32>
    vector.print %row : vector<6xi32>
  }
  %3:2 = affine.parallel (%i, %j) = (0, max(1, symbol(%c0))) to (min(4, symbol(%c3) + 2), 6) step (1, 2) reduce ("addi", "muli") -> (i32, i32) {
    %4 = affine.load %grid[%i, %j] : memref<4x6xi32>
    affine.yield %4, %4 : i32, i32
  }
  vector.print %3#0 : i32
  vector.print %3#1 : i32
  %5 = affine.apply affine_map<(d0)[s0] -> ((-d0) ceildiv 2 + s0 * 9)>(%c3)[%c3]
  %6 = affine.min #upper(%5)[%c3]
  %7:3 = affine.delinearize_index %5 into (2, %c3) : index, index, index
  %8 = affine.linearize_index [%7#2, %7#1, %6] by (5, 7, %c3) : index
  vector.print %8 : index
  return
}
