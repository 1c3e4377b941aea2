#map = affine_map<(d0, d1) -> (d0, d1)>
#map1 = affine_map<() -> (0)>
#map2 = affine_map<() -> (32)>
#map3 = affine_map<(d0) -> (d0)>
#map4 = affine_map<(d0, d1) -> (d0 - 1, d1)>
#map5 = affine_map<(d0, d1) -> (d0 + 1, d1)>
#map6 = affine_map<(d0, d1) -> (d0, d1 - 1)>
#map7 = affine_map<(d0, d1) -> (d0, d1 + 1)>
#map8 = affine_map<() -> (1)>
#map9 = affine_map<() -> (31)>
#map10 = affine_map<() -> (3)>
#map11 = affine_map<(d0, d1) -> (d0 - 1, d1 - 1)>
#map12 = affine_map<(d0) -> (d0, d0)>
#map13 = affine_map<(d0, d1) -> (d0 - 1, d1 + 1)>
#map14 = affine_map<(d0) -> (d0 + 1)>
#map15 = affine_map<(d0, d1) -> ((d0 * 7 + d1 * 3) mod 11)>
#map16 = affine_map<() -> (2)>
#set = affine_set<(d0, d1) : (d0 - 1 >= 0, d1 - 1 >= 0)>
"builtin.module"() ({
  "memref.global"() <{initial_value = dense<4.424000e-01> : tensor<32x32xf32>, sym_name = "field", sym_visibility = "private", type = memref<32x32xf32>}> : () -> ()
  "memref.global"() <{initial_value = dense<8.772000e-01> : tensor<32x32xf32>, sym_name = "scratch", sym_visibility = "private", type = memref<32x32xf32>}> : () -> ()
  "memref.global"() <{initial_value = dense<2.515000e-01> : tensor<32x32xf32>, sym_name = "coeff", sym_visibility = "private", type = memref<32x32xf32>}> : () -> ()
  "memref.global"() <{initial_value = dense<1.713000e-01> : tensor<32xf32>, sym_name = "rhs", sym_visibility = "private", type = memref<32xf32>}> : () -> ()
  "memref.global"() <{initial_value = dense<4.830000e-01> : tensor<32xf32>, sym_name = "sol", sym_visibility = "private", type = memref<32xf32>}> : () -> ()
  "func.func"() <{function_type = (memref<32x32xf32>, memref<32x32xf32>, memref<32x32xf32>, memref<32xf32>, memref<32xf32>, f32) -> (), sym_name = "gemm_matvec_0", sym_visibility = "private"}> ({
  ^bb0(%arg66: memref<32x32xf32>, %arg67: memref<32x32xf32>, %arg68: memref<32x32xf32>, %arg69: memref<32xf32>, %arg70: memref<32xf32>, %arg71: f32):
    "affine.for"() <{lowerBoundMap = #map1, operandSegmentSizes = array<i32: 0, 0, 0>, step = 1 : index, upperBoundMap = #map2}> ({
    ^bb0(%arg75: index):
      "affine.for"() <{lowerBoundMap = #map1, operandSegmentSizes = array<i32: 0, 0, 0>, step = 1 : index, upperBoundMap = #map2}> ({
      ^bb0(%arg76: index):
        %186 = "affine.load"(%arg68, %arg75, %arg76) <{map = #map}> : (memref<32x32xf32>, index, index) -> f32
        %187 = "arith.constant"() <{value = 3.519000e-01 : f32}> : () -> f32
        %188 = "arith.mulf"(%186, %187) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
        "affine.store"(%188, %arg68, %arg75, %arg76) <{map = #map}> : (f32, memref<32x32xf32>, index, index) -> ()
        "affine.for"() <{lowerBoundMap = #map1, operandSegmentSizes = array<i32: 0, 0, 0>, step = 1 : index, upperBoundMap = #map2}> ({
        ^bb0(%arg77: index):
          %189 = "affine.load"(%arg68, %arg75, %arg76) <{map = #map}> : (memref<32x32xf32>, index, index) -> f32
          %190 = "affine.load"(%arg67, %arg75, %arg77) <{map = #map}> : (memref<32x32xf32>, index, index) -> f32
          %191 = "arith.mulf"(%190, %arg71) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
          %192 = "affine.load"(%arg66, %arg77, %arg76) <{map = #map}> : (memref<32x32xf32>, index, index) -> f32
          %193 = "arith.mulf"(%191, %192) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
          %194 = "arith.constant"() <{value = 3.125000e-02 : f32}> : () -> f32
          %195 = "arith.mulf"(%193, %194) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
          %196 = "arith.addf"(%189, %195) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
          "affine.store"(%196, %arg68, %arg75, %arg76) <{map = #map}> : (f32, memref<32x32xf32>, index, index) -> ()
          "affine.yield"() : () -> ()
        }) : () -> ()
        "affine.yield"() : () -> ()
      }) : () -> ()
      "affine.yield"() : () -> ()
    }) : () -> ()
    "affine.for"() <{lowerBoundMap = #map1, operandSegmentSizes = array<i32: 0, 0, 0>, step = 1 : index, upperBoundMap = #map2}> ({
    ^bb0(%arg72: index):
      %178 = "arith.constant"() <{value = 0.000000e+00 : f32}> : () -> f32
      %179 = "affine.for"(%178) <{lowerBoundMap = #map1, operandSegmentSizes = array<i32: 0, 0, 1>, step = 1 : index, upperBoundMap = #map2}> ({
      ^bb0(%arg73: index, %arg74: f32):
        %182 = "affine.load"(%arg68, %arg72, %arg73) <{map = #map}> : (memref<32x32xf32>, index, index) -> f32
        %183 = "affine.load"(%arg69, %arg73) <{map = #map3}> : (memref<32xf32>, index) -> f32
        %184 = "arith.mulf"(%182, %183) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
        %185 = "arith.addf"(%arg74, %184) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
        "affine.yield"(%185) : (f32) -> ()
      }) : (f32) -> f32
      %180 = "arith.constant"() <{value = 3.125000e-02 : f32}> : () -> f32
      %181 = "arith.mulf"(%179, %180) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "affine.store"(%181, %arg70, %arg72) <{map = #map3}> : (f32, memref<32xf32>, index) -> ()
      "affine.yield"() : () -> ()
    }) : () -> ()
    "func.return"() : () -> ()
  }) : () -> ()
  "func.func"() <{function_type = (memref<32x32xf32>, memref<32x32xf32>, memref<32x32xf32>, memref<32xf32>, memref<32xf32>, f32) -> (), sym_name = "jacobi_border_1", sym_visibility = "private"}> ({
  ^bb0(%arg51: memref<32x32xf32>, %arg52: memref<32x32xf32>, %arg53: memref<32x32xf32>, %arg54: memref<32xf32>, %arg55: memref<32xf32>, %arg56: f32):
    "affine.for"() <{lowerBoundMap = #map1, operandSegmentSizes = array<i32: 0, 0, 0>, step = 1 : index, upperBoundMap = #map10}> ({
    ^bb0(%arg61: index):
      "affine.for"() <{lowerBoundMap = #map8, operandSegmentSizes = array<i32: 0, 0, 0>, step = 1 : index, upperBoundMap = #map9}> ({
      ^bb0(%arg64: index):
        "affine.for"() <{lowerBoundMap = #map8, operandSegmentSizes = array<i32: 0, 0, 0>, step = 1 : index, upperBoundMap = #map9}> ({
        ^bb0(%arg65: index):
          %167 = "affine.load"(%arg53, %arg64, %arg65) <{map = #map}> : (memref<32x32xf32>, index, index) -> f32
          %168 = "affine.load"(%arg53, %arg64, %arg65) <{map = #map4}> : (memref<32x32xf32>, index, index) -> f32
          %169 = "arith.addf"(%167, %168) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
          %170 = "affine.load"(%arg53, %arg64, %arg65) <{map = #map5}> : (memref<32x32xf32>, index, index) -> f32
          %171 = "arith.addf"(%169, %170) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
          %172 = "affine.load"(%arg53, %arg64, %arg65) <{map = #map6}> : (memref<32x32xf32>, index, index) -> f32
          %173 = "arith.addf"(%171, %172) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
          %174 = "affine.load"(%arg53, %arg64, %arg65) <{map = #map7}> : (memref<32x32xf32>, index, index) -> f32
          %175 = "arith.addf"(%173, %174) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
          %176 = "arith.constant"() <{value = 2.000000e-01 : f32}> : () -> f32
          %177 = "arith.mulf"(%175, %176) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
          "affine.store"(%177, %arg52, %arg64, %arg65) <{map = #map}> : (f32, memref<32x32xf32>, index, index) -> ()
          "affine.yield"() : () -> ()
        }) : () -> ()
        "affine.yield"() : () -> ()
      }) : () -> ()
      "affine.for"() <{lowerBoundMap = #map8, operandSegmentSizes = array<i32: 0, 0, 0>, step = 1 : index, upperBoundMap = #map9}> ({
      ^bb0(%arg62: index):
        "affine.for"() <{lowerBoundMap = #map8, operandSegmentSizes = array<i32: 0, 0, 0>, step = 1 : index, upperBoundMap = #map9}> ({
        ^bb0(%arg63: index):
          %156 = "affine.load"(%arg52, %arg62, %arg63) <{map = #map}> : (memref<32x32xf32>, index, index) -> f32
          %157 = "affine.load"(%arg52, %arg62, %arg63) <{map = #map4}> : (memref<32x32xf32>, index, index) -> f32
          %158 = "arith.addf"(%156, %157) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
          %159 = "affine.load"(%arg52, %arg62, %arg63) <{map = #map5}> : (memref<32x32xf32>, index, index) -> f32
          %160 = "arith.addf"(%158, %159) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
          %161 = "affine.load"(%arg52, %arg62, %arg63) <{map = #map6}> : (memref<32x32xf32>, index, index) -> f32
          %162 = "arith.addf"(%160, %161) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
          %163 = "affine.load"(%arg52, %arg62, %arg63) <{map = #map7}> : (memref<32x32xf32>, index, index) -> f32
          %164 = "arith.addf"(%162, %163) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
          %165 = "arith.constant"() <{value = 2.000000e-01 : f32}> : () -> f32
          %166 = "arith.mulf"(%164, %165) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
          "affine.store"(%166, %arg53, %arg62, %arg63) <{map = #map}> : (f32, memref<32x32xf32>, index, index) -> ()
          "affine.yield"() : () -> ()
        }) : () -> ()
        "affine.yield"() : () -> ()
      }) : () -> ()
      "affine.yield"() : () -> ()
    }) : () -> ()
    "affine.for"() <{lowerBoundMap = #map1, operandSegmentSizes = array<i32: 0, 0, 0>, step = 1 : index, upperBoundMap = #map2}> ({
    ^bb0(%arg59: index):
      "affine.for"() <{lowerBoundMap = #map1, operandSegmentSizes = array<i32: 0, 0, 0>, step = 1 : index, upperBoundMap = #map2}> ({
      ^bb0(%arg60: index):
        "affine.if"(%arg59, %arg60) <{condition = #set}> ({
          %152 = "affine.load"(%arg51, %arg59, %arg60) <{map = #map}> : (memref<32x32xf32>, index, index) -> f32
          %153 = "affine.load"(%arg51, %arg59, %arg60) <{map = #map11}> : (memref<32x32xf32>, index, index) -> f32
          %154 = "arith.mulf"(%153, %arg56) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
          %155 = "arith.subf"(%152, %154) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
          "affine.store"(%155, %arg52, %arg59, %arg60) <{map = #map}> : (f32, memref<32x32xf32>, index, index) -> ()
          "affine.yield"() : () -> ()
        }, {
          %151 = "affine.load"(%arg55, %arg60) <{map = #map3}> : (memref<32xf32>, index) -> f32
          "affine.store"(%151, %arg52, %arg59, %arg60) <{map = #map}> : (f32, memref<32x32xf32>, index, index) -> ()
          "affine.yield"() : () -> ()
        }) : (index, index) -> ()
        "affine.yield"() : () -> ()
      }) : () -> ()
      "affine.yield"() : () -> ()
    }) : () -> ()
    "affine.for"() <{lowerBoundMap = #map1, operandSegmentSizes = array<i32: 0, 0, 0>, step = 1 : index, upperBoundMap = #map2}> ({
    ^bb0(%arg57: index):
      %137 = "affine.load"(%arg54, %arg57) <{map = #map3}> : (memref<32xf32>, index) -> f32
      "affine.store"(%137, %arg55, %arg57) <{map = #map3}> : (f32, memref<32xf32>, index) -> ()
      "affine.for"(%arg57) <{lowerBoundMap = #map1, operandSegmentSizes = array<i32: 0, 1, 0>, step = 1 : index, upperBoundMap = #map3}> ({
      ^bb0(%arg58: index):
        %144 = "affine.load"(%arg55, %arg57) <{map = #map3}> : (memref<32xf32>, index) -> f32
        %145 = "affine.load"(%arg51, %arg57, %arg58) <{map = #map}> : (memref<32x32xf32>, index, index) -> f32
        %146 = "affine.load"(%arg55, %arg58) <{map = #map3}> : (memref<32xf32>, index) -> f32
        %147 = "arith.mulf"(%145, %146) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
        %148 = "arith.constant"() <{value = 3.000000e-02 : f32}> : () -> f32
        %149 = "arith.mulf"(%147, %148) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
        %150 = "arith.subf"(%144, %149) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
        "affine.store"(%150, %arg55, %arg57) <{map = #map3}> : (f32, memref<32xf32>, index) -> ()
        "affine.yield"() : () -> ()
      }) : (index) -> ()
      %138 = "affine.load"(%arg55, %arg57) <{map = #map3}> : (memref<32xf32>, index) -> f32
      %139 = "affine.load"(%arg51, %arg57) <{map = #map12}> : (memref<32x32xf32>, index) -> f32
      %140 = "math.absf"(%139) <{fastmath = #arith.fastmath<none>}> : (f32) -> f32
      %141 = "arith.constant"() <{value = 1.500000e+00 : f32}> : () -> f32
      %142 = "arith.addf"(%140, %141) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      %143 = "arith.divf"(%138, %142) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "affine.store"(%143, %arg55, %arg57) <{map = #map3}> : (f32, memref<32xf32>, index) -> ()
      "affine.yield"() : () -> ()
    }) : () -> ()
    "func.return"() : () -> ()
  }) : () -> ()
  "func.func"() <{function_type = (memref<32x32xf32>, memref<32x32xf32>, memref<32x32xf32>, memref<32xf32>, memref<32xf32>, f32) -> (), sym_name = "matvec_trisolve_2", sym_visibility = "private"}> ({
  ^bb0(%arg33: memref<32x32xf32>, %arg34: memref<32x32xf32>, %arg35: memref<32x32xf32>, %arg36: memref<32xf32>, %arg37: memref<32xf32>, %arg38: f32):
    "affine.for"() <{lowerBoundMap = #map1, operandSegmentSizes = array<i32: 0, 0, 0>, step = 1 : index, upperBoundMap = #map2}> ({
    ^bb0(%arg48: index):
      %129 = "arith.constant"() <{value = 0.000000e+00 : f32}> : () -> f32
      %130 = "affine.for"(%129) <{lowerBoundMap = #map1, operandSegmentSizes = array<i32: 0, 0, 1>, step = 1 : index, upperBoundMap = #map2}> ({
      ^bb0(%arg49: index, %arg50: f32):
        %133 = "affine.load"(%arg34, %arg48, %arg49) <{map = #map}> : (memref<32x32xf32>, index, index) -> f32
        %134 = "affine.load"(%arg36, %arg49) <{map = #map3}> : (memref<32xf32>, index) -> f32
        %135 = "arith.mulf"(%133, %134) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
        %136 = "arith.addf"(%arg50, %135) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
        "affine.yield"(%136) : (f32) -> ()
      }) : (f32) -> f32
      %131 = "arith.constant"() <{value = 3.125000e-02 : f32}> : () -> f32
      %132 = "arith.mulf"(%130, %131) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "affine.store"(%132, %arg37, %arg48) <{map = #map3}> : (f32, memref<32xf32>, index) -> ()
      "affine.yield"() : () -> ()
    }) : () -> ()
    "affine.for"() <{lowerBoundMap = #map1, operandSegmentSizes = array<i32: 0, 0, 0>, step = 1 : index, upperBoundMap = #map2}> ({
    ^bb0(%arg46: index):
      %115 = "affine.load"(%arg36, %arg46) <{map = #map3}> : (memref<32xf32>, index) -> f32
      "affine.store"(%115, %arg37, %arg46) <{map = #map3}> : (f32, memref<32xf32>, index) -> ()
      "affine.for"(%arg46) <{lowerBoundMap = #map1, operandSegmentSizes = array<i32: 0, 1, 0>, step = 1 : index, upperBoundMap = #map3}> ({
      ^bb0(%arg47: index):
        %122 = "affine.load"(%arg37, %arg46) <{map = #map3}> : (memref<32xf32>, index) -> f32
        %123 = "affine.load"(%arg35, %arg46, %arg47) <{map = #map}> : (memref<32x32xf32>, index, index) -> f32
        %124 = "affine.load"(%arg37, %arg47) <{map = #map3}> : (memref<32xf32>, index) -> f32
        %125 = "arith.mulf"(%123, %124) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
        %126 = "arith.constant"() <{value = 3.000000e-02 : f32}> : () -> f32
        %127 = "arith.mulf"(%125, %126) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
        %128 = "arith.subf"(%122, %127) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
        "affine.store"(%128, %arg37, %arg46) <{map = #map3}> : (f32, memref<32xf32>, index) -> ()
        "affine.yield"() : () -> ()
      }) : (index) -> ()
      %116 = "affine.load"(%arg37, %arg46) <{map = #map3}> : (memref<32xf32>, index) -> f32
      %117 = "affine.load"(%arg35, %arg46) <{map = #map12}> : (memref<32x32xf32>, index) -> f32
      %118 = "math.absf"(%117) <{fastmath = #arith.fastmath<none>}> : (f32) -> f32
      %119 = "arith.constant"() <{value = 1.500000e+00 : f32}> : () -> f32
      %120 = "arith.addf"(%118, %119) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      %121 = "arith.divf"(%116, %120) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "affine.store"(%121, %arg37, %arg46) <{map = #map3}> : (f32, memref<32xf32>, index) -> ()
      "affine.yield"() : () -> ()
    }) : () -> ()
    "affine.for"() <{lowerBoundMap = #map1, operandSegmentSizes = array<i32: 0, 0, 0>, step = 1 : index, upperBoundMap = #map10}> ({
    ^bb0(%arg41: index):
      "affine.for"() <{lowerBoundMap = #map8, operandSegmentSizes = array<i32: 0, 0, 0>, step = 1 : index, upperBoundMap = #map9}> ({
      ^bb0(%arg44: index):
        "affine.for"() <{lowerBoundMap = #map8, operandSegmentSizes = array<i32: 0, 0, 0>, step = 1 : index, upperBoundMap = #map9}> ({
        ^bb0(%arg45: index):
          %104 = "affine.load"(%arg35, %arg44, %arg45) <{map = #map}> : (memref<32x32xf32>, index, index) -> f32
          %105 = "affine.load"(%arg35, %arg44, %arg45) <{map = #map4}> : (memref<32x32xf32>, index, index) -> f32
          %106 = "arith.addf"(%104, %105) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
          %107 = "affine.load"(%arg35, %arg44, %arg45) <{map = #map5}> : (memref<32x32xf32>, index, index) -> f32
          %108 = "arith.addf"(%106, %107) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
          %109 = "affine.load"(%arg35, %arg44, %arg45) <{map = #map6}> : (memref<32x32xf32>, index, index) -> f32
          %110 = "arith.addf"(%108, %109) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
          %111 = "affine.load"(%arg35, %arg44, %arg45) <{map = #map7}> : (memref<32x32xf32>, index, index) -> f32
          %112 = "arith.addf"(%110, %111) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
          %113 = "arith.constant"() <{value = 2.000000e-01 : f32}> : () -> f32
          %114 = "arith.mulf"(%112, %113) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
          "affine.store"(%114, %arg33, %arg44, %arg45) <{map = #map}> : (f32, memref<32x32xf32>, index, index) -> ()
          "affine.yield"() : () -> ()
        }) : () -> ()
        "affine.yield"() : () -> ()
      }) : () -> ()
      "affine.for"() <{lowerBoundMap = #map8, operandSegmentSizes = array<i32: 0, 0, 0>, step = 1 : index, upperBoundMap = #map9}> ({
      ^bb0(%arg42: index):
        "affine.for"() <{lowerBoundMap = #map8, operandSegmentSizes = array<i32: 0, 0, 0>, step = 1 : index, upperBoundMap = #map9}> ({
        ^bb0(%arg43: index):
          %93 = "affine.load"(%arg33, %arg42, %arg43) <{map = #map}> : (memref<32x32xf32>, index, index) -> f32
          %94 = "affine.load"(%arg33, %arg42, %arg43) <{map = #map4}> : (memref<32x32xf32>, index, index) -> f32
          %95 = "arith.addf"(%93, %94) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
          %96 = "affine.load"(%arg33, %arg42, %arg43) <{map = #map5}> : (memref<32x32xf32>, index, index) -> f32
          %97 = "arith.addf"(%95, %96) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
          %98 = "affine.load"(%arg33, %arg42, %arg43) <{map = #map6}> : (memref<32x32xf32>, index, index) -> f32
          %99 = "arith.addf"(%97, %98) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
          %100 = "affine.load"(%arg33, %arg42, %arg43) <{map = #map7}> : (memref<32x32xf32>, index, index) -> f32
          %101 = "arith.addf"(%99, %100) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
          %102 = "arith.constant"() <{value = 2.000000e-01 : f32}> : () -> f32
          %103 = "arith.mulf"(%101, %102) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
          "affine.store"(%103, %arg35, %arg42, %arg43) <{map = #map}> : (f32, memref<32x32xf32>, index, index) -> ()
          "affine.yield"() : () -> ()
        }) : () -> ()
        "affine.yield"() : () -> ()
      }) : () -> ()
      "affine.yield"() : () -> ()
    }) : () -> ()
    "affine.for"() <{lowerBoundMap = #map8, operandSegmentSizes = array<i32: 0, 0, 0>, step = 1 : index, upperBoundMap = #map2}> ({
    ^bb0(%arg39: index):
      "affine.for"() <{lowerBoundMap = #map1, operandSegmentSizes = array<i32: 0, 0, 0>, step = 1 : index, upperBoundMap = #map9}> ({
      ^bb0(%arg40: index):
        %87 = "affine.load"(%arg35, %arg39, %arg40) <{map = #map13}> : (memref<32x32xf32>, index, index) -> f32
        %88 = "arith.constant"() <{value = 8.000000e-01 : f32}> : () -> f32
        %89 = "arith.mulf"(%87, %88) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
        %90 = "affine.load"(%arg35, %arg39, %arg40) <{map = #map}> : (memref<32x32xf32>, index, index) -> f32
        %91 = "arith.mulf"(%90, %arg38) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
        %92 = "arith.addf"(%89, %91) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
        "affine.store"(%92, %arg35, %arg39, %arg40) <{map = #map}> : (f32, memref<32x32xf32>, index, index) -> ()
        "affine.yield"() : () -> ()
      }) : () -> ()
      "affine.yield"() : () -> ()
    }) : () -> ()
    "func.return"() : () -> ()
  }) : () -> ()
  "func.func"() <{function_type = (memref<32x32xf32>, memref<32x32xf32>, memref<32x32xf32>, memref<32xf32>, memref<32xf32>, f32) -> (), sym_name = "trisolve_rank1_3", sym_visibility = "private"}> ({
  ^bb0(%arg21: memref<32x32xf32>, %arg22: memref<32x32xf32>, %arg23: memref<32x32xf32>, %arg24: memref<32xf32>, %arg25: memref<32xf32>, %arg26: f32):
    "affine.for"() <{lowerBoundMap = #map1, operandSegmentSizes = array<i32: 0, 0, 0>, step = 1 : index, upperBoundMap = #map2}> ({
    ^bb0(%arg31: index):
      %73 = "affine.load"(%arg24, %arg31) <{map = #map3}> : (memref<32xf32>, index) -> f32
      "affine.store"(%73, %arg25, %arg31) <{map = #map3}> : (f32, memref<32xf32>, index) -> ()
      "affine.for"(%arg31) <{lowerBoundMap = #map1, operandSegmentSizes = array<i32: 0, 1, 0>, step = 1 : index, upperBoundMap = #map3}> ({
      ^bb0(%arg32: index):
        %80 = "affine.load"(%arg25, %arg31) <{map = #map3}> : (memref<32xf32>, index) -> f32
        %81 = "affine.load"(%arg21, %arg31, %arg32) <{map = #map}> : (memref<32x32xf32>, index, index) -> f32
        %82 = "affine.load"(%arg25, %arg32) <{map = #map3}> : (memref<32xf32>, index) -> f32
        %83 = "arith.mulf"(%81, %82) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
        %84 = "arith.constant"() <{value = 3.000000e-02 : f32}> : () -> f32
        %85 = "arith.mulf"(%83, %84) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
        %86 = "arith.subf"(%80, %85) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
        "affine.store"(%86, %arg25, %arg31) <{map = #map3}> : (f32, memref<32xf32>, index) -> ()
        "affine.yield"() : () -> ()
      }) : (index) -> ()
      %74 = "affine.load"(%arg25, %arg31) <{map = #map3}> : (memref<32xf32>, index) -> f32
      %75 = "affine.load"(%arg21, %arg31) <{map = #map12}> : (memref<32x32xf32>, index) -> f32
      %76 = "math.absf"(%75) <{fastmath = #arith.fastmath<none>}> : (f32) -> f32
      %77 = "arith.constant"() <{value = 1.500000e+00 : f32}> : () -> f32
      %78 = "arith.addf"(%76, %77) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      %79 = "arith.divf"(%74, %78) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "affine.store"(%79, %arg25, %arg31) <{map = #map3}> : (f32, memref<32xf32>, index) -> ()
      "affine.yield"() : () -> ()
    }) : () -> ()
    "affine.for"() <{lowerBoundMap = #map1, operandSegmentSizes = array<i32: 0, 0, 0>, step = 1 : index, upperBoundMap = #map2}> ({
    ^bb0(%arg29: index):
      "affine.for"(%arg29) <{lowerBoundMap = #map1, operandSegmentSizes = array<i32: 0, 1, 0>, step = 1 : index, upperBoundMap = #map14}> ({
      ^bb0(%arg30: index):
        %63 = "affine.load"(%arg24, %arg29) <{map = #map3}> : (memref<32xf32>, index) -> f32
        %64 = "affine.load"(%arg25, %arg30) <{map = #map3}> : (memref<32xf32>, index) -> f32
        %65 = "arith.mulf"(%63, %64) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
        %66 = "affine.load"(%arg25, %arg29) <{map = #map3}> : (memref<32xf32>, index) -> f32
        %67 = "affine.load"(%arg24, %arg30) <{map = #map3}> : (memref<32xf32>, index) -> f32
        %68 = "arith.mulf"(%66, %67) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
        %69 = "arith.addf"(%65, %68) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
        %70 = "arith.mulf"(%69, %arg26) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
        %71 = "affine.load"(%arg22, %arg30, %arg29) <{map = #map}> : (memref<32x32xf32>, index, index) -> f32
        %72 = "arith.addf"(%70, %71) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
        "affine.store"(%72, %arg23, %arg29, %arg30) <{map = #map}> : (f32, memref<32x32xf32>, index, index) -> ()
        "affine.yield"() : () -> ()
      }) : (index) -> ()
      "affine.yield"() : () -> ()
    }) : () -> ()
    "affine.for"() <{lowerBoundMap = #map1, operandSegmentSizes = array<i32: 0, 0, 0>, step = 1 : index, upperBoundMap = #map2}> ({
    ^bb0(%arg27: index):
      "affine.for"() <{lowerBoundMap = #map1, operandSegmentSizes = array<i32: 0, 0, 0>, step = 1 : index, upperBoundMap = #map2}> ({
      ^bb0(%arg28: index):
        "affine.if"(%arg27, %arg28) <{condition = #set}> ({
          %59 = "affine.load"(%arg21, %arg27, %arg28) <{map = #map}> : (memref<32x32xf32>, index, index) -> f32
          %60 = "affine.load"(%arg21, %arg27, %arg28) <{map = #map11}> : (memref<32x32xf32>, index, index) -> f32
          %61 = "arith.mulf"(%60, %arg26) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
          %62 = "arith.subf"(%59, %61) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
          "affine.store"(%62, %arg23, %arg27, %arg28) <{map = #map}> : (f32, memref<32x32xf32>, index, index) -> ()
          "affine.yield"() : () -> ()
        }, {
          %58 = "affine.load"(%arg25, %arg28) <{map = #map3}> : (memref<32xf32>, index) -> f32
          "affine.store"(%58, %arg23, %arg27, %arg28) <{map = #map}> : (f32, memref<32x32xf32>, index, index) -> ()
          "affine.yield"() : () -> ()
        }) : (index, index) -> ()
        "affine.yield"() : () -> ()
      }) : () -> ()
      "affine.yield"() : () -> ()
    }) : () -> ()
    "func.return"() : () -> ()
  }) : () -> ()
  "func.func"() <{function_type = (memref<32x32xf32>, memref<32x32xf32>, memref<32x32xf32>, memref<32xf32>, memref<32xf32>, f32) -> (), sym_name = "rank1_gemm_4", sym_visibility = "private"}> ({
  ^bb0(%arg7: memref<32x32xf32>, %arg8: memref<32x32xf32>, %arg9: memref<32x32xf32>, %arg10: memref<32xf32>, %arg11: memref<32xf32>, %arg12: f32):
    "affine.for"() <{lowerBoundMap = #map1, operandSegmentSizes = array<i32: 0, 0, 0>, step = 1 : index, upperBoundMap = #map2}> ({
    ^bb0(%arg19: index):
      "affine.for"(%arg19) <{lowerBoundMap = #map1, operandSegmentSizes = array<i32: 0, 1, 0>, step = 1 : index, upperBoundMap = #map14}> ({
      ^bb0(%arg20: index):
        %48 = "affine.load"(%arg11, %arg19) <{map = #map3}> : (memref<32xf32>, index) -> f32
        %49 = "affine.load"(%arg10, %arg20) <{map = #map3}> : (memref<32xf32>, index) -> f32
        %50 = "arith.mulf"(%48, %49) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
        %51 = "affine.load"(%arg10, %arg19) <{map = #map3}> : (memref<32xf32>, index) -> f32
        %52 = "affine.load"(%arg11, %arg20) <{map = #map3}> : (memref<32xf32>, index) -> f32
        %53 = "arith.mulf"(%51, %52) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
        %54 = "arith.addf"(%50, %53) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
        %55 = "arith.mulf"(%54, %arg12) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
        %56 = "affine.load"(%arg7, %arg20, %arg19) <{map = #map}> : (memref<32x32xf32>, index, index) -> f32
        %57 = "arith.addf"(%55, %56) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
        "affine.store"(%57, %arg8, %arg19, %arg20) <{map = #map}> : (f32, memref<32x32xf32>, index, index) -> ()
        "affine.yield"() : () -> ()
      }) : (index) -> ()
      "affine.yield"() : () -> ()
    }) : () -> ()
    "affine.for"() <{lowerBoundMap = #map1, operandSegmentSizes = array<i32: 0, 0, 0>, step = 1 : index, upperBoundMap = #map2}> ({
    ^bb0(%arg16: index):
      "affine.for"() <{lowerBoundMap = #map1, operandSegmentSizes = array<i32: 0, 0, 0>, step = 1 : index, upperBoundMap = #map2}> ({
      ^bb0(%arg17: index):
        %37 = "affine.load"(%arg8, %arg16, %arg17) <{map = #map}> : (memref<32x32xf32>, index, index) -> f32
        %38 = "arith.constant"() <{value = 2.587000e-01 : f32}> : () -> f32
        %39 = "arith.mulf"(%37, %38) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
        "affine.store"(%39, %arg8, %arg16, %arg17) <{map = #map}> : (f32, memref<32x32xf32>, index, index) -> ()
        "affine.for"() <{lowerBoundMap = #map1, operandSegmentSizes = array<i32: 0, 0, 0>, step = 1 : index, upperBoundMap = #map2}> ({
        ^bb0(%arg18: index):
          %40 = "affine.load"(%arg8, %arg16, %arg17) <{map = #map}> : (memref<32x32xf32>, index, index) -> f32
          %41 = "affine.load"(%arg7, %arg16, %arg18) <{map = #map}> : (memref<32x32xf32>, index, index) -> f32
          %42 = "arith.mulf"(%41, %arg12) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
          %43 = "affine.load"(%arg9, %arg18, %arg17) <{map = #map}> : (memref<32x32xf32>, index, index) -> f32
          %44 = "arith.mulf"(%42, %43) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
          %45 = "arith.constant"() <{value = 3.125000e-02 : f32}> : () -> f32
          %46 = "arith.mulf"(%44, %45) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
          %47 = "arith.addf"(%40, %46) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
          "affine.store"(%47, %arg8, %arg16, %arg17) <{map = #map}> : (f32, memref<32x32xf32>, index, index) -> ()
          "affine.yield"() : () -> ()
        }) : () -> ()
        "affine.yield"() : () -> ()
      }) : () -> ()
      "affine.yield"() : () -> ()
    }) : () -> ()
    "affine.for"() <{lowerBoundMap = #map1, operandSegmentSizes = array<i32: 0, 0, 0>, step = 1 : index, upperBoundMap = #map2}> ({
    ^bb0(%arg13: index):
      %29 = "arith.constant"() <{value = 0.000000e+00 : f32}> : () -> f32
      %30 = "affine.for"(%29) <{lowerBoundMap = #map1, operandSegmentSizes = array<i32: 0, 0, 1>, step = 1 : index, upperBoundMap = #map2}> ({
      ^bb0(%arg14: index, %arg15: f32):
        %33 = "affine.load"(%arg9, %arg13, %arg14) <{map = #map}> : (memref<32x32xf32>, index, index) -> f32
        %34 = "affine.load"(%arg11, %arg14) <{map = #map3}> : (memref<32xf32>, index) -> f32
        %35 = "arith.mulf"(%33, %34) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
        %36 = "arith.addf"(%arg15, %35) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
        "affine.yield"(%36) : (f32) -> ()
      }) : (f32) -> f32
      %31 = "arith.constant"() <{value = 3.125000e-02 : f32}> : () -> f32
      %32 = "arith.mulf"(%30, %31) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "affine.store"(%32, %arg10, %arg13) <{map = #map3}> : (f32, memref<32xf32>, index) -> ()
      "affine.yield"() : () -> ()
    }) : () -> ()
    "func.return"() : () -> ()
  }) : () -> ()
  "func.func"() <{function_type = () -> f32, sym_name = "main"}> ({
    %0 = "memref.get_global"() <{name = @field}> : () -> memref<32x32xf32>
    %1 = "memref.get_global"() <{name = @scratch}> : () -> memref<32x32xf32>
    %2 = "memref.get_global"() <{name = @coeff}> : () -> memref<32x32xf32>
    %3 = "memref.get_global"() <{name = @rhs}> : () -> memref<32xf32>
    %4 = "memref.get_global"() <{name = @sol}> : () -> memref<32xf32>
    "affine.for"() <{lowerBoundMap = #map1, operandSegmentSizes = array<i32: 0, 0, 0>, step = 1 : index, upperBoundMap = #map2}> ({
    ^bb0(%arg5: index):
      "affine.for"() <{lowerBoundMap = #map1, operandSegmentSizes = array<i32: 0, 0, 0>, step = 1 : index, upperBoundMap = #map2}> ({
      ^bb0(%arg6: index):
        %23 = "affine.apply"(%arg5, %arg6) <{map = #map15}> : (index, index) -> index
        %24 = "arith.index_cast"(%23) : (index) -> i32
        %25 = "arith.sitofp"(%24) : (i32) -> f32
        %26 = "arith.constant"() <{value = 1.100000e+01 : f32}> : () -> f32
        %27 = "arith.divf"(%25, %26) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
        "affine.store"(%27, %0, %arg5, %arg6) <{map = #map}> : (f32, memref<32x32xf32>, index, index) -> ()
        %28 = "arith.mulf"(%27, %27) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
        "affine.store"(%28, %2, %arg6, %arg5) <{map = #map}> : (f32, memref<32x32xf32>, index, index) -> ()
        "affine.yield"() : () -> ()
      }) : () -> ()
      "affine.yield"() : () -> ()
    }) : () -> ()
    "affine.for"() <{lowerBoundMap = #map1, operandSegmentSizes = array<i32: 0, 0, 0>, step = 1 : index, upperBoundMap = #map16}> ({
    ^bb0(%arg4: index):
      %18 = "arith.constant"() <{value = 3.070000e-01 : f32}> : () -> f32
      "func.call"(%1, %0, %2, %3, %4, %18) <{callee = @gemm_matvec_0}> : (memref<32x32xf32>, memref<32x32xf32>, memref<32x32xf32>, memref<32xf32>, memref<32xf32>, f32) -> ()
      %19 = "arith.constant"() <{value = 2.353000e-01 : f32}> : () -> f32
      "func.call"(%2, %0, %1, %3, %4, %19) <{callee = @jacobi_border_1}> : (memref<32x32xf32>, memref<32x32xf32>, memref<32x32xf32>, memref<32xf32>, memref<32xf32>, f32) -> ()
      %20 = "arith.constant"() <{value = 2.803000e-01 : f32}> : () -> f32
      "func.call"(%0, %1, %2, %3, %4, %20) <{callee = @matvec_trisolve_2}> : (memref<32x32xf32>, memref<32x32xf32>, memref<32x32xf32>, memref<32xf32>, memref<32xf32>, f32) -> ()
      %21 = "arith.constant"() <{value = 1.477000e-01 : f32}> : () -> f32
      "func.call"(%2, %0, %1, %4, %3, %21) <{callee = @trisolve_rank1_3}> : (memref<32x32xf32>, memref<32x32xf32>, memref<32x32xf32>, memref<32xf32>, memref<32xf32>, f32) -> ()
      %22 = "arith.constant"() <{value = 4.532000e-01 : f32}> : () -> f32
      "func.call"(%2, %0, %1, %3, %4, %22) <{callee = @rank1_gemm_4}> : (memref<32x32xf32>, memref<32x32xf32>, memref<32x32xf32>, memref<32xf32>, memref<32xf32>, f32) -> ()
      "affine.yield"() : () -> ()
    }) : () -> ()
    %5 = "arith.constant"() <{value = 0.000000e+00 : f32}> : () -> f32
    %6 = "affine.for"(%5) <{lowerBoundMap = #map1, operandSegmentSizes = array<i32: 0, 0, 1>, step = 1 : index, upperBoundMap = #map2}> ({
    ^bb0(%arg0: index, %arg1: f32):
      %7 = "affine.for"(%arg1) <{lowerBoundMap = #map1, operandSegmentSizes = array<i32: 0, 0, 1>, step = 1 : index, upperBoundMap = #map2}> ({
      ^bb0(%arg2: index, %arg3: f32):
        %8 = "affine.load"(%0, %arg0, %arg2) <{map = #map}> : (memref<32x32xf32>, index, index) -> f32
        %9 = "arith.addf"(%arg3, %8) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
        %10 = "affine.load"(%1, %arg0, %arg2) <{map = #map}> : (memref<32x32xf32>, index, index) -> f32
        %11 = "arith.addf"(%9, %10) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
        %12 = "affine.load"(%2, %arg0, %arg2) <{map = #map}> : (memref<32x32xf32>, index, index) -> f32
        %13 = "arith.addf"(%11, %12) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
        %14 = "affine.load"(%3, %arg2) <{map = #map3}> : (memref<32xf32>, index) -> f32
        %15 = "arith.addf"(%13, %14) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
        %16 = "affine.load"(%4, %arg2) <{map = #map3}> : (memref<32xf32>, index) -> f32
        %17 = "arith.addf"(%15, %16) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
        "affine.yield"(%17) : (f32) -> ()
      }) : (f32) -> f32
      "affine.yield"(%7) : (f32) -> ()
    }) : (f32) -> f32
    "func.return"(%6) : (f32) -> ()
  }) : () -> ()
}) : () -> ()

