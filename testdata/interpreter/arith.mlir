func.func @main() {
  %a = arith.constant dense<[-7, 100, -128, 5]> : vector<4xi8>
  %b = arith.constant dense<[2, 100, 3, -3]> : vector<4xi8>
  %0 = arith.addi %a, %b : vector<4xi8>
  vector.print %0 : vector<4xi8>
  %1 = arith.floordivsi %a, %b : vector<4xi8>
  vector.print %1 : vector<4xi8>
  %2 = arith.ceildivui %a, %b : vector<4xi8>
  vector.print %2 : vector<4xi8>
  %3 = arith.cmpi ult, %a, %b : vector<4xi8>
  vector.print %3 : vector<4xi1>
  %low, %high = arith.mulsi_extended %a, %b : vector<4xi8>
  vector.print %high : vector<4xi8>
  %sum, %carry = arith.addui_extended %a, %b : vector<4xi8>, vector<4xi1>
  vector.print %carry : vector<4xi1>
  %big = arith.constant 123456789012345678901234567890 : i128
  %c70 = arith.constant 70 : i128
  %square = arith.muli %big, %big : i128
  %top = arith.shrsi %square, %c70 : i128
  %4 = arith.trunci %top : i128 to i64
  vector.print %4 : i64
  %true = arith.constant true
  %5 = arith.extsi %true : i1 to i32
  vector.print %5 : i32
  %x = arith.constant dense<[0.1, -2.5, 1.0e10, 0x7F800000, -0.0, 1.0e-5]> : vector<6xf32>
  vector.print %x : vector<6xf32>
  %6 = arith.truncf %x : vector<6xf32> to vector<6xf16>
  %7 = arith.bitcast %6 : vector<6xf16> to vector<6xi16>
  vector.print %7 : vector<6xi16>
  %8 = arith.mulf %x, %x fastmath<contract> : vector<6xf32>
  %9 = arith.cmpf ole, %8, %x : vector<6xf32>
  %10 = arith.select %9, %x, %8 : vector<6xi1>, vector<6xf32>
  vector.print %10 : vector<6xf32>
  %hex = arith.constant dense<"0x0100020003000400"> : vector<2x2xi16>
  vector.print %hex : vector<2x2xi16>
  %i = index.constant -9
  %j = index.constant 4
  %11 = index.ceildivs %i, %j
  vector.print %11 : index
  %12 = index.cmp sgt(%j, %i)
  %no = index.bool.constant false
  %13 = arith.xori %12, %no : i1
  vector.print %13 : i1
  %14 = index.casts %i : index to i16
  %poison = ub.poison : i16
  %15 = arith.select %true, %14, %poison : i16
  %16 = arith.muli %15, %15 overflow<nsw> : i16
  vector.print %16 : i16
  return
}
