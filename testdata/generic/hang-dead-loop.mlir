"builtin.module"() ({
  "memref.global"() <{constant, initial_value = dense<[59412, 44313, 50360, 62773, 2274, 20894, 19510, 59026, 187, 41569, 37837, 46909, 29044, 39942, 17332, 9874]> : tensor<16xi32>, sym_name = "lut", sym_visibility = "private", type = memref<16xi32>}> : () -> ()
  "memref.global"() <{initial_value = dense<7> : tensor<64xi32>, sym_name = "window", sym_visibility = "private", type = memref<64xi32>}> : () -> ()
  "func.func"() <{function_type = (memref<64xi32>, i32, i32) -> i32, sym_name = "read_header", sym_visibility = "private"}> ({
  ^bb0(%arg21: memref<64xi32>, %arg22: i32, %arg23: i32):
    %669 = "memref.get_global"() <{name = @lut}> : () -> memref<16xi32>
    %670 = "arith.constant"() <{value = 216 : i32}> : () -> i32
    %671 = "arith.xori"(%arg22, %670) : (i32, i32) -> i32
    %672 = "arith.constant"() <{value = 7 : i32}> : () -> i32
    %673 = "arith.andi"(%arg22, %672) : (i32, i32) -> i32
    "cf.switch"(%673, %arg22, %arg23, %671)[^bb4, ^bb1, ^bb2, ^bb3] <{case_operand_segments = array<i32: 0, 0, 0>, case_values = dense<[0, 1, 2]> : vector<3xi32>, operandSegmentSizes = array<i32: 1, 3, 0>}> : (i32, i32, i32, i32) -> ()
  ^bb1:  // pred: ^bb0
    %674 = "arith.constant"() <{value = 63 : i32}> : () -> i32
    %675 = "arith.andi"(%arg22, %674) : (i32, i32) -> i32
    %676 = "arith.index_cast"(%675) : (i32) -> index
    %677 = "memref.load"(%arg21, %676) : (memref<64xi32>, index) -> i32
    %678 = "arith.addi"(%671, %677) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    "cf.br"(%arg22, %arg23, %678)[^bb4] : (i32, i32, i32) -> ()
  ^bb2:  // pred: ^bb0
    %679 = "arith.constant"() <{value = 63 : i32}> : () -> i32
    %680 = "arith.andi"(%arg22, %679) : (i32, i32) -> i32
    %681 = "arith.index_cast"(%680) : (i32) -> index
    %682 = "memref.load"(%arg21, %681) : (memref<64xi32>, index) -> i32
    %683 = "arith.addi"(%arg23, %682) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    "cf.br"(%arg22, %683, %671)[^bb4] : (i32, i32, i32) -> ()
  ^bb3:  // pred: ^bb0
    %684 = "arith.constant"() <{value = 9 : i32}> : () -> i32
    %685 = "arith.shli"(%671, %684) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    %686 = "arith.constant"() <{value = 23 : i32}> : () -> i32
    %687 = "arith.shrui"(%671, %686) : (i32, i32) -> i32
    %688 = "arith.ori"(%685, %687) : (i32, i32) -> i32
    %689 = "arith.addi"(%688, %arg22) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    "cf.br"(%arg22, %arg23, %689)[^bb4] : (i32, i32, i32) -> ()
  ^bb4(%690: i32, %691: i32, %692: i32):  // 4 preds: ^bb0, ^bb1, ^bb2, ^bb3
    %693 = "arith.constant"() <{value = 15 : i32}> : () -> i32
    %694 = "arith.andi"(%691, %693) : (i32, i32) -> i32
    %695 = "arith.constant"() <{value = 0 : i32}> : () -> i32
    "cf.br"(%695, %690, %691, %692)[^bb5] : (i32, i32, i32, i32) -> ()
  ^bb5(%696: i32, %697: i32, %698: i32, %699: i32):  // 2 preds: ^bb4, ^bb6
    %700 = "arith.cmpi"(%696, %694) <{predicate = 2 : i64}> : (i32, i32) -> i1
    "cf.cond_br"(%700)[^bb6, ^bb7] <{operandSegmentSizes = array<i32: 1, 0, 0>}> : (i1) -> ()
  ^bb6:  // pred: ^bb5
    %701 = "arith.addi"(%697, %696) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    %702 = "arith.constant"() <{value = 4 : i32}> : () -> i32
    %703 = "arith.shli"(%698, %702) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    %704 = "arith.constant"() <{value = 28 : i32}> : () -> i32
    %705 = "arith.shrui"(%698, %704) : (i32, i32) -> i32
    %706 = "arith.ori"(%703, %705) : (i32, i32) -> i32
    %707 = "arith.addi"(%706, %701) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    %708 = "arith.constant"() <{value = 7 : i32}> : () -> i32
    %709 = "arith.shli"(%701, %708) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    %710 = "arith.constant"() <{value = 25 : i32}> : () -> i32
    %711 = "arith.shrui"(%701, %710) : (i32, i32) -> i32
    %712 = "arith.ori"(%709, %711) : (i32, i32) -> i32
    %713 = "arith.addi"(%712, %707) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    %714 = "arith.constant"() <{value = 1 : i32}> : () -> i32
    %715 = "arith.addi"(%696, %714) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    "cf.br"(%715, %713, %707, %699)[^bb5] : (i32, i32, i32, i32) -> ()
  ^bb7:  // pred: ^bb5
    %716 = "arith.constant"() <{value = 4 : i32}> : () -> i32
    %717 = "arith.shrui"(%697, %716) : (i32, i32) -> i32
    %718 = "arith.constant"() <{value = 3097 : i32}> : () -> i32
    %719 = "arith.muli"(%699, %718) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    %720 = "arith.xori"(%717, %719) : (i32, i32) -> i32
    %721 = "arith.constant"() <{value = 255 : i32}> : () -> i32
    %722 = "arith.andi"(%698, %721) : (i32, i32) -> i32
    %723 = "arith.constant"() <{value = 39 : i32}> : () -> i32
    %724 = "arith.cmpi"(%722, %723) <{predicate = 1 : i64}> : (i32, i32) -> i1
    "cf.cond_br"(%724)[^bb8, ^bb9] <{operandSegmentSizes = array<i32: 1, 0, 0>}> : (i1) -> ()
  ^bb8:  // pred: ^bb7
    %725 = "arith.constant"() <{value = 14 : i32}> : () -> i32
    %726 = "arith.shrui"(%698, %725) : (i32, i32) -> i32
    %727 = "arith.constant"() <{value = 6249 : i32}> : () -> i32
    %728 = "arith.muli"(%720, %727) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    %729 = "arith.xori"(%726, %728) : (i32, i32) -> i32
    "cf.br"(%720, %729, %699)[^bb10] : (i32, i32, i32) -> ()
  ^bb9:  // pred: ^bb7
    %730 = "arith.constant"() <{value = 12 : i32}> : () -> i32
    %731 = "arith.shrui"(%720, %730) : (i32, i32) -> i32
    %732 = "arith.constant"() <{value = 3777 : i32}> : () -> i32
    %733 = "arith.muli"(%699, %732) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    %734 = "arith.xori"(%731, %733) : (i32, i32) -> i32
    %735 = "arith.subi"(%698, %734) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    %736 = "arith.constant"() <{value = 63 : i32}> : () -> i32
    %737 = "arith.andi"(%699, %736) : (i32, i32) -> i32
    %738 = "arith.index_cast"(%737) : (i32) -> index
    "memref.store"(%735, %arg21, %738) : (i32, memref<64xi32>, index) -> ()
    "cf.br"(%734, %698, %699)[^bb10] : (i32, i32, i32) -> ()
  ^bb10(%739: i32, %740: i32, %741: i32):  // 2 preds: ^bb8, ^bb9
    %742 = "arith.xori"(%739, %740) : (i32, i32) -> i32
    %743 = "arith.addi"(%742, %741) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    "func.return"(%743) : (i32) -> ()
  }) : () -> ()
  "func.func"() <{function_type = (memref<64xi32>, i32, i32) -> i32, sym_name = "decode_literal", sym_visibility = "private"}> ({
  ^bb0(%arg18: memref<64xi32>, %arg19: i32, %arg20: i32):
    %615 = "memref.get_global"() <{name = @lut}> : () -> memref<16xi32>
    %616 = "arith.constant"() <{value = 98 : i32}> : () -> i32
    %617 = "arith.xori"(%arg19, %616) : (i32, i32) -> i32
    %618 = "arith.constant"() <{value = 15 : i32}> : () -> i32
    %619 = "arith.andi"(%arg20, %618) : (i32, i32) -> i32
    %620 = "arith.constant"() <{value = 0 : i32}> : () -> i32
    "cf.br"(%620, %arg19, %arg20, %617)[^bb1] : (i32, i32, i32, i32) -> ()
  ^bb1(%621: i32, %622: i32, %623: i32, %624: i32):  // 2 preds: ^bb0, ^bb2
    %625 = "arith.cmpi"(%621, %619) <{predicate = 2 : i64}> : (i32, i32) -> i1
    "cf.cond_br"(%625)[^bb2, ^bb3] <{operandSegmentSizes = array<i32: 1, 0, 0>}> : (i1) -> ()
  ^bb2:  // pred: ^bb1
    %626 = "arith.addi"(%622, %621) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    %627 = "arith.constant"() <{value = 63 : i32}> : () -> i32
    %628 = "arith.andi"(%626, %627) : (i32, i32) -> i32
    %629 = "arith.index_cast"(%628) : (i32) -> index
    %630 = "memref.load"(%arg18, %629) : (memref<64xi32>, index) -> i32
    %631 = "arith.addi"(%624, %630) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    %632 = "arith.constant"() <{value = 6 : i32}> : () -> i32
    %633 = "arith.shli"(%626, %632) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    %634 = "arith.constant"() <{value = 26 : i32}> : () -> i32
    %635 = "arith.shrui"(%626, %634) : (i32, i32) -> i32
    %636 = "arith.ori"(%633, %635) : (i32, i32) -> i32
    %637 = "arith.addi"(%636, %623) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    %638 = "arith.constant"() <{value = 1 : i32}> : () -> i32
    %639 = "arith.addi"(%621, %638) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    "cf.br"(%639, %637, %623, %631)[^bb1] : (i32, i32, i32, i32) -> ()
  ^bb3:  // pred: ^bb1
    %640 = "arith.constant"() <{value = 15 : i32}> : () -> i32
    %641 = "arith.andi"(%623, %640) : (i32, i32) -> i32
    %642 = "arith.constant"() <{value = 0 : i32}> : () -> i32
    "cf.br"(%642, %622, %623, %624)[^bb4] : (i32, i32, i32, i32) -> ()
  ^bb4(%643: i32, %644: i32, %645: i32, %646: i32):  // 2 preds: ^bb3, ^bb5
    %647 = "arith.cmpi"(%643, %641) <{predicate = 2 : i64}> : (i32, i32) -> i1
    "cf.cond_br"(%647)[^bb5, ^bb6] <{operandSegmentSizes = array<i32: 1, 0, 0>}> : (i1) -> ()
  ^bb5:  // pred: ^bb4
    %648 = "arith.addi"(%644, %643) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    %649 = "func.call"(%arg18, %645, %646) <{callee = @read_header}> : (memref<64xi32>, i32, i32) -> i32
    %650 = "arith.subi"(%646, %648) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    %651 = "arith.constant"() <{value = 63 : i32}> : () -> i32
    %652 = "arith.andi"(%649, %651) : (i32, i32) -> i32
    %653 = "arith.index_cast"(%652) : (i32) -> index
    "memref.store"(%650, %arg18, %653) : (i32, memref<64xi32>, index) -> ()
    %654 = "arith.constant"() <{value = 1 : i32}> : () -> i32
    %655 = "arith.addi"(%643, %654) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    "cf.br"(%655, %648, %649, %646)[^bb4] : (i32, i32, i32, i32) -> ()
  ^bb6:  // pred: ^bb4
    %656 = "arith.constant"() <{value = 11 : i32}> : () -> i32
    %657 = "arith.shli"(%645, %656) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    %658 = "arith.constant"() <{value = 21 : i32}> : () -> i32
    %659 = "arith.shrui"(%645, %658) : (i32, i32) -> i32
    %660 = "arith.ori"(%657, %659) : (i32, i32) -> i32
    %661 = "arith.addi"(%660, %644) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    %662 = "arith.constant"() <{value = 63 : i32}> : () -> i32
    %663 = "arith.andi"(%646, %662) : (i32, i32) -> i32
    %664 = "arith.index_cast"(%663) : (i32) -> index
    %665 = "memref.load"(%arg18, %664) : (memref<64xi32>, index) -> i32
    %666 = "arith.addi"(%644, %665) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    %667 = "arith.xori"(%666, %661) : (i32, i32) -> i32
    %668 = "arith.addi"(%667, %646) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    "func.return"(%668) : (i32) -> ()
  }) : () -> ()
  "func.func"() <{function_type = (memref<64xi32>, i32, i32) -> i32, sym_name = "update_crc", sym_visibility = "private"}> ({
  ^bb0(%arg15: memref<64xi32>, %arg16: i32, %arg17: i32):
    %548 = "memref.get_global"() <{name = @lut}> : () -> memref<16xi32>
    %549 = "arith.constant"() <{value = 735 : i32}> : () -> i32
    %550 = "arith.xori"(%arg16, %549) : (i32, i32) -> i32
    %551 = "arith.constant"() <{value = 255 : i32}> : () -> i32
    %552 = "arith.andi"(%arg16, %551) : (i32, i32) -> i32
    %553 = "arith.constant"() <{value = 107 : i32}> : () -> i32
    %554 = "arith.cmpi"(%552, %553) <{predicate = 1 : i64}> : (i32, i32) -> i1
    "cf.cond_br"(%554)[^bb1, ^bb5] <{operandSegmentSizes = array<i32: 1, 0, 0>}> : (i1) -> ()
  ^bb1:  // pred: ^bb0
    %555 = "arith.constant"() <{value = 255 : i32}> : () -> i32
    %556 = "arith.andi"(%arg16, %555) : (i32, i32) -> i32
    %557 = "arith.constant"() <{value = 48 : i32}> : () -> i32
    %558 = "arith.cmpi"(%556, %557) <{predicate = 5 : i64}> : (i32, i32) -> i1
    "cf.cond_br"(%558)[^bb2, ^bb3] <{operandSegmentSizes = array<i32: 1, 0, 0>}> : (i1) -> ()
  ^bb2:  // pred: ^bb1
    %559 = "arith.subi"(%550, %arg16) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    %560 = "arith.constant"() <{value = 63 : i32}> : () -> i32
    %561 = "arith.andi"(%arg17, %560) : (i32, i32) -> i32
    %562 = "arith.index_cast"(%561) : (i32) -> index
    "memref.store"(%559, %arg15, %562) : (i32, memref<64xi32>, index) -> ()
    "cf.br"(%arg16, %arg17, %550)[^bb4] : (i32, i32, i32) -> ()
  ^bb3:  // pred: ^bb1
    %563 = "arith.constant"() <{value = 8 : i32}> : () -> i32
    %564 = "arith.shli"(%arg16, %563) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    %565 = "arith.constant"() <{value = 24 : i32}> : () -> i32
    %566 = "arith.shrui"(%arg16, %565) : (i32, i32) -> i32
    %567 = "arith.ori"(%564, %566) : (i32, i32) -> i32
    %568 = "arith.addi"(%567, %arg17) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    "cf.br"(%568, %arg17, %550)[^bb4] : (i32, i32, i32) -> ()
  ^bb4(%569: i32, %570: i32, %571: i32):  // 2 preds: ^bb2, ^bb3
    "cf.br"(%569, %570, %571)[^bb9] : (i32, i32, i32) -> ()
  ^bb5:  // pred: ^bb0
    %572 = "arith.constant"() <{value = 15 : i32}> : () -> i32
    %573 = "arith.andi"(%arg17, %572) : (i32, i32) -> i32
    %574 = "arith.constant"() <{value = 0 : i32}> : () -> i32
    "cf.br"(%574, %arg16, %arg17, %550)[^bb6] : (i32, i32, i32, i32) -> ()
  ^bb6(%575: i32, %576: i32, %577: i32, %578: i32):  // 2 preds: ^bb5, ^bb7
    %579 = "arith.cmpi"(%575, %573) <{predicate = 2 : i64}> : (i32, i32) -> i1
    "cf.cond_br"(%579)[^bb7, ^bb8] <{operandSegmentSizes = array<i32: 1, 0, 0>}> : (i1) -> ()
  ^bb7:  // pred: ^bb6
    %580 = "arith.addi"(%576, %575) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    %581 = "arith.xori"(%577, %578) : (i32, i32) -> i32
    %582 = "arith.constant"() <{value = 15 : i32}> : () -> i32
    %583 = "arith.andi"(%581, %582) : (i32, i32) -> i32
    %584 = "arith.index_cast"(%583) : (i32) -> index
    %585 = "memref.load"(%548, %584) : (memref<16xi32>, index) -> i32
    %586 = "arith.constant"() <{value = 4 : i32}> : () -> i32
    %587 = "arith.shrui"(%577, %586) : (i32, i32) -> i32
    %588 = "arith.xori"(%585, %587) : (i32, i32) -> i32
    %589 = "arith.subi"(%580, %588) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    %590 = "arith.constant"() <{value = 63 : i32}> : () -> i32
    %591 = "arith.andi"(%578, %590) : (i32, i32) -> i32
    %592 = "arith.index_cast"(%591) : (i32) -> index
    "memref.store"(%589, %arg15, %592) : (i32, memref<64xi32>, index) -> ()
    %593 = "arith.constant"() <{value = 1 : i32}> : () -> i32
    %594 = "arith.addi"(%575, %593) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    "cf.br"(%594, %580, %588, %578)[^bb6] : (i32, i32, i32, i32) -> ()
  ^bb8:  // pred: ^bb6
    "cf.br"(%576, %577, %578)[^bb9] : (i32, i32, i32) -> ()
  ^bb9(%595: i32, %596: i32, %597: i32):  // 2 preds: ^bb4, ^bb8
    %598 = "func.call"(%arg15, %596, %595) <{callee = @read_header}> : (memref<64xi32>, i32, i32) -> i32
    %599 = "arith.xori"(%597, %598) : (i32, i32) -> i32
    %600 = "arith.constant"() <{value = 15 : i32}> : () -> i32
    %601 = "arith.andi"(%599, %600) : (i32, i32) -> i32
    %602 = "arith.index_cast"(%601) : (i32) -> index
    %603 = "memref.load"(%548, %602) : (memref<16xi32>, index) -> i32
    %604 = "arith.constant"() <{value = 4 : i32}> : () -> i32
    %605 = "arith.shrui"(%597, %604) : (i32, i32) -> i32
    %606 = "arith.xori"(%603, %605) : (i32, i32) -> i32
    %607 = "arith.constant"() <{value = 5 : i32}> : () -> i32
    %608 = "arith.shli"(%598, %607) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    %609 = "arith.constant"() <{value = 27 : i32}> : () -> i32
    %610 = "arith.shrui"(%598, %609) : (i32, i32) -> i32
    %611 = "arith.ori"(%608, %610) : (i32, i32) -> i32
    %612 = "arith.addi"(%611, %606) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    %613 = "arith.xori"(%595, %612) : (i32, i32) -> i32
    %614 = "arith.addi"(%613, %606) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    "func.return"(%614) : (i32) -> ()
  }) : () -> ()
  "func.func"() <{function_type = (memref<64xi32>, i32, i32) -> i32, sym_name = "refill_bits", sym_visibility = "private"}> ({
  ^bb0(%arg12: memref<64xi32>, %arg13: i32, %arg14: i32):
    %505 = "memref.get_global"() <{name = @lut}> : () -> memref<16xi32>
    %506 = "arith.constant"() <{value = 500 : i32}> : () -> i32
    %507 = "arith.xori"(%arg13, %506) : (i32, i32) -> i32
    %508 = "arith.xori"(%arg13, %507) : (i32, i32) -> i32
    %509 = "arith.constant"() <{value = 15 : i32}> : () -> i32
    %510 = "arith.andi"(%508, %509) : (i32, i32) -> i32
    %511 = "arith.index_cast"(%510) : (i32) -> index
    %512 = "memref.load"(%505, %511) : (memref<16xi32>, index) -> i32
    %513 = "arith.constant"() <{value = 4 : i32}> : () -> i32
    %514 = "arith.shrui"(%arg13, %513) : (i32, i32) -> i32
    %515 = "arith.xori"(%512, %514) : (i32, i32) -> i32
    %516 = "arith.constant"() <{value = 15 : i32}> : () -> i32
    %517 = "arith.andi"(%arg14, %516) : (i32, i32) -> i32
    %518 = "arith.constant"() <{value = 0 : i32}> : () -> i32
    "cf.br"(%518, %515, %arg14, %507)[^bb1] : (i32, i32, i32, i32) -> ()
  ^bb1(%519: i32, %520: i32, %521: i32, %522: i32):  // 2 preds: ^bb0, ^bb2
    %523 = "arith.cmpi"(%519, %517) <{predicate = 2 : i64}> : (i32, i32) -> i1
    "cf.cond_br"(%523)[^bb2, ^bb3] <{operandSegmentSizes = array<i32: 1, 0, 0>}> : (i1) -> ()
  ^bb2:  // pred: ^bb1
    %524 = "arith.addi"(%520, %519) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    %525 = "arith.constant"() <{value = 10 : i32}> : () -> i32
    %526 = "arith.shli"(%524, %525) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    %527 = "arith.constant"() <{value = 22 : i32}> : () -> i32
    %528 = "arith.shrui"(%524, %527) : (i32, i32) -> i32
    %529 = "arith.ori"(%526, %528) : (i32, i32) -> i32
    %530 = "arith.addi"(%529, %521) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    %531 = "arith.subi"(%521, %530) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    %532 = "arith.constant"() <{value = 63 : i32}> : () -> i32
    %533 = "arith.andi"(%522, %532) : (i32, i32) -> i32
    %534 = "arith.index_cast"(%533) : (i32) -> index
    "memref.store"(%531, %arg12, %534) : (i32, memref<64xi32>, index) -> ()
    %535 = "arith.constant"() <{value = 1 : i32}> : () -> i32
    %536 = "arith.addi"(%519, %535) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    "cf.br"(%536, %530, %521, %522)[^bb1] : (i32, i32, i32, i32) -> ()
  ^bb3:  // pred: ^bb1
    %537 = "arith.subi"(%522, %520) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    %538 = "arith.constant"() <{value = 63 : i32}> : () -> i32
    %539 = "arith.andi"(%521, %538) : (i32, i32) -> i32
    %540 = "arith.index_cast"(%539) : (i32) -> index
    "memref.store"(%537, %arg12, %540) : (i32, memref<64xi32>, index) -> ()
    %541 = "arith.constant"() <{value = 63 : i32}> : () -> i32
    %542 = "arith.andi"(%521, %541) : (i32, i32) -> i32
    %543 = "arith.index_cast"(%542) : (i32) -> index
    %544 = "memref.load"(%arg12, %543) : (memref<64xi32>, index) -> i32
    %545 = "arith.addi"(%522, %544) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    %546 = "arith.xori"(%520, %521) : (i32, i32) -> i32
    %547 = "arith.addi"(%546, %545) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    "func.return"(%547) : (i32) -> ()
  }) : () -> ()
  "func.func"() <{function_type = (memref<64xi32>, i32, i32) -> i32, sym_name = "match_length", sym_visibility = "private"}> ({
  ^bb0(%arg9: memref<64xi32>, %arg10: i32, %arg11: i32):
    %385 = "memref.get_global"() <{name = @lut}> : () -> memref<16xi32>
    %386 = "arith.constant"() <{value = 979 : i32}> : () -> i32
    %387 = "arith.xori"(%arg10, %386) : (i32, i32) -> i32
    %388 = "arith.constant"() <{value = 255 : i32}> : () -> i32
    %389 = "arith.andi"(%arg10, %388) : (i32, i32) -> i32
    %390 = "arith.constant"() <{value = 112 : i32}> : () -> i32
    %391 = "arith.cmpi"(%389, %390) <{predicate = 2 : i64}> : (i32, i32) -> i1
    "cf.cond_br"(%391)[^bb1, ^bb5] <{operandSegmentSizes = array<i32: 1, 0, 0>}> : (i1) -> ()
  ^bb1:  // pred: ^bb0
    %392 = "arith.constant"() <{value = 15 : i32}> : () -> i32
    %393 = "arith.andi"(%arg11, %392) : (i32, i32) -> i32
    %394 = "arith.constant"() <{value = 0 : i32}> : () -> i32
    "cf.br"(%394, %arg10, %arg11, %387)[^bb2] : (i32, i32, i32, i32) -> ()
  ^bb2(%395: i32, %396: i32, %397: i32, %398: i32):  // 2 preds: ^bb1, ^bb3
    %399 = "arith.cmpi"(%395, %393) <{predicate = 2 : i64}> : (i32, i32) -> i1
    "cf.cond_br"(%399)[^bb3, ^bb4] <{operandSegmentSizes = array<i32: 1, 0, 0>}> : (i1) -> ()
  ^bb3:  // pred: ^bb2
    %400 = "arith.addi"(%396, %395) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    %401 = "func.call"(%arg9, %398, %397) <{callee = @read_header}> : (memref<64xi32>, i32, i32) -> i32
    %402 = "arith.constant"() <{value = 63 : i32}> : () -> i32
    %403 = "arith.andi"(%397, %402) : (i32, i32) -> i32
    %404 = "arith.index_cast"(%403) : (i32) -> index
    %405 = "memref.load"(%arg9, %404) : (memref<64xi32>, index) -> i32
    %406 = "arith.addi"(%401, %405) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    %407 = "arith.constant"() <{value = 1 : i32}> : () -> i32
    %408 = "arith.addi"(%395, %407) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    "cf.br"(%408, %400, %397, %406)[^bb2] : (i32, i32, i32, i32) -> ()
  ^bb4:  // pred: ^bb2
    "cf.br"(%396, %397, %398)[^bb9] : (i32, i32, i32) -> ()
  ^bb5:  // pred: ^bb0
    %409 = "arith.constant"() <{value = 15 : i32}> : () -> i32
    %410 = "arith.andi"(%arg11, %409) : (i32, i32) -> i32
    %411 = "arith.constant"() <{value = 0 : i32}> : () -> i32
    "cf.br"(%411, %arg10, %arg11, %387)[^bb6] : (i32, i32, i32, i32) -> ()
  ^bb6(%412: i32, %413: i32, %414: i32, %415: i32):  // 2 preds: ^bb5, ^bb7
    %416 = "arith.cmpi"(%412, %410) <{predicate = 2 : i64}> : (i32, i32) -> i1
    "cf.cond_br"(%416)[^bb7, ^bb8] <{operandSegmentSizes = array<i32: 1, 0, 0>}> : (i1) -> ()
  ^bb7:  // pred: ^bb6
    %417 = "arith.addi"(%413, %412) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    %418 = "func.call"(%arg9, %414, %417) <{callee = @update_crc}> : (memref<64xi32>, i32, i32) -> i32
    %419 = "arith.constant"() <{value = 63 : i32}> : () -> i32
    %420 = "arith.andi"(%415, %419) : (i32, i32) -> i32
    %421 = "arith.index_cast"(%420) : (i32) -> index
    %422 = "memref.load"(%arg9, %421) : (memref<64xi32>, index) -> i32
    %423 = "arith.addi"(%418, %422) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    %424 = "arith.constant"() <{value = 1 : i32}> : () -> i32
    %425 = "arith.addi"(%412, %424) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    "cf.br"(%425, %417, %423, %415)[^bb6] : (i32, i32, i32, i32) -> ()
  ^bb8:  // pred: ^bb6
    "cf.br"(%413, %414, %415)[^bb9] : (i32, i32, i32) -> ()
  ^bb9(%426: i32, %427: i32, %428: i32):  // 2 preds: ^bb4, ^bb8
    %429 = "arith.xori"(%428, %426) : (i32, i32) -> i32
    %430 = "arith.constant"() <{value = 15 : i32}> : () -> i32
    %431 = "arith.andi"(%429, %430) : (i32, i32) -> i32
    %432 = "arith.index_cast"(%431) : (i32) -> index
    %433 = "memref.load"(%385, %432) : (memref<16xi32>, index) -> i32
    %434 = "arith.constant"() <{value = 4 : i32}> : () -> i32
    %435 = "arith.shrui"(%428, %434) : (i32, i32) -> i32
    %436 = "arith.xori"(%433, %435) : (i32, i32) -> i32
    %437 = "arith.constant"() <{value = 11 : i32}> : () -> i32
    %438 = "arith.shli"(%427, %437) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    %439 = "arith.constant"() <{value = 21 : i32}> : () -> i32
    %440 = "arith.shrui"(%427, %439) : (i32, i32) -> i32
    %441 = "arith.ori"(%438, %440) : (i32, i32) -> i32
    %442 = "arith.addi"(%441, %436) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    %443 = "arith.constant"() <{value = 255 : i32}> : () -> i32
    %444 = "arith.andi"(%426, %443) : (i32, i32) -> i32
    %445 = "arith.constant"() <{value = 197 : i32}> : () -> i32
    %446 = "arith.cmpi"(%444, %445) <{predicate = 2 : i64}> : (i32, i32) -> i1
    "cf.cond_br"(%446)[^bb10, ^bb14] <{operandSegmentSizes = array<i32: 1, 0, 0>}> : (i1) -> ()
  ^bb10:  // pred: ^bb9
    %447 = "arith.constant"() <{value = 15 : i32}> : () -> i32
    %448 = "arith.andi"(%442, %447) : (i32, i32) -> i32
    %449 = "arith.constant"() <{value = 0 : i32}> : () -> i32
    "cf.br"(%449, %426, %442, %436)[^bb11] : (i32, i32, i32, i32) -> ()
  ^bb11(%450: i32, %451: i32, %452: i32, %453: i32):  // 2 preds: ^bb10, ^bb12
    %454 = "arith.cmpi"(%450, %448) <{predicate = 2 : i64}> : (i32, i32) -> i1
    "cf.cond_br"(%454)[^bb12, ^bb13] <{operandSegmentSizes = array<i32: 1, 0, 0>}> : (i1) -> ()
  ^bb12:  // pred: ^bb11
    %455 = "arith.addi"(%451, %450) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    %456 = "func.call"(%arg9, %455, %453) <{callee = @decode_literal}> : (memref<64xi32>, i32, i32) -> i32
    %457 = "arith.xori"(%452, %456) : (i32, i32) -> i32
    %458 = "arith.constant"() <{value = 15 : i32}> : () -> i32
    %459 = "arith.andi"(%457, %458) : (i32, i32) -> i32
    %460 = "arith.index_cast"(%459) : (i32) -> index
    %461 = "memref.load"(%385, %460) : (memref<16xi32>, index) -> i32
    %462 = "arith.constant"() <{value = 4 : i32}> : () -> i32
    %463 = "arith.shrui"(%452, %462) : (i32, i32) -> i32
    %464 = "arith.xori"(%461, %463) : (i32, i32) -> i32
    %465 = "arith.constant"() <{value = 1 : i32}> : () -> i32
    %466 = "arith.addi"(%450, %465) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    "cf.br"(%466, %456, %464, %453)[^bb11] : (i32, i32, i32, i32) -> ()
  ^bb13:  // pred: ^bb11
    "cf.br"(%451, %452, %453)[^bb18] : (i32, i32, i32) -> ()
  ^bb14:  // pred: ^bb9
    %467 = "arith.constant"() <{value = 255 : i32}> : () -> i32
    %468 = "arith.andi"(%426, %467) : (i32, i32) -> i32
    %469 = "arith.constant"() <{value = 44 : i32}> : () -> i32
    %470 = "arith.cmpi"(%468, %469) <{predicate = 2 : i64}> : (i32, i32) -> i1
    "cf.cond_br"(%470)[^bb15, ^bb16] <{operandSegmentSizes = array<i32: 1, 0, 0>}> : (i1) -> ()
  ^bb15:  // pred: ^bb14
    %471 = "arith.subi"(%442, %426) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    %472 = "arith.constant"() <{value = 63 : i32}> : () -> i32
    %473 = "arith.andi"(%436, %472) : (i32, i32) -> i32
    %474 = "arith.index_cast"(%473) : (i32) -> index
    "memref.store"(%471, %arg9, %474) : (i32, memref<64xi32>, index) -> ()
    %475 = "arith.xori"(%436, %426) : (i32, i32) -> i32
    %476 = "arith.constant"() <{value = 15 : i32}> : () -> i32
    %477 = "arith.andi"(%475, %476) : (i32, i32) -> i32
    %478 = "arith.index_cast"(%477) : (i32) -> index
    %479 = "memref.load"(%385, %478) : (memref<16xi32>, index) -> i32
    %480 = "arith.constant"() <{value = 4 : i32}> : () -> i32
    %481 = "arith.shrui"(%436, %480) : (i32, i32) -> i32
    %482 = "arith.xori"(%479, %481) : (i32, i32) -> i32
    "cf.br"(%426, %442, %482)[^bb17] : (i32, i32, i32) -> ()
  ^bb16:  // pred: ^bb14
    %483 = "arith.xori"(%436, %442) : (i32, i32) -> i32
    %484 = "arith.constant"() <{value = 15 : i32}> : () -> i32
    %485 = "arith.andi"(%483, %484) : (i32, i32) -> i32
    %486 = "arith.index_cast"(%485) : (i32) -> index
    %487 = "memref.load"(%385, %486) : (memref<16xi32>, index) -> i32
    %488 = "arith.constant"() <{value = 4 : i32}> : () -> i32
    %489 = "arith.shrui"(%436, %488) : (i32, i32) -> i32
    %490 = "arith.xori"(%487, %489) : (i32, i32) -> i32
    %491 = "arith.constant"() <{value = 4 : i32}> : () -> i32
    %492 = "arith.shli"(%490, %491) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    %493 = "arith.constant"() <{value = 28 : i32}> : () -> i32
    %494 = "arith.shrui"(%490, %493) : (i32, i32) -> i32
    %495 = "arith.ori"(%492, %494) : (i32, i32) -> i32
    %496 = "arith.addi"(%495, %442) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    "cf.br"(%426, %442, %496)[^bb17] : (i32, i32, i32) -> ()
  ^bb17(%497: i32, %498: i32, %499: i32):  // 2 preds: ^bb15, ^bb16
    "cf.br"(%497, %498, %499)[^bb18] : (i32, i32, i32) -> ()
  ^bb18(%500: i32, %501: i32, %502: i32):  // 2 preds: ^bb13, ^bb17
    %503 = "arith.xori"(%500, %501) : (i32, i32) -> i32
    %504 = "arith.addi"(%503, %502) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    "func.return"(%504) : (i32) -> ()
  }) : () -> ()
  "func.func"() <{function_type = (memref<64xi32>, i32, i32) -> i32, sym_name = "hash_chain", sym_visibility = "private"}> ({
  ^bb0(%arg6: memref<64xi32>, %arg7: i32, %arg8: i32):
    %242 = "memref.get_global"() <{name = @lut}> : () -> memref<16xi32>
    %243 = "arith.constant"() <{value = 322 : i32}> : () -> i32
    %244 = "arith.xori"(%arg7, %243) : (i32, i32) -> i32
    %245 = "arith.constant"() <{value = 255 : i32}> : () -> i32
    %246 = "arith.andi"(%244, %245) : (i32, i32) -> i32
    %247 = "arith.constant"() <{value = 195 : i32}> : () -> i32
    %248 = "arith.cmpi"(%246, %247) <{predicate = 5 : i64}> : (i32, i32) -> i1
    "cf.cond_br"(%248)[^bb1, ^bb11] <{operandSegmentSizes = array<i32: 1, 0, 0>}> : (i1) -> ()
  ^bb1:  // pred: ^bb0
    %249 = "arith.constant"() <{value = 255 : i32}> : () -> i32
    %250 = "arith.andi"(%244, %249) : (i32, i32) -> i32
    %251 = "arith.constant"() <{value = 38 : i32}> : () -> i32
    %252 = "arith.cmpi"(%250, %251) <{predicate = 6 : i64}> : (i32, i32) -> i1
    "cf.cond_br"(%252)[^bb2, ^bb3] <{operandSegmentSizes = array<i32: 1, 0, 0>}> : (i1) -> ()
  ^bb2:  // pred: ^bb1
    %253 = "arith.subi"(%arg7, %244) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    %254 = "arith.constant"() <{value = 63 : i32}> : () -> i32
    %255 = "arith.andi"(%arg8, %254) : (i32, i32) -> i32
    %256 = "arith.index_cast"(%255) : (i32) -> index
    "memref.store"(%253, %arg6, %256) : (i32, memref<64xi32>, index) -> ()
    "cf.br"(%arg7, %arg8, %244)[^bb7] : (i32, i32, i32) -> ()
  ^bb3:  // pred: ^bb1
    %257 = "arith.constant"() <{value = 63 : i32}> : () -> i32
    %258 = "arith.andi"(%arg7, %257) : (i32, i32) -> i32
    %259 = "arith.index_cast"(%258) : (i32) -> index
    %260 = "memref.load"(%arg6, %259) : (memref<64xi32>, index) -> i32
    %261 = "arith.addi"(%arg8, %260) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    %262 = "arith.constant"() <{value = 48 : i32}> : () -> i32
    %263 = "arith.constant"() <{value = 4 : i32}> : () -> i32
    %264 = "arith.andi"(%262, %263) : (i32, i32) -> i32
    %265 = "arith.constant"() <{value = 0 : i32}> : () -> i32
    %266 = "arith.cmpi"(%264, %265) <{predicate = 1 : i64}> : (i32, i32) -> i1
    "cf.cond_br"(%266, %244)[^bb4, ^bb6] <{operandSegmentSizes = array<i32: 1, 1, 0>}> : (i1, i32) -> ()
  ^bb4(%267: i32):  // 2 preds: ^bb3, ^bb5
    %268 = "arith.cmpi"(%267, %261) <{predicate = 5 : i64}> : (i32, i32) -> i1
    "cf.cond_br"(%268)[^bb6, ^bb5] <{operandSegmentSizes = array<i32: 1, 0, 0>}> : (i1) -> ()
  ^bb5:  // pred: ^bb4
    %269 = "arith.constant"() <{value = 63 : i32}> : () -> i32
    %270 = "arith.andi"(%267, %269) : (i32, i32) -> i32
    %271 = "arith.index_cast"(%270) : (i32) -> index
    "memref.store"(%arg7, %arg6, %271) : (i32, memref<64xi32>, index) -> ()
    %272 = "arith.constant"() <{value = 1 : i32}> : () -> i32
    %273 = "arith.addi"(%267, %272) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    "cf.br"(%273)[^bb4] : (i32) -> ()
  ^bb6:  // 2 preds: ^bb3, ^bb4
    "cf.br"(%arg7, %261, %244)[^bb7] : (i32, i32, i32) -> ()
  ^bb7(%274: i32, %275: i32, %276: i32):  // 2 preds: ^bb2, ^bb6
    %277 = "arith.constant"() <{value = 15 : i32}> : () -> i32
    %278 = "arith.andi"(%275, %277) : (i32, i32) -> i32
    %279 = "arith.constant"() <{value = 0 : i32}> : () -> i32
    "cf.br"(%279, %274, %275, %276)[^bb8] : (i32, i32, i32, i32) -> ()
  ^bb8(%280: i32, %281: i32, %282: i32, %283: i32):  // 2 preds: ^bb7, ^bb9
    %284 = "arith.cmpi"(%280, %278) <{predicate = 2 : i64}> : (i32, i32) -> i1
    "cf.cond_br"(%284)[^bb9, ^bb10] <{operandSegmentSizes = array<i32: 1, 0, 0>}> : (i1) -> ()
  ^bb9:  // pred: ^bb8
    %285 = "arith.addi"(%281, %280) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    %286 = "arith.constant"() <{value = 63 : i32}> : () -> i32
    %287 = "arith.andi"(%282, %286) : (i32, i32) -> i32
    %288 = "arith.index_cast"(%287) : (i32) -> index
    %289 = "memref.load"(%arg6, %288) : (memref<64xi32>, index) -> i32
    %290 = "arith.addi"(%285, %289) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    %291 = "arith.xori"(%283, %290) : (i32, i32) -> i32
    %292 = "arith.constant"() <{value = 15 : i32}> : () -> i32
    %293 = "arith.andi"(%291, %292) : (i32, i32) -> i32
    %294 = "arith.index_cast"(%293) : (i32) -> index
    %295 = "memref.load"(%242, %294) : (memref<16xi32>, index) -> i32
    %296 = "arith.constant"() <{value = 4 : i32}> : () -> i32
    %297 = "arith.shrui"(%283, %296) : (i32, i32) -> i32
    %298 = "arith.xori"(%295, %297) : (i32, i32) -> i32
    %299 = "arith.constant"() <{value = 1 : i32}> : () -> i32
    %300 = "arith.addi"(%280, %299) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    "cf.br"(%300, %290, %282, %298)[^bb8] : (i32, i32, i32, i32) -> ()
  ^bb10:  // pred: ^bb8
    "cf.br"(%281, %282, %283)[^bb15] : (i32, i32, i32) -> ()
  ^bb11:  // pred: ^bb0
    %301 = "arith.constant"() <{value = 9 : i32}> : () -> i32
    %302 = "arith.shli"(%244, %301) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    %303 = "arith.constant"() <{value = 23 : i32}> : () -> i32
    %304 = "arith.shrui"(%244, %303) : (i32, i32) -> i32
    %305 = "arith.ori"(%302, %304) : (i32, i32) -> i32
    %306 = "arith.addi"(%305, %arg8) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    %307 = "arith.constant"() <{value = 15 : i32}> : () -> i32
    %308 = "arith.andi"(%arg8, %307) : (i32, i32) -> i32
    %309 = "arith.constant"() <{value = 0 : i32}> : () -> i32
    "cf.br"(%309, %arg7, %arg8, %306)[^bb12] : (i32, i32, i32, i32) -> ()
  ^bb12(%310: i32, %311: i32, %312: i32, %313: i32):  // 2 preds: ^bb11, ^bb13
    %314 = "arith.cmpi"(%310, %308) <{predicate = 2 : i64}> : (i32, i32) -> i1
    "cf.cond_br"(%314)[^bb13, ^bb14] <{operandSegmentSizes = array<i32: 1, 0, 0>}> : (i1) -> ()
  ^bb13:  // pred: ^bb12
    %315 = "arith.addi"(%311, %310) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    %316 = "arith.constant"() <{value = 9 : i32}> : () -> i32
    %317 = "arith.shli"(%313, %316) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    %318 = "arith.constant"() <{value = 23 : i32}> : () -> i32
    %319 = "arith.shrui"(%313, %318) : (i32, i32) -> i32
    %320 = "arith.ori"(%317, %319) : (i32, i32) -> i32
    %321 = "arith.addi"(%320, %315) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    %322 = "arith.constant"() <{value = 63 : i32}> : () -> i32
    %323 = "arith.andi"(%315, %322) : (i32, i32) -> i32
    %324 = "arith.index_cast"(%323) : (i32) -> index
    %325 = "memref.load"(%arg6, %324) : (memref<64xi32>, index) -> i32
    %326 = "arith.addi"(%312, %325) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    %327 = "arith.constant"() <{value = 1 : i32}> : () -> i32
    %328 = "arith.addi"(%310, %327) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    "cf.br"(%328, %315, %326, %321)[^bb12] : (i32, i32, i32, i32) -> ()
  ^bb14:  // pred: ^bb12
    "cf.br"(%311, %312, %313)[^bb15] : (i32, i32, i32) -> ()
  ^bb15(%329: i32, %330: i32, %331: i32):  // 2 preds: ^bb10, ^bb14
    %332 = "arith.constant"() <{value = 7 : i32}> : () -> i32
    %333 = "arith.andi"(%329, %332) : (i32, i32) -> i32
    "cf.switch"(%333, %329, %330, %331)[^bb19, ^bb16, ^bb17, ^bb18] <{case_operand_segments = array<i32: 0, 0, 0>, case_values = dense<[0, 1, 2]> : vector<3xi32>, operandSegmentSizes = array<i32: 1, 3, 0>}> : (i32, i32, i32, i32) -> ()
  ^bb16:  // pred: ^bb15
    %334 = "arith.subi"(%330, %331) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    %335 = "arith.constant"() <{value = 63 : i32}> : () -> i32
    %336 = "arith.andi"(%329, %335) : (i32, i32) -> i32
    %337 = "arith.index_cast"(%336) : (i32) -> index
    "memref.store"(%334, %arg6, %337) : (i32, memref<64xi32>, index) -> ()
    "cf.br"(%329, %330, %331)[^bb19] : (i32, i32, i32) -> ()
  ^bb17:  // pred: ^bb15
    %338 = "arith.constant"() <{value = 11 : i32}> : () -> i32
    %339 = "arith.shrui"(%329, %338) : (i32, i32) -> i32
    %340 = "arith.constant"() <{value = 327 : i32}> : () -> i32
    %341 = "arith.muli"(%330, %340) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    %342 = "arith.xori"(%339, %341) : (i32, i32) -> i32
    "cf.br"(%342, %330, %331)[^bb19] : (i32, i32, i32) -> ()
  ^bb18:  // pred: ^bb15
    %343 = "arith.constant"() <{value = 63 : i32}> : () -> i32
    %344 = "arith.andi"(%331, %343) : (i32, i32) -> i32
    %345 = "arith.index_cast"(%344) : (i32) -> index
    %346 = "memref.load"(%arg6, %345) : (memref<64xi32>, index) -> i32
    %347 = "arith.addi"(%330, %346) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    "cf.br"(%329, %347, %331)[^bb19] : (i32, i32, i32) -> ()
  ^bb19(%348: i32, %349: i32, %350: i32):  // 4 preds: ^bb15, ^bb16, ^bb17, ^bb18
    %351 = "arith.constant"() <{value = 7 : i32}> : () -> i32
    %352 = "arith.andi"(%348, %351) : (i32, i32) -> i32
    "cf.switch"(%352, %348, %349, %350)[^bb24, ^bb20, ^bb21, ^bb22, ^bb23] <{case_operand_segments = array<i32: 0, 0, 0, 0>, case_values = dense<[0, 1, 2, 3]> : vector<4xi32>, operandSegmentSizes = array<i32: 1, 3, 0>}> : (i32, i32, i32, i32) -> ()
  ^bb20:  // pred: ^bb19
    %353 = "arith.xori"(%349, %348) : (i32, i32) -> i32
    %354 = "arith.constant"() <{value = 15 : i32}> : () -> i32
    %355 = "arith.andi"(%353, %354) : (i32, i32) -> i32
    %356 = "arith.index_cast"(%355) : (i32) -> index
    %357 = "memref.load"(%242, %356) : (memref<16xi32>, index) -> i32
    %358 = "arith.constant"() <{value = 4 : i32}> : () -> i32
    %359 = "arith.shrui"(%349, %358) : (i32, i32) -> i32
    %360 = "arith.xori"(%357, %359) : (i32, i32) -> i32
    "cf.br"(%348, %360, %350)[^bb24] : (i32, i32, i32) -> ()
  ^bb21:  // pred: ^bb19
    %361 = "arith.constant"() <{value = 63 : i32}> : () -> i32
    %362 = "arith.andi"(%348, %361) : (i32, i32) -> i32
    %363 = "arith.index_cast"(%362) : (i32) -> index
    %364 = "memref.load"(%arg6, %363) : (memref<64xi32>, index) -> i32
    %365 = "arith.addi"(%349, %364) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    "cf.br"(%348, %365, %350)[^bb24] : (i32, i32, i32) -> ()
  ^bb22:  // pred: ^bb19
    %366 = "arith.constant"() <{value = 63 : i32}> : () -> i32
    %367 = "arith.andi"(%348, %366) : (i32, i32) -> i32
    %368 = "arith.index_cast"(%367) : (i32) -> index
    %369 = "memref.load"(%arg6, %368) : (memref<64xi32>, index) -> i32
    %370 = "arith.addi"(%349, %369) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    "cf.br"(%348, %370, %350)[^bb24] : (i32, i32, i32) -> ()
  ^bb23:  // pred: ^bb19
    %371 = "arith.xori"(%350, %348) : (i32, i32) -> i32
    %372 = "arith.constant"() <{value = 15 : i32}> : () -> i32
    %373 = "arith.andi"(%371, %372) : (i32, i32) -> i32
    %374 = "arith.index_cast"(%373) : (i32) -> index
    %375 = "memref.load"(%242, %374) : (memref<16xi32>, index) -> i32
    %376 = "arith.constant"() <{value = 4 : i32}> : () -> i32
    %377 = "arith.shrui"(%350, %376) : (i32, i32) -> i32
    %378 = "arith.xori"(%375, %377) : (i32, i32) -> i32
    "cf.br"(%348, %349, %378)[^bb24] : (i32, i32, i32) -> ()
  ^bb24(%379: i32, %380: i32, %381: i32):  // 5 preds: ^bb19, ^bb20, ^bb21, ^bb22, ^bb23
    %382 = "func.call"(%arg6, %380, %381) <{callee = @decode_literal}> : (memref<64xi32>, i32, i32) -> i32
    %383 = "arith.xori"(%379, %382) : (i32, i32) -> i32
    %384 = "arith.addi"(%383, %381) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    "func.return"(%384) : (i32) -> ()
  }) : () -> ()
  "func.func"() <{function_type = (memref<64xi32>, i32, i32) -> i32, sym_name = "emit_symbol", sym_visibility = "private"}> ({
  ^bb0(%arg3: memref<64xi32>, %arg4: i32, %arg5: i32):
    %114 = "memref.get_global"() <{name = @lut}> : () -> memref<16xi32>
    %115 = "arith.constant"() <{value = 765 : i32}> : () -> i32
    %116 = "arith.xori"(%arg4, %115) : (i32, i32) -> i32
    %117 = "arith.constant"() <{value = 15 : i32}> : () -> i32
    %118 = "arith.andi"(%arg5, %117) : (i32, i32) -> i32
    %119 = "arith.constant"() <{value = 0 : i32}> : () -> i32
    "cf.br"(%119, %arg4, %arg5, %116)[^bb1] : (i32, i32, i32, i32) -> ()
  ^bb1(%120: i32, %121: i32, %122: i32, %123: i32):  // 2 preds: ^bb0, ^bb8
    %124 = "arith.cmpi"(%120, %118) <{predicate = 2 : i64}> : (i32, i32) -> i1
    "cf.cond_br"(%124)[^bb2, ^bb9] <{operandSegmentSizes = array<i32: 1, 0, 0>}> : (i1) -> ()
  ^bb2:  // pred: ^bb1
    %125 = "arith.addi"(%121, %120) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    %126 = "arith.constant"() <{value = 255 : i32}> : () -> i32
    %127 = "arith.andi"(%123, %126) : (i32, i32) -> i32
    %128 = "arith.constant"() <{value = 91 : i32}> : () -> i32
    %129 = "arith.cmpi"(%127, %128) <{predicate = 2 : i64}> : (i32, i32) -> i1
    "cf.cond_br"(%129)[^bb3, ^bb4] <{operandSegmentSizes = array<i32: 1, 0, 0>}> : (i1) -> ()
  ^bb3:  // pred: ^bb2
    %130 = "arith.constant"() <{value = 12 : i32}> : () -> i32
    %131 = "arith.shli"(%123, %130) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    %132 = "arith.constant"() <{value = 20 : i32}> : () -> i32
    %133 = "arith.shrui"(%123, %132) : (i32, i32) -> i32
    %134 = "arith.ori"(%131, %133) : (i32, i32) -> i32
    %135 = "arith.addi"(%134, %125) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    %136 = "arith.constant"() <{value = 10 : i32}> : () -> i32
    %137 = "arith.shrui"(%122, %136) : (i32, i32) -> i32
    %138 = "arith.constant"() <{value = 283 : i32}> : () -> i32
    %139 = "arith.muli"(%125, %138) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    %140 = "arith.xori"(%137, %139) : (i32, i32) -> i32
    "cf.br"(%125, %140, %135)[^bb5] : (i32, i32, i32) -> ()
  ^bb4:  // pred: ^bb2
    %141 = "arith.xori"(%123, %122) : (i32, i32) -> i32
    %142 = "arith.constant"() <{value = 15 : i32}> : () -> i32
    %143 = "arith.andi"(%141, %142) : (i32, i32) -> i32
    %144 = "arith.index_cast"(%143) : (i32) -> index
    %145 = "memref.load"(%114, %144) : (memref<16xi32>, index) -> i32
    %146 = "arith.constant"() <{value = 4 : i32}> : () -> i32
    %147 = "arith.shrui"(%123, %146) : (i32, i32) -> i32
    %148 = "arith.xori"(%145, %147) : (i32, i32) -> i32
    "cf.br"(%125, %122, %148)[^bb5] : (i32, i32, i32) -> ()
  ^bb5(%149: i32, %150: i32, %151: i32):  // 2 preds: ^bb3, ^bb4
    %152 = "arith.constant"() <{value = 255 : i32}> : () -> i32
    %153 = "arith.andi"(%149, %152) : (i32, i32) -> i32
    %154 = "arith.constant"() <{value = 124 : i32}> : () -> i32
    %155 = "arith.cmpi"(%153, %154) <{predicate = 6 : i64}> : (i32, i32) -> i1
    "cf.cond_br"(%155)[^bb6, ^bb7] <{operandSegmentSizes = array<i32: 1, 0, 0>}> : (i1) -> ()
  ^bb6:  // pred: ^bb5
    %156 = "arith.constant"() <{value = 9 : i32}> : () -> i32
    %157 = "arith.shrui"(%149, %156) : (i32, i32) -> i32
    %158 = "arith.constant"() <{value = 3085 : i32}> : () -> i32
    %159 = "arith.muli"(%151, %158) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    %160 = "arith.xori"(%157, %159) : (i32, i32) -> i32
    "cf.br"(%160, %150, %151)[^bb8] : (i32, i32, i32) -> ()
  ^bb7:  // pred: ^bb5
    %161 = "arith.xori"(%151, %150) : (i32, i32) -> i32
    %162 = "arith.constant"() <{value = 15 : i32}> : () -> i32
    %163 = "arith.andi"(%161, %162) : (i32, i32) -> i32
    %164 = "arith.index_cast"(%163) : (i32) -> index
    %165 = "memref.load"(%114, %164) : (memref<16xi32>, index) -> i32
    %166 = "arith.constant"() <{value = 4 : i32}> : () -> i32
    %167 = "arith.shrui"(%151, %166) : (i32, i32) -> i32
    %168 = "arith.xori"(%165, %167) : (i32, i32) -> i32
    "cf.br"(%149, %150, %168)[^bb8] : (i32, i32, i32) -> ()
  ^bb8(%169: i32, %170: i32, %171: i32):  // 2 preds: ^bb6, ^bb7
    %172 = "arith.constant"() <{value = 1 : i32}> : () -> i32
    %173 = "arith.addi"(%120, %172) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    "cf.br"(%173, %169, %170, %171)[^bb1] : (i32, i32, i32, i32) -> ()
  ^bb9:  // pred: ^bb1
    %174 = "arith.constant"() <{value = 15 : i32}> : () -> i32
    %175 = "arith.andi"(%122, %174) : (i32, i32) -> i32
    %176 = "arith.constant"() <{value = 0 : i32}> : () -> i32
    "cf.br"(%176, %121, %122, %123)[^bb10] : (i32, i32, i32, i32) -> ()
  ^bb10(%177: i32, %178: i32, %179: i32, %180: i32):  // 2 preds: ^bb9, ^bb14
    %181 = "arith.cmpi"(%177, %175) <{predicate = 2 : i64}> : (i32, i32) -> i1
    "cf.cond_br"(%181)[^bb11, ^bb15] <{operandSegmentSizes = array<i32: 1, 0, 0>}> : (i1) -> ()
  ^bb11:  // pred: ^bb10
    %182 = "arith.addi"(%178, %177) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    %183 = "arith.xori"(%179, %182) : (i32, i32) -> i32
    %184 = "arith.constant"() <{value = 15 : i32}> : () -> i32
    %185 = "arith.andi"(%183, %184) : (i32, i32) -> i32
    %186 = "arith.index_cast"(%185) : (i32) -> index
    %187 = "memref.load"(%114, %186) : (memref<16xi32>, index) -> i32
    %188 = "arith.constant"() <{value = 4 : i32}> : () -> i32
    %189 = "arith.shrui"(%179, %188) : (i32, i32) -> i32
    %190 = "arith.xori"(%187, %189) : (i32, i32) -> i32
    %191 = "arith.constant"() <{value = 255 : i32}> : () -> i32
    %192 = "arith.andi"(%190, %191) : (i32, i32) -> i32
    %193 = "arith.constant"() <{value = 177 : i32}> : () -> i32
    %194 = "arith.cmpi"(%192, %193) <{predicate = 2 : i64}> : (i32, i32) -> i1
    "cf.cond_br"(%194)[^bb12, ^bb13] <{operandSegmentSizes = array<i32: 1, 0, 0>}> : (i1) -> ()
  ^bb12:  // pred: ^bb11
    %195 = "arith.constant"() <{value = 9 : i32}> : () -> i32
    %196 = "arith.shli"(%190, %195) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    %197 = "arith.constant"() <{value = 23 : i32}> : () -> i32
    %198 = "arith.shrui"(%190, %197) : (i32, i32) -> i32
    %199 = "arith.ori"(%196, %198) : (i32, i32) -> i32
    %200 = "arith.addi"(%199, %182) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    %201 = "func.call"(%arg3, %182, %180) <{callee = @decode_literal}> : (memref<64xi32>, i32, i32) -> i32
    "cf.br"(%201, %200, %180)[^bb14] : (i32, i32, i32) -> ()
  ^bb13:  // pred: ^bb11
    %202 = "arith.subi"(%180, %182) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    %203 = "arith.constant"() <{value = 63 : i32}> : () -> i32
    %204 = "arith.andi"(%190, %203) : (i32, i32) -> i32
    %205 = "arith.index_cast"(%204) : (i32) -> index
    "memref.store"(%202, %arg3, %205) : (i32, memref<64xi32>, index) -> ()
    %206 = "arith.xori"(%190, %180) : (i32, i32) -> i32
    %207 = "arith.constant"() <{value = 15 : i32}> : () -> i32
    %208 = "arith.andi"(%206, %207) : (i32, i32) -> i32
    %209 = "arith.index_cast"(%208) : (i32) -> index
    %210 = "memref.load"(%114, %209) : (memref<16xi32>, index) -> i32
    %211 = "arith.constant"() <{value = 4 : i32}> : () -> i32
    %212 = "arith.shrui"(%190, %211) : (i32, i32) -> i32
    %213 = "arith.xori"(%210, %212) : (i32, i32) -> i32
    "cf.br"(%182, %213, %180)[^bb14] : (i32, i32, i32) -> ()
  ^bb14(%214: i32, %215: i32, %216: i32):  // 2 preds: ^bb12, ^bb13
    %217 = "arith.constant"() <{value = 1 : i32}> : () -> i32
    %218 = "arith.addi"(%177, %217) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    "cf.br"(%218, %214, %215, %216)[^bb10] : (i32, i32, i32, i32) -> ()
  ^bb15:  // pred: ^bb10
    %219 = "arith.constant"() <{value = 7 : i32}> : () -> i32
    %220 = "arith.andi"(%178, %219) : (i32, i32) -> i32
    "cf.switch"(%220, %178, %179, %180)[^bb19, ^bb16, ^bb17, ^bb18] <{case_operand_segments = array<i32: 0, 0, 0>, case_values = dense<[0, 1, 2]> : vector<3xi32>, operandSegmentSizes = array<i32: 1, 3, 0>}> : (i32, i32, i32, i32) -> ()
  ^bb16:  // pred: ^bb15
    %221 = "arith.xori"(%179, %178) : (i32, i32) -> i32
    %222 = "arith.constant"() <{value = 15 : i32}> : () -> i32
    %223 = "arith.andi"(%221, %222) : (i32, i32) -> i32
    %224 = "arith.index_cast"(%223) : (i32) -> index
    %225 = "memref.load"(%114, %224) : (memref<16xi32>, index) -> i32
    %226 = "arith.constant"() <{value = 4 : i32}> : () -> i32
    %227 = "arith.shrui"(%179, %226) : (i32, i32) -> i32
    %228 = "arith.xori"(%225, %227) : (i32, i32) -> i32
    "cf.br"(%178, %228, %180)[^bb19] : (i32, i32, i32) -> ()
  ^bb17:  // pred: ^bb15
    %229 = "arith.constant"() <{value = 7 : i32}> : () -> i32
    %230 = "arith.shli"(%179, %229) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    %231 = "arith.constant"() <{value = 25 : i32}> : () -> i32
    %232 = "arith.shrui"(%179, %231) : (i32, i32) -> i32
    %233 = "arith.ori"(%230, %232) : (i32, i32) -> i32
    %234 = "arith.addi"(%233, %178) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    "cf.br"(%178, %234, %180)[^bb19] : (i32, i32, i32) -> ()
  ^bb18:  // pred: ^bb15
    %235 = "func.call"(%arg3, %178, %179) <{callee = @update_crc}> : (memref<64xi32>, i32, i32) -> i32
    "cf.br"(%235, %179, %180)[^bb19] : (i32, i32, i32) -> ()
  ^bb19(%236: i32, %237: i32, %238: i32):  // 4 preds: ^bb15, ^bb16, ^bb17, ^bb18
    %239 = "func.call"(%arg3, %238, %236) <{callee = @refill_bits}> : (memref<64xi32>, i32, i32) -> i32
    %240 = "arith.xori"(%236, %237) : (i32, i32) -> i32
    %241 = "arith.addi"(%240, %239) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    "func.return"(%241) : (i32) -> ()
  }) : () -> ()
  "func.func"() <{function_type = (memref<64xi32>, i32, i32) -> i32, sym_name = "build_table", sym_visibility = "private"}> ({
  ^bb0(%arg0: memref<64xi32>, %arg1: i32, %arg2: i32):
    %19 = "memref.get_global"() <{name = @lut}> : () -> memref<16xi32>
    %20 = "arith.constant"() <{value = 940 : i32}> : () -> i32
    %21 = "arith.xori"(%arg1, %20) : (i32, i32) -> i32
    %22 = "arith.constant"() <{value = 15 : i32}> : () -> i32
    %23 = "arith.andi"(%arg2, %22) : (i32, i32) -> i32
    %24 = "arith.constant"() <{value = 0 : i32}> : () -> i32
    "cf.br"(%24, %arg1, %arg2, %21)[^bb1] : (i32, i32, i32, i32) -> ()
  ^bb1(%25: i32, %26: i32, %27: i32, %28: i32):  // 2 preds: ^bb0, ^bb8
    %29 = "arith.cmpi"(%25, %23) <{predicate = 2 : i64}> : (i32, i32) -> i1
    "cf.cond_br"(%29)[^bb2, ^bb9] <{operandSegmentSizes = array<i32: 1, 0, 0>}> : (i1) -> ()
  ^bb2:  // pred: ^bb1
    %30 = "arith.addi"(%26, %25) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    %31 = "arith.constant"() <{value = 15 : i32}> : () -> i32
    %32 = "arith.andi"(%27, %31) : (i32, i32) -> i32
    %33 = "arith.constant"() <{value = 0 : i32}> : () -> i32
    "cf.br"(%33, %30, %27, %28)[^bb3] : (i32, i32, i32, i32) -> ()
  ^bb3(%34: i32, %35: i32, %36: i32, %37: i32):  // 2 preds: ^bb2, ^bb4
    %38 = "arith.cmpi"(%34, %32) <{predicate = 2 : i64}> : (i32, i32) -> i1
    "cf.cond_br"(%38)[^bb4, ^bb5] <{operandSegmentSizes = array<i32: 1, 0, 0>}> : (i1) -> ()
  ^bb4:  // pred: ^bb3
    %39 = "arith.addi"(%35, %34) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    %40 = "arith.constant"() <{value = 7 : i32}> : () -> i32
    %41 = "arith.shrui"(%37, %40) : (i32, i32) -> i32
    %42 = "arith.constant"() <{value = 8301 : i32}> : () -> i32
    %43 = "arith.muli"(%36, %42) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    %44 = "arith.xori"(%41, %43) : (i32, i32) -> i32
    %45 = "arith.subi"(%39, %44) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    %46 = "arith.constant"() <{value = 63 : i32}> : () -> i32
    %47 = "arith.andi"(%36, %46) : (i32, i32) -> i32
    %48 = "arith.index_cast"(%47) : (i32) -> index
    "memref.store"(%45, %arg0, %48) : (i32, memref<64xi32>, index) -> ()
    %49 = "arith.constant"() <{value = 1 : i32}> : () -> i32
    %50 = "arith.addi"(%34, %49) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    "cf.br"(%50, %39, %36, %44)[^bb3] : (i32, i32, i32, i32) -> ()
  ^bb5:  // pred: ^bb3
    %51 = "arith.constant"() <{value = 15 : i32}> : () -> i32
    %52 = "arith.andi"(%36, %51) : (i32, i32) -> i32
    %53 = "arith.constant"() <{value = 0 : i32}> : () -> i32
    "cf.br"(%53, %35, %36, %37)[^bb6] : (i32, i32, i32, i32) -> ()
  ^bb6(%54: i32, %55: i32, %56: i32, %57: i32):  // 2 preds: ^bb5, ^bb7
    %58 = "arith.cmpi"(%54, %52) <{predicate = 2 : i64}> : (i32, i32) -> i1
    "cf.cond_br"(%58)[^bb7, ^bb8] <{operandSegmentSizes = array<i32: 1, 0, 0>}> : (i1) -> ()
  ^bb7:  // pred: ^bb6
    %59 = "arith.addi"(%55, %54) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    %60 = "func.call"(%arg0, %59, %57) <{callee = @refill_bits}> : (memref<64xi32>, i32, i32) -> i32
    %61 = "arith.constant"() <{value = 14 : i32}> : () -> i32
    %62 = "arith.shrui"(%60, %61) : (i32, i32) -> i32
    %63 = "arith.constant"() <{value = 7603 : i32}> : () -> i32
    %64 = "arith.muli"(%57, %63) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    %65 = "arith.xori"(%62, %64) : (i32, i32) -> i32
    %66 = "arith.constant"() <{value = 1 : i32}> : () -> i32
    %67 = "arith.addi"(%54, %66) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    "cf.br"(%67, %65, %56, %57)[^bb6] : (i32, i32, i32, i32) -> ()
  ^bb8:  // pred: ^bb6
    %68 = "arith.constant"() <{value = 1 : i32}> : () -> i32
    %69 = "arith.addi"(%25, %68) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    "cf.br"(%69, %55, %56, %57)[^bb1] : (i32, i32, i32, i32) -> ()
  ^bb9:  // pred: ^bb1
    %70 = "arith.constant"() <{value = 255 : i32}> : () -> i32
    %71 = "arith.andi"(%26, %70) : (i32, i32) -> i32
    %72 = "arith.constant"() <{value = 64 : i32}> : () -> i32
    %73 = "arith.cmpi"(%71, %72) <{predicate = 2 : i64}> : (i32, i32) -> i1
    "cf.cond_br"(%73)[^bb10, ^bb11] <{operandSegmentSizes = array<i32: 1, 0, 0>}> : (i1) -> ()
  ^bb10:  // pred: ^bb9
    %74 = "arith.xori"(%26, %27) : (i32, i32) -> i32
    %75 = "arith.constant"() <{value = 15 : i32}> : () -> i32
    %76 = "arith.andi"(%74, %75) : (i32, i32) -> i32
    %77 = "arith.index_cast"(%76) : (i32) -> index
    %78 = "memref.load"(%19, %77) : (memref<16xi32>, index) -> i32
    %79 = "arith.constant"() <{value = 4 : i32}> : () -> i32
    %80 = "arith.shrui"(%26, %79) : (i32, i32) -> i32
    %81 = "arith.xori"(%78, %80) : (i32, i32) -> i32
    "cf.br"(%81, %27, %28)[^bb16] : (i32, i32, i32) -> ()
  ^bb11:  // pred: ^bb9
    %82 = "arith.constant"() <{value = 7 : i32}> : () -> i32
    %83 = "arith.andi"(%26, %82) : (i32, i32) -> i32
    "cf.switch"(%83, %26, %27, %28)[^bb15, ^bb12, ^bb13, ^bb14] <{case_operand_segments = array<i32: 0, 0, 0>, case_values = dense<[0, 1, 2]> : vector<3xi32>, operandSegmentSizes = array<i32: 1, 3, 0>}> : (i32, i32, i32, i32) -> ()
  ^bb12:  // pred: ^bb11
    %84 = "arith.constant"() <{value = 7 : i32}> : () -> i32
    %85 = "arith.shrui"(%26, %84) : (i32, i32) -> i32
    %86 = "arith.constant"() <{value = 5163 : i32}> : () -> i32
    %87 = "arith.muli"(%28, %86) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    %88 = "arith.xori"(%85, %87) : (i32, i32) -> i32
    "cf.br"(%88, %27, %28)[^bb15] : (i32, i32, i32) -> ()
  ^bb13:  // pred: ^bb11
    %89 = "arith.constant"() <{value = 8 : i32}> : () -> i32
    %90 = "arith.shli"(%28, %89) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    %91 = "arith.constant"() <{value = 24 : i32}> : () -> i32
    %92 = "arith.shrui"(%28, %91) : (i32, i32) -> i32
    %93 = "arith.ori"(%90, %92) : (i32, i32) -> i32
    %94 = "arith.addi"(%93, %26) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    "cf.br"(%26, %27, %94)[^bb15] : (i32, i32, i32) -> ()
  ^bb14:  // pred: ^bb11
    %95 = "arith.constant"() <{value = 63 : i32}> : () -> i32
    %96 = "arith.andi"(%28, %95) : (i32, i32) -> i32
    %97 = "arith.index_cast"(%96) : (i32) -> index
    %98 = "memref.load"(%arg0, %97) : (memref<64xi32>, index) -> i32
    %99 = "arith.addi"(%27, %98) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    "cf.br"(%26, %99, %28)[^bb15] : (i32, i32, i32) -> ()
  ^bb15(%100: i32, %101: i32, %102: i32):  // 4 preds: ^bb11, ^bb12, ^bb13, ^bb14
    "cf.br"(%100, %101, %102)[^bb16] : (i32, i32, i32) -> ()
  ^bb16(%103: i32, %104: i32, %105: i32):  // 2 preds: ^bb10, ^bb15
    %106 = "func.call"(%arg0, %103, %104) <{callee = @update_crc}> : (memref<64xi32>, i32, i32) -> i32
    %107 = "arith.constant"() <{value = 63 : i32}> : () -> i32
    %108 = "arith.andi"(%105, %107) : (i32, i32) -> i32
    %109 = "arith.index_cast"(%108) : (i32) -> index
    %110 = "memref.load"(%arg0, %109) : (memref<64xi32>, index) -> i32
    %111 = "arith.addi"(%106, %110) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    %112 = "arith.xori"(%111, %104) : (i32, i32) -> i32
    %113 = "arith.addi"(%112, %105) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    "func.return"(%113) : (i32) -> ()
  }) : () -> ()
  "func.func"() <{function_type = () -> i32, sym_name = "main"}> ({
    %0 = "memref.get_global"() <{name = @window}> : () -> memref<64xi32>
    %1 = "arith.constant"() <{value = 12345 : i32}> : () -> i32
    %2 = "arith.constant"() <{value = 99 : i32}> : () -> i32
    %3 = "func.call"(%0, %1, %2) <{callee = @read_header}> : (memref<64xi32>, i32, i32) -> i32
    %4 = "arith.addi"(%3, %2) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    %5 = "func.call"(%0, %4, %1) <{callee = @decode_literal}> : (memref<64xi32>, i32, i32) -> i32
    %6 = "arith.addi"(%5, %1) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    %7 = "func.call"(%0, %6, %4) <{callee = @update_crc}> : (memref<64xi32>, i32, i32) -> i32
    %8 = "arith.addi"(%7, %4) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    %9 = "func.call"(%0, %8, %6) <{callee = @refill_bits}> : (memref<64xi32>, i32, i32) -> i32
    %10 = "arith.addi"(%9, %6) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    %11 = "func.call"(%0, %10, %8) <{callee = @match_length}> : (memref<64xi32>, i32, i32) -> i32
    %12 = "arith.addi"(%11, %8) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    %13 = "func.call"(%0, %12, %10) <{callee = @hash_chain}> : (memref<64xi32>, i32, i32) -> i32
    %14 = "arith.addi"(%13, %10) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    %15 = "func.call"(%0, %14, %12) <{callee = @emit_symbol}> : (memref<64xi32>, i32, i32) -> i32
    %16 = "arith.addi"(%15, %12) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    %17 = "func.call"(%0, %16, %14) <{callee = @build_table}> : (memref<64xi32>, i32, i32) -> i32
    %18 = "arith.addi"(%17, %14) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    "func.return"(%18) : (i32) -> ()
  }) : () -> ()
}) : () -> ()

