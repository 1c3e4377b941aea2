func.func @factorial(%n: i64) -> i64 {
  %one = arith.constant 1 : i64
  %small = arith.cmpi sle, %n, %one : i64
  cf.cond_br %small, ^done(%one : i64), ^more
^more:
  %less = arith.subi %n, %one : i64
  %rest = call @factorial(%less) : (i64) -> i64
  %product = arith.muli %n, %rest : i64
  cf.br ^done(%product : i64)
^done(%result: i64):
  return %result : i64
}
func.func @pick(%flag: i8) -> i8 {
  %five = arith.constant 5 : i8
  cf.switch %flag : i8, [
    default: ^out(%flag : i8),
    -1: ^out(%five : i8),
    7: ^twice
  ]
^twice:
  %double = arith.addi %flag, %flag : i8
  return %double : i8
^out(%value: i8):
  return %value : i8
}
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %ten = arith.constant 10 : i64
  %f = func.constant @factorial : (i64) -> i64
  %0 = func.call_indirect %f(%ten) : (i64) -> i64
  vector.print %0 : i64
  %from = arith.constant -1 : i8
  %to = arith.constant 9 : i8
  %by = arith.constant 4 : i8
  scf.for %i = %from to %to step %by : i8 {
    %picked = func.call @pick(%i) : (i8) -> i8
    vector.print %picked : i8
  }
  %1:2 = scf.while (%a = %c1, %b = %c0) : (index, index) -> (index, index) {
    %go = arith.cmpi ult, %b, %c4 : index
    scf.condition(%go) %a, %b : index, index
  } do {
  ^bb0(%a: index, %b: index):
    %next = arith.addi %b, %c1 : index
    %chosen = scf.index_switch %b -> index
    case 1 {
      scf.yield %c4 : index
    }
    case 3 {
      scf.yield %a : index
    }
    default {
      scf.yield %next : index
    }
    %total = arith.addi %a, %chosen : index
    scf.yield %total, %next : index, index
  }
  vector.print %1#0 : index
  %2 = scf.parallel (%i, %j) = (%c0, %c1) to (%c4, %c4) step (%c1, %c1) init (%c1) -> index {
    %term = arith.muli %i, %j : index
    scf.reduce(%term : index) {
    ^bb0(%l: index, %r: index):
      %sum = arith.addi %l, %r : index
      scf.reduce.return %sum : index
    }
  }
  %3 = scf.execute_region -> index {
    scf.yield %2 : index
  }
  vector.print %3 : index
  scf.forall (%i, %j) = (1, 0) to (%c4, 2) step (2, 1) {
    %sum = arith.addi %i, %j : index
    vector.print %sum : index punctuation <comma>
  }
  vector.print str "done\n"
  return
}
