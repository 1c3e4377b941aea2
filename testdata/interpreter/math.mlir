func.func @main() {
  %x = arith.constant dense<[0.25, 0.5, 2.5, 3.0]> : vector<4xf64>
  %0 = math.exp %x : vector<4xf64>
  vector.print %0 : vector<4xf64>
  %1 = math.log2 %x : vector<4xf64>
  vector.print %1 : vector<4xf64>
  %2 = math.round %x : vector<4xf64>
  vector.print %2 : vector<4xf64>
  %3 = math.roundeven %x : vector<4xf64>
  vector.print %3 : vector<4xf64>
  %4 = math.powf %x, %x : vector<4xf64>
  vector.print %4 : vector<4xf64>
  %5 = math.fma %x, %x, %1 : vector<4xf64>
  vector.print %5 : vector<4xf64>
  %6 = math.erf %x : vector<4xf64>
  vector.print %6 : vector<4xf64>
  %7 = math.erfc %x : vector<4xf64>
  vector.print %7 : vector<4xf64>
  %8 = math.asinh %x : vector<4xf64>
  vector.print %8 : vector<4xf64>
  %n = arith.constant dense<[0, 1, -1, 40]> : vector<4xi32>
  %9 = math.ctlz %n : vector<4xi32>
  vector.print %9 : vector<4xi32>
  %10 = math.cttz %n : vector<4xi32>
  vector.print %10 : vector<4xi32>
  %half = arith.constant 0.5 : f32
  %three = arith.constant 3 : i32
  %11 = math.fpowi %half, %three : f32, i32
  vector.print %11 : f32
  return
}
