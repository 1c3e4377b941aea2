// --scf-for-loop-range-folding folds the negative factor into the bounds, so the loop never runs.
func.func @main() -> i32 {
  %zero = arith.constant 0 : i32
  %two = arith.constant 2 : i32
  %end = arith.constant 20 : i32
  %factor = arith.constant -5 : i32
  %last = scf.for %i = %zero to %end step %two iter_args(%old = %two) -> (i32) : i32 {
    %new = arith.muli %i, %factor : i32
    scf.yield %new : i32
  }
  %half = arith.divsi %last, %two : i32
  %more = arith.addi %half, %end : i32
  return %more : i32
}
