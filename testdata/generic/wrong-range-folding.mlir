"builtin.module"() ({
  "memref.global"() <{constant, initial_value = dense<[10947, 22593, 21149, 52723, 60159, 57687, 61006, 60040, 33496, 31938, 24627, 48571, 64282, 28541, 28395, 50657]> : tensor<16xi32>, sym_name = "lut", sym_visibility = "private", type = memref<16xi32>}> : () -> ()
  "memref.global"() <{initial_value = dense<7> : tensor<64xi32>, sym_name = "window", sym_visibility = "private", type = memref<64xi32>}> : () -> ()
  "func.func"() <{function_type = (memref<64xi32>, i32, i32) -> i32, sym_name = "read_header", sym_visibility = "private"}> ({
  ^bb0(%arg41: memref<64xi32>, %arg42: i32, %arg43: i32):
    %288 = "memref.get_global"() <{name = @lut}> : () -> memref<16xi32>
    %289 = "arith.constant"() <{value = 772 : i32}> : () -> i32
    %290 = "arith.xori"(%arg42, %289) : (i32, i32) -> i32
    %291 = "arith.constant"() <{value = 255 : i32}> : () -> i32
    %292 = "arith.andi"(%290, %291) : (i32, i32) -> i32
    %293 = "arith.constant"() <{value = 144 : i32}> : () -> i32
    %294 = "arith.cmpi"(%292, %293) <{predicate = 2 : i64}> : (i32, i32) -> i1
    %295:3 = "scf.if"(%294) ({
      %315 = "arith.constant"() <{value = 8 : i32}> : () -> i32
      %316 = "arith.shli"(%290, %315) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
      %317 = "arith.constant"() <{value = 24 : i32}> : () -> i32
      %318 = "arith.shrui"(%290, %317) : (i32, i32) -> i32
      %319 = "arith.ori"(%316, %318) : (i32, i32) -> i32
      %320 = "arith.addi"(%319, %arg42) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
      %321 = "arith.subi"(%arg43, %arg42) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
      %322 = "arith.constant"() <{value = 63 : i32}> : () -> i32
      %323 = "arith.andi"(%320, %322) : (i32, i32) -> i32
      %324 = "arith.index_cast"(%323) : (i32) -> index
      "memref.store"(%321, %arg41, %324) : (i32, memref<64xi32>, index) -> ()
      "scf.yield"(%arg42, %arg43, %320) : (i32, i32, i32) -> ()
    }, {
      %309 = "arith.constant"() <{value = 11 : i32}> : () -> i32
      %310 = "arith.shli"(%arg42, %309) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
      %311 = "arith.constant"() <{value = 21 : i32}> : () -> i32
      %312 = "arith.shrui"(%arg42, %311) : (i32, i32) -> i32
      %313 = "arith.ori"(%310, %312) : (i32, i32) -> i32
      %314 = "arith.addi"(%313, %290) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
      "scf.yield"(%314, %arg43, %290) : (i32, i32, i32) -> ()
    }) : (i1) -> (i32, i32, i32)
    %296 = "arith.constant"() <{value = 3 : i32}> : () -> i32
    %297 = "arith.shli"(%295#0, %296) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    %298 = "arith.constant"() <{value = 29 : i32}> : () -> i32
    %299 = "arith.shrui"(%295#0, %298) : (i32, i32) -> i32
    %300 = "arith.ori"(%297, %299) : (i32, i32) -> i32
    %301 = "arith.addi"(%300, %295#2) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    %302 = "arith.constant"() <{value = 9 : i32}> : () -> i32
    %303 = "arith.shrui"(%295#1, %302) : (i32, i32) -> i32
    %304 = "arith.constant"() <{value = 7143 : i32}> : () -> i32
    %305 = "arith.muli"(%301, %304) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    %306 = "arith.xori"(%303, %305) : (i32, i32) -> i32
    %307 = "arith.xori"(%301, %306) : (i32, i32) -> i32
    %308 = "arith.addi"(%307, %295#2) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    "func.return"(%308) : (i32) -> ()
  }) : () -> ()
  "func.func"() <{function_type = (memref<64xi32>, i32, i32) -> i32, sym_name = "decode_literal", sym_visibility = "private"}> ({
  ^bb0(%arg34: memref<64xi32>, %arg35: i32, %arg36: i32):
    %263 = "memref.get_global"() <{name = @lut}> : () -> memref<16xi32>
    %264 = "arith.constant"() <{value = 425 : i32}> : () -> i32
    %265 = "arith.xori"(%arg35, %264) : (i32, i32) -> i32
    %266 = "func.call"(%arg34, %arg36, %arg35) <{callee = @read_header}> : (memref<64xi32>, i32, i32) -> i32
    %267 = "arith.constant"() <{value = 8 : i32}> : () -> i32
    %268 = "arith.shli"(%266, %267) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    %269 = "arith.constant"() <{value = 24 : i32}> : () -> i32
    %270 = "arith.shrui"(%266, %269) : (i32, i32) -> i32
    %271 = "arith.ori"(%268, %270) : (i32, i32) -> i32
    %272 = "arith.addi"(%271, %arg35) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    %273 = "arith.constant"() <{value = 0 : index}> : () -> index
    %274 = "arith.constant"() <{value = 4 : index}> : () -> index
    %275 = "arith.constant"() <{value = 1 : index}> : () -> index
    %276:3 = "scf.for"(%273, %274, %275, %arg35, %272, %265) ({
    ^bb0(%arg37: index, %arg38: i32, %arg39: i32, %arg40: i32):
      %279 = "arith.index_cast"(%arg37) : (index) -> i32
      %280 = "arith.addi"(%arg38, %279) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
      %281 = "arith.constant"() <{value = 11 : i32}> : () -> i32
      %282 = "arith.shli"(%280, %281) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
      %283 = "arith.constant"() <{value = 21 : i32}> : () -> i32
      %284 = "arith.shrui"(%280, %283) : (i32, i32) -> i32
      %285 = "arith.ori"(%282, %284) : (i32, i32) -> i32
      %286 = "arith.addi"(%285, %arg40) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
      %287 = "func.call"(%arg34, %arg39, %arg40) <{callee = @read_header}> : (memref<64xi32>, i32, i32) -> i32
      "scf.yield"(%286, %287, %arg40) : (i32, i32, i32) -> ()
    }) : (index, index, index, i32, i32, i32) -> (i32, i32, i32)
    %277 = "arith.xori"(%276#0, %276#1) : (i32, i32) -> i32
    %278 = "arith.addi"(%277, %276#2) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    "func.return"(%278) : (i32) -> ()
  }) : () -> ()
  "func.func"() <{function_type = (memref<64xi32>, i32, i32) -> i32, sym_name = "update_crc", sym_visibility = "private"}> ({
  ^bb0(%arg21: memref<64xi32>, %arg22: i32, %arg23: i32):
    %178 = "memref.get_global"() <{name = @lut}> : () -> memref<16xi32>
    %179 = "arith.constant"() <{value = 419 : i32}> : () -> i32
    %180 = "arith.xori"(%arg22, %179) : (i32, i32) -> i32
    %181 = "arith.constant"() <{value = 255 : i32}> : () -> i32
    %182 = "arith.andi"(%180, %181) : (i32, i32) -> i32
    %183 = "arith.constant"() <{value = 70 : i32}> : () -> i32
    %184 = "arith.cmpi"(%182, %183) <{predicate = 1 : i64}> : (i32, i32) -> i1
    %185:3 = "scf.if"(%184) ({
      %223 = "arith.constant"() <{value = 255 : i32}> : () -> i32
      %224 = "arith.andi"(%arg22, %223) : (i32, i32) -> i32
      %225 = "arith.constant"() <{value = 192 : i32}> : () -> i32
      %226 = "arith.cmpi"(%224, %225) <{predicate = 5 : i64}> : (i32, i32) -> i1
      %227:3 = "scf.if"(%226) ({
        %253 = "arith.subi"(%180, %arg22) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
        %254 = "arith.constant"() <{value = 63 : i32}> : () -> i32
        %255 = "arith.andi"(%arg23, %254) : (i32, i32) -> i32
        %256 = "arith.index_cast"(%255) : (i32) -> index
        "memref.store"(%253, %arg21, %256) : (i32, memref<64xi32>, index) -> ()
        %257 = "arith.constant"() <{value = 13 : i32}> : () -> i32
        %258 = "arith.shli"(%arg23, %257) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
        %259 = "arith.constant"() <{value = 19 : i32}> : () -> i32
        %260 = "arith.shrui"(%arg23, %259) : (i32, i32) -> i32
        %261 = "arith.ori"(%258, %260) : (i32, i32) -> i32
        %262 = "arith.addi"(%261, %180) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
        "scf.yield"(%arg22, %262, %180) : (i32, i32, i32) -> ()
      }, {
        %240 = "func.call"(%arg21, %arg22, %arg23) <{callee = @read_header}> : (memref<64xi32>, i32, i32) -> i32
        %241 = "arith.constant"() <{value = -2 : index}> : () -> index
        %242 = "arith.constant"() <{value = 62 : index}> : () -> index
        %243 = "arith.constant"() <{value = 0 : index}> : () -> index
        %244 = "arith.constant"() <{value = 8 : index}> : () -> index
        %245 = "arith.constant"() <{value = 1 : index}> : () -> index
        %246 = "scf.for"(%243, %244, %245, %240) ({
        ^bb0(%arg32: index, %arg33: i32):
          %247 = "arith.muli"(%arg32, %241) <{overflowFlags = #arith.overflow<none>}> : (index, index) -> index
          %248 = "arith.addi"(%247, %242) <{overflowFlags = #arith.overflow<none>}> : (index, index) -> index
          %249 = "memref.load"(%arg21, %248) : (memref<64xi32>, index) -> i32
          %250 = "arith.constant"() <{value = 33 : i32}> : () -> i32
          %251 = "arith.muli"(%arg33, %250) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
          %252 = "arith.addi"(%251, %249) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
          "scf.yield"(%252) : (i32) -> ()
        }) : (index, index, index, i32) -> i32
        "scf.yield"(%246, %arg23, %180) : (i32, i32, i32) -> ()
      }) : (i1) -> (i32, i32, i32)
      %228 = "arith.constant"() <{value = 0 : index}> : () -> index
      %229 = "arith.constant"() <{value = 4 : index}> : () -> index
      %230 = "arith.constant"() <{value = 1 : index}> : () -> index
      %231:3 = "scf.for"(%228, %229, %230, %227#0, %227#1, %227#2) ({
      ^bb0(%arg28: index, %arg29: i32, %arg30: i32, %arg31: i32):
        %232 = "arith.index_cast"(%arg28) : (index) -> i32
        %233 = "arith.addi"(%arg29, %232) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
        %234 = "arith.constant"() <{value = 63 : i32}> : () -> i32
        %235 = "arith.andi"(%arg30, %234) : (i32, i32) -> i32
        %236 = "arith.index_cast"(%235) : (i32) -> index
        %237 = "memref.load"(%arg21, %236) : (memref<64xi32>, index) -> i32
        %238 = "arith.addi"(%arg31, %237) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
        %239 = "func.call"(%arg21, %233, %arg30) <{callee = @decode_literal}> : (memref<64xi32>, i32, i32) -> i32
        "scf.yield"(%239, %arg30, %238) : (i32, i32, i32) -> ()
      }) : (index, index, index, i32, i32, i32) -> (i32, i32, i32)
      "scf.yield"(%231#0, %231#1, %231#2) : (i32, i32, i32) -> ()
    }, {
      %219 = "arith.subi"(%arg22, %180) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
      %220 = "arith.constant"() <{value = 63 : i32}> : () -> i32
      %221 = "arith.andi"(%arg23, %220) : (i32, i32) -> i32
      %222 = "arith.index_cast"(%221) : (i32) -> index
      "memref.store"(%219, %arg21, %222) : (i32, memref<64xi32>, index) -> ()
      "scf.yield"(%arg22, %arg23, %180) : (i32, i32, i32) -> ()
    }) : (i1) -> (i32, i32, i32)
    %186 = "func.call"(%arg21, %185#2, %185#0) <{callee = @decode_literal}> : (memref<64xi32>, i32, i32) -> i32
    %187 = "arith.constant"() <{value = 255 : i32}> : () -> i32
    %188 = "arith.andi"(%186, %187) : (i32, i32) -> i32
    %189 = "arith.constant"() <{value = 97 : i32}> : () -> i32
    %190 = "arith.cmpi"(%188, %189) <{predicate = 6 : i64}> : (i32, i32) -> i1
    %191:3 = "scf.if"(%190) ({
      %210 = "arith.constant"() <{value = 12 : i32}> : () -> i32
      %211 = "arith.shrui"(%185#0, %210) : (i32, i32) -> i32
      %212 = "arith.constant"() <{value = 2631 : i32}> : () -> i32
      %213 = "arith.muli"(%186, %212) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
      %214 = "arith.xori"(%211, %213) : (i32, i32) -> i32
      %215 = "arith.subi"(%214, %186) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
      %216 = "arith.constant"() <{value = 63 : i32}> : () -> i32
      %217 = "arith.andi"(%185#1, %216) : (i32, i32) -> i32
      %218 = "arith.index_cast"(%217) : (i32) -> index
      "memref.store"(%215, %arg21, %218) : (i32, memref<64xi32>, index) -> ()
      "scf.yield"(%214, %185#1, %186) : (i32, i32, i32) -> ()
    }, {
      %194 = "arith.constant"() <{value = 0 : index}> : () -> index
      %195 = "arith.constant"() <{value = 2 : index}> : () -> index
      %196 = "arith.constant"() <{value = 1 : index}> : () -> index
      %197:3 = "scf.for"(%194, %195, %196, %185#0, %185#1, %186) ({
      ^bb0(%arg24: index, %arg25: i32, %arg26: i32, %arg27: i32):
        %198 = "arith.index_cast"(%arg24) : (index) -> i32
        %199 = "arith.addi"(%arg25, %198) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
        %200 = "arith.constant"() <{value = 4 : i32}> : () -> i32
        %201 = "arith.shrui"(%arg26, %200) : (i32, i32) -> i32
        %202 = "arith.constant"() <{value = 2015 : i32}> : () -> i32
        %203 = "arith.muli"(%arg27, %202) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
        %204 = "arith.xori"(%201, %203) : (i32, i32) -> i32
        %205 = "arith.constant"() <{value = 63 : i32}> : () -> i32
        %206 = "arith.andi"(%204, %205) : (i32, i32) -> i32
        %207 = "arith.index_cast"(%206) : (i32) -> index
        %208 = "memref.load"(%arg21, %207) : (memref<64xi32>, index) -> i32
        %209 = "arith.addi"(%199, %208) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
        "scf.yield"(%209, %204, %arg27) : (i32, i32, i32) -> ()
      }) : (index, index, index, i32, i32, i32) -> (i32, i32, i32)
      "scf.yield"(%197#0, %197#1, %197#2) : (i32, i32, i32) -> ()
    }) : (i1) -> (i32, i32, i32)
    %192 = "arith.xori"(%191#0, %191#1) : (i32, i32) -> i32
    %193 = "arith.addi"(%192, %191#2) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    "func.return"(%193) : (i32) -> ()
  }) : () -> ()
  "func.func"() <{function_type = (memref<64xi32>, i32, i32) -> i32, sym_name = "refill_bits", sym_visibility = "private"}> ({
  ^bb0(%arg18: memref<64xi32>, %arg19: i32, %arg20: i32):
    %164 = "memref.get_global"() <{name = @lut}> : () -> memref<16xi32>
    %165 = "arith.constant"() <{value = 733 : i32}> : () -> i32
    %166 = "arith.xori"(%arg19, %165) : (i32, i32) -> i32
    %167 = "func.call"(%arg18, %arg19, %arg20) <{callee = @decode_literal}> : (memref<64xi32>, i32, i32) -> i32
    %168 = "arith.subi"(%167, %166) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    %169 = "arith.constant"() <{value = 63 : i32}> : () -> i32
    %170 = "arith.andi"(%arg20, %169) : (i32, i32) -> i32
    %171 = "arith.index_cast"(%170) : (i32) -> index
    "memref.store"(%168, %arg18, %171) : (i32, memref<64xi32>, index) -> ()
    %172 = "arith.subi"(%arg20, %166) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    %173 = "arith.constant"() <{value = 63 : i32}> : () -> i32
    %174 = "arith.andi"(%167, %173) : (i32, i32) -> i32
    %175 = "arith.index_cast"(%174) : (i32) -> index
    "memref.store"(%172, %arg18, %175) : (i32, memref<64xi32>, index) -> ()
    %176 = "arith.xori"(%167, %arg20) : (i32, i32) -> i32
    %177 = "arith.addi"(%176, %166) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    "func.return"(%177) : (i32) -> ()
  }) : () -> ()
  "func.func"() <{function_type = (memref<64xi32>, i32, i32) -> i32, sym_name = "match_length", sym_visibility = "private"}> ({
  ^bb0(%arg7: memref<64xi32>, %arg8: i32, %arg9: i32):
    %105 = "memref.get_global"() <{name = @lut}> : () -> memref<16xi32>
    %106 = "arith.constant"() <{value = 39 : i32}> : () -> i32
    %107 = "arith.xori"(%arg8, %106) : (i32, i32) -> i32
    %108 = "arith.constant"() <{value = 0 : index}> : () -> index
    %109 = "arith.constant"() <{value = 3 : index}> : () -> index
    %110 = "arith.constant"() <{value = 1 : index}> : () -> index
    %111:3 = "scf.for"(%108, %109, %110, %arg8, %arg9, %107) ({
    ^bb0(%arg10: index, %arg11: i32, %arg12: i32, %arg13: i32):
      %126 = "arith.index_cast"(%arg10) : (index) -> i32
      %127 = "arith.addi"(%arg11, %126) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
      %128 = "arith.constant"() <{value = 255 : i32}> : () -> i32
      %129 = "arith.andi"(%arg13, %128) : (i32, i32) -> i32
      %130 = "arith.constant"() <{value = 54 : i32}> : () -> i32
      %131 = "arith.cmpi"(%129, %130) <{predicate = 6 : i64}> : (i32, i32) -> i1
      %132:3 = "scf.if"(%131) ({
        %150 = "arith.xori"(%127, %arg13) : (i32, i32) -> i32
        %151 = "arith.constant"() <{value = 15 : i32}> : () -> i32
        %152 = "arith.andi"(%150, %151) : (i32, i32) -> i32
        %153 = "arith.index_cast"(%152) : (i32) -> index
        %154 = "memref.load"(%105, %153) : (memref<16xi32>, index) -> i32
        %155 = "arith.constant"() <{value = 4 : i32}> : () -> i32
        %156 = "arith.shrui"(%127, %155) : (i32, i32) -> i32
        %157 = "arith.xori"(%154, %156) : (i32, i32) -> i32
        %158 = "arith.constant"() <{value = 6 : i32}> : () -> i32
        %159 = "arith.shli"(%157, %158) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
        %160 = "arith.constant"() <{value = 26 : i32}> : () -> i32
        %161 = "arith.shrui"(%157, %160) : (i32, i32) -> i32
        %162 = "arith.ori"(%159, %161) : (i32, i32) -> i32
        %163 = "arith.addi"(%162, %arg12) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
        "scf.yield"(%163, %arg12, %arg13) : (i32, i32, i32) -> ()
      }, {
        %149 = "func.call"(%arg7, %arg13, %127) <{callee = @refill_bits}> : (memref<64xi32>, i32, i32) -> i32
        "scf.yield"(%127, %arg12, %149) : (i32, i32, i32) -> ()
      }) : (i1) -> (i32, i32, i32)
      %133 = "arith.constant"() <{value = 0 : index}> : () -> index
      %134 = "arith.constant"() <{value = 4 : index}> : () -> index
      %135 = "arith.constant"() <{value = 1 : index}> : () -> index
      %136:3 = "scf.for"(%133, %134, %135, %132#0, %132#1, %132#2) ({
      ^bb0(%arg14: index, %arg15: i32, %arg16: i32, %arg17: i32):
        %137 = "arith.index_cast"(%arg14) : (index) -> i32
        %138 = "arith.addi"(%arg15, %137) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
        %139 = "arith.constant"() <{value = 9 : i32}> : () -> i32
        %140 = "arith.shrui"(%arg17, %139) : (i32, i32) -> i32
        %141 = "arith.constant"() <{value = 8539 : i32}> : () -> i32
        %142 = "arith.muli"(%arg16, %141) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
        %143 = "arith.xori"(%140, %142) : (i32, i32) -> i32
        %144 = "arith.constant"() <{value = 63 : i32}> : () -> i32
        %145 = "arith.andi"(%138, %144) : (i32, i32) -> i32
        %146 = "arith.index_cast"(%145) : (i32) -> index
        %147 = "memref.load"(%arg7, %146) : (memref<64xi32>, index) -> i32
        %148 = "arith.addi"(%143, %147) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
        "scf.yield"(%138, %arg16, %148) : (i32, i32, i32) -> ()
      }) : (index, index, index, i32, i32, i32) -> (i32, i32, i32)
      "scf.yield"(%136#0, %136#1, %136#2) : (i32, i32, i32) -> ()
    }) : (index, index, index, i32, i32, i32) -> (i32, i32, i32)
    %112 = "arith.constant"() <{value = 255 : i32}> : () -> i32
    %113 = "arith.andi"(%111#0, %112) : (i32, i32) -> i32
    %114 = "arith.constant"() <{value = 164 : i32}> : () -> i32
    %115 = "arith.cmpi"(%113, %114) <{predicate = 6 : i64}> : (i32, i32) -> i1
    %116:3 = "scf.if"(%115) ({
      %121 = "func.call"(%arg7, %111#1, %111#2) <{callee = @decode_literal}> : (memref<64xi32>, i32, i32) -> i32
      %122 = "arith.subi"(%111#2, %111#0) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
      %123 = "arith.constant"() <{value = 63 : i32}> : () -> i32
      %124 = "arith.andi"(%121, %123) : (i32, i32) -> i32
      %125 = "arith.index_cast"(%124) : (i32) -> index
      "memref.store"(%122, %arg7, %125) : (i32, memref<64xi32>, index) -> ()
      "scf.yield"(%111#0, %121, %111#2) : (i32, i32, i32) -> ()
    }, {
      %120 = "func.call"(%arg7, %111#2, %111#1) <{callee = @update_crc}> : (memref<64xi32>, i32, i32) -> i32
      "scf.yield"(%111#0, %111#1, %120) : (i32, i32, i32) -> ()
    }) : (i1) -> (i32, i32, i32)
    %117 = "func.call"(%arg7, %116#1, %116#2) <{callee = @decode_literal}> : (memref<64xi32>, i32, i32) -> i32
    %118 = "arith.xori"(%116#0, %117) : (i32, i32) -> i32
    %119 = "arith.addi"(%118, %116#2) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    "func.return"(%119) : (i32) -> ()
  }) : () -> ()
  "func.func"() <{function_type = (memref<64xi32>, i32, i32) -> i32, sym_name = "hash_chain", sym_visibility = "private"}> ({
  ^bb0(%arg0: memref<64xi32>, %arg1: i32, %arg2: i32):
    %15 = "memref.get_global"() <{name = @lut}> : () -> memref<16xi32>
    %16 = "arith.constant"() <{value = 868 : i32}> : () -> i32
    %17 = "arith.xori"(%arg1, %16) : (i32, i32) -> i32
    %18 = "arith.constant"() <{value = 63 : i32}> : () -> i32
    %19 = "arith.andi"(%17, %18) : (i32, i32) -> i32
    %20 = "arith.index_cast"(%19) : (i32) -> index
    %21 = "memref.load"(%arg0, %20) : (memref<64xi32>, index) -> i32
    %22 = "arith.addi"(%arg1, %21) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    %23 = "arith.constant"() <{value = 0 : index}> : () -> index
    %24 = "arith.constant"() <{value = 5 : index}> : () -> index
    %25 = "arith.constant"() <{value = 1 : index}> : () -> index
    %26:3 = "scf.for"(%23, %24, %25, %22, %arg2, %17) ({
    ^bb0(%arg3: index, %arg4: i32, %arg5: i32, %arg6: i32):
      %79 = "arith.index_cast"(%arg3) : (index) -> i32
      %80 = "arith.addi"(%arg4, %79) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
      %81 = "arith.constant"() <{value = 255 : i32}> : () -> i32
      %82 = "arith.andi"(%80, %81) : (i32, i32) -> i32
      %83 = "arith.constant"() <{value = 129 : i32}> : () -> i32
      %84 = "arith.cmpi"(%82, %83) <{predicate = 1 : i64}> : (i32, i32) -> i1
      %85:3 = "scf.if"(%84) ({
        %95 = "arith.constant"() <{value = 8 : i32}> : () -> i32
        %96 = "arith.shrui"(%arg6, %95) : (i32, i32) -> i32
        %97 = "arith.constant"() <{value = 2045 : i32}> : () -> i32
        %98 = "arith.muli"(%arg5, %97) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
        %99 = "arith.xori"(%96, %98) : (i32, i32) -> i32
        %100 = "arith.constant"() <{value = 14 : i32}> : () -> i32
        %101 = "arith.shrui"(%80, %100) : (i32, i32) -> i32
        %102 = "arith.constant"() <{value = 9565 : i32}> : () -> i32
        %103 = "arith.muli"(%99, %102) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
        %104 = "arith.xori"(%101, %103) : (i32, i32) -> i32
        "scf.yield"(%104, %arg5, %99) : (i32, i32, i32) -> ()
      }, {
        %94 = "func.call"(%arg0, %80, %arg5) <{callee = @decode_literal}> : (memref<64xi32>, i32, i32) -> i32
        "scf.yield"(%94, %arg5, %arg6) : (i32, i32, i32) -> ()
      }) : (i1) -> (i32, i32, i32)
      %86 = "arith.xori"(%85#1, %85#2) : (i32, i32) -> i32
      %87 = "arith.constant"() <{value = 15 : i32}> : () -> i32
      %88 = "arith.andi"(%86, %87) : (i32, i32) -> i32
      %89 = "arith.index_cast"(%88) : (i32) -> index
      %90 = "memref.load"(%15, %89) : (memref<16xi32>, index) -> i32
      %91 = "arith.constant"() <{value = 4 : i32}> : () -> i32
      %92 = "arith.shrui"(%85#1, %91) : (i32, i32) -> i32
      %93 = "arith.xori"(%90, %92) : (i32, i32) -> i32
      "scf.yield"(%85#0, %93, %85#2) : (i32, i32, i32) -> ()
    }) : (index, index, index, i32, i32, i32) -> (i32, i32, i32)
    %27 = "arith.constant"() <{value = 255 : i32}> : () -> i32
    %28 = "arith.andi"(%26#1, %27) : (i32, i32) -> i32
    %29 = "arith.constant"() <{value = 100 : i32}> : () -> i32
    %30 = "arith.cmpi"(%28, %29) <{predicate = 2 : i64}> : (i32, i32) -> i1
    %31:3 = "scf.if"(%30) ({
      %50 = "arith.constant"() <{value = 255 : i32}> : () -> i32
      %51 = "arith.andi"(%26#1, %50) : (i32, i32) -> i32
      %52 = "arith.constant"() <{value = 177 : i32}> : () -> i32
      %53 = "arith.cmpi"(%51, %52) <{predicate = 6 : i64}> : (i32, i32) -> i1
      %54:3 = "scf.if"(%53) ({
        %67 = "arith.xori"(%26#1, %26#0) : (i32, i32) -> i32
        %68 = "arith.constant"() <{value = 15 : i32}> : () -> i32
        %69 = "arith.andi"(%67, %68) : (i32, i32) -> i32
        %70 = "arith.index_cast"(%69) : (i32) -> index
        %71 = "memref.load"(%15, %70) : (memref<16xi32>, index) -> i32
        %72 = "arith.constant"() <{value = 4 : i32}> : () -> i32
        %73 = "arith.shrui"(%26#1, %72) : (i32, i32) -> i32
        %74 = "arith.xori"(%71, %73) : (i32, i32) -> i32
        %75 = "arith.subi"(%74, %26#0) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
        %76 = "arith.constant"() <{value = 63 : i32}> : () -> i32
        %77 = "arith.andi"(%26#2, %76) : (i32, i32) -> i32
        %78 = "arith.index_cast"(%77) : (i32) -> index
        "memref.store"(%75, %arg0, %78) : (i32, memref<64xi32>, index) -> ()
        "scf.yield"(%26#0, %74, %26#2) : (i32, i32, i32) -> ()
      }, {
        %61 = "arith.constant"() <{value = 5 : i32}> : () -> i32
        %62 = "arith.shli"(%26#2, %61) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
        %63 = "arith.constant"() <{value = 27 : i32}> : () -> i32
        %64 = "arith.shrui"(%26#2, %63) : (i32, i32) -> i32
        %65 = "arith.ori"(%62, %64) : (i32, i32) -> i32
        %66 = "arith.addi"(%65, %26#1) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
        "scf.yield"(%26#0, %26#1, %66) : (i32, i32, i32) -> ()
      }) : (i1) -> (i32, i32, i32)
      %55 = "arith.constant"() <{value = 10 : i32}> : () -> i32
      %56 = "arith.shli"(%54#2, %55) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
      %57 = "arith.constant"() <{value = 22 : i32}> : () -> i32
      %58 = "arith.shrui"(%54#2, %57) : (i32, i32) -> i32
      %59 = "arith.ori"(%56, %58) : (i32, i32) -> i32
      %60 = "arith.addi"(%59, %54#0) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
      "scf.yield"(%54#0, %54#1, %60) : (i32, i32, i32) -> ()
    }, {
      %34 = "arith.constant"() <{value = 255 : i32}> : () -> i32
      %35 = "arith.andi"(%26#2, %34) : (i32, i32) -> i32
      %36 = "arith.constant"() <{value = 168 : i32}> : () -> i32
      %37 = "arith.cmpi"(%35, %36) <{predicate = 2 : i64}> : (i32, i32) -> i1
      %38:3 = "scf.if"(%37) ({
        %44 = "func.call"(%arg0, %26#0, %26#2) <{callee = @update_crc}> : (memref<64xi32>, i32, i32) -> i32
        %45 = "arith.constant"() <{value = 63 : i32}> : () -> i32
        %46 = "arith.andi"(%26#1, %45) : (i32, i32) -> i32
        %47 = "arith.index_cast"(%46) : (i32) -> index
        %48 = "memref.load"(%arg0, %47) : (memref<64xi32>, index) -> i32
        %49 = "arith.addi"(%44, %48) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
        "scf.yield"(%49, %26#1, %26#2) : (i32, i32, i32) -> ()
      }, {
        %39 = "arith.constant"() <{value = 63 : i32}> : () -> i32
        %40 = "arith.andi"(%26#2, %39) : (i32, i32) -> i32
        %41 = "arith.index_cast"(%40) : (i32) -> index
        %42 = "memref.load"(%arg0, %41) : (memref<64xi32>, index) -> i32
        %43 = "arith.addi"(%26#1, %42) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
        "scf.yield"(%26#0, %43, %26#2) : (i32, i32, i32) -> ()
      }) : (i1) -> (i32, i32, i32)
      "scf.yield"(%38#0, %38#1, %38#2) : (i32, i32, i32) -> ()
    }) : (i1) -> (i32, i32, i32)
    %32 = "arith.xori"(%31#0, %31#1) : (i32, i32) -> i32
    %33 = "arith.addi"(%32, %31#2) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    "func.return"(%33) : (i32) -> ()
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
    "func.return"(%14) : (i32) -> ()
  }) : () -> ()
}) : () -> ()

