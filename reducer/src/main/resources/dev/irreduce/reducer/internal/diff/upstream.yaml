# The policy for MLIR's own dialects. docs/diff.md describes the format.
checked_apart:
  - {text: 'fastmath<[a-z,]*>'}

meanings:
  - {ops: 'arith\.add[if]|index\.add|llvm\.f?add', is: add}
  - {ops: 'arith\.sub[if]|index\.sub|llvm\.f?sub', is: sub}
  - {ops: 'arith\.mul[if]|index\.mul|llvm\.f?mul', is: mul}
  - {ops: 'arith\.divf|llvm\.fdiv', is: div}
  - {ops: 'arith\.negf|llvm\.fneg', is: neg}
  - {ops: 'arith\.divsi|index\.divs|llvm\.sdiv', is: quotient}
  - {ops: 'arith\.ceildivsi|index\.ceildivs', is: ceiling-quotient}
  - {ops: 'arith\.remsi', is: remainder}
  - {ops: 'arith\.(minsi|minimumf|minnumf|minf)', is: min}
  - {ops: 'arith\.(maxsi|maximumf|maxnumf|maxf)', is: max}
  - {ops: 'arith\.(andi|ori|xori|minui|maxui)|llvm\.(and|or|xor)', is: commutative}
  - {ops: 'arith\.cmp[if]', text: '^[so]l[te],', is: less}
  - {ops: 'arith\.cmp[if]', text: '^[so]g[te],', is: greater}
  - {ops: 'vector\.splat|tensor\.splat', is: same}

checks:
  - item: memory op family
    ops: '(memref|affine|vector|llvm)\.(masked)?(load|store)|vector\.(transfer_read|transfer_write|gather|scatter)'
    each_op: true
    severity: critical
    action: Access memory as the reference does
  - item: matrix op
    ops: 'linalg\.(batch_)?matmul.*|vector\.contract|nvgpu\..*mma.*|gpu\.subgroup_mma_compute'
    severity: critical
    action: Restore the matrix multiplication
  - item: critical op
    ops: 'math\.(exp|exp2|rsqrt|fma)|vector\.(fma|(multi_)?reduction)|linalg\.reduce'
    each_op: true
    severity: critical
    action: Use the reference's op, as another changes the result or the speed
  - item: bounded for loop
    ops: '(scf|affine)\.for'
    severity: critical
    action: Keep each bounded for; an unbounded loop is not pipelined or unrolled
  - item: unbounded loop
    ops: 'scf\.while'
    severity: warn
    action: Use a bounded for where the reference has one
  - item: arithmetic count
    ops: 'arith\.((add|sub|mul|div)f|(max|min)(imum|num)?f)'
    each_op: true
    severity: critical
    tolerance: 2
    action: Check the expressions around it; more than two is no workaround
  - item: fast-math flags
    text: 'fastmath<(?!none)[a-z,]*>'
    severity: warn
    action: Check that the flags are wanted

custom_spellings:
  # Flags that are off, and empty lists.
  - {text: '^\w+=(#[\w.]+<none>|array<i(32|64)>|\[])$'}
  - {ops: 'arith\.cmpi', text: '^predicate=(\d+):i64$', as: 'predicate=', words: [eq, ne, slt, sle, sgt, sge, ult, ule, ugt, uge]}
  - ops: 'arith\.cmpf'
    text: '^predicate=(\d+):i64$'
    as: 'predicate='
    words: ['false', oeq, ogt, oge, olt, ole, one, ord, ueq, ugt, uge, ult, ule, une, uno, 'true']
  - {ops: 'linalg\.generic|vector\.contract', text: '#\w+\.iterator_type<(\w+)>', as: '"$1"'}
  - {ops: '(memref|vector)\.(load|store)', text: '^nontemporal=false$'}
  - {ops: 'memref\.global', text: '^(initial_value=dense.*):tensor<.*>$', as: '$1'}
  - {ops: 'memref\.global', text: '^initial_value=$', as: 'uninitialized='}
  - {ops: 'vector\.transfer_(read|write)', text: '^in_bounds=\[false(,false)*]$'}
  - {ops: 'vector\.transfer_(read|write)', text: '^permutation_map=affine_map<\((?:d\d,)*?((?:d\d,?)*)\)->\(\1\)>$'}
  - {ops: 'llvm\.icmp', text: '^predicate=(\d+):i64$', as: 'predicate=', words: ['"eq"', '"ne"', '"slt"', '"sle"', '"sgt"', '"sge"', '"ult"', '"ule"', '"ugt"', '"uge"']}
  - {ops: 'llvm\..*', text: '^(CConv=#llvm\.cconv<ccc>|TailCallKind=#llvm\.tailcallkind<none>|(visibility_|unnamed_addr|ordering)=0:i64|(overflow|noWrap)Flags=0:i32)$'}
  - {ops: 'llvm\.func', text: '^linkage=#llvm\.linkage<external>$'}
  - {ops: 'llvm\.func', text: '^function_type=!llvm\.func<(\w+(?:<.*?>)?)\((.*)\)>$', as: 'function_type=($2)->($1)'}
  - {ops: 'llvm\.func', text: '->\(void\)$', as: '->()'}
  - ops: 'llvm\.fcmp'
    text: '^predicate=(\d+):i64$'
    as: 'predicate='
    words: ['"_false"', '"oeq"', '"ogt"', '"oge"', '"olt"', '"ole"', '"one"', '"ord"', '"ueq"', '"ugt"', '"uge"', '"ult"', '"ule"', '"une"', '"uno"', '"_true"']
  - {ops: 'llvm\..*', text: '^overflowFlags=(\d+):i32$', as: 'flags=', words: ['', 'overflow<nsw>', 'overflow<nuw>', 'overflow<nsw,nuw>']}
  - {ops: 'llvm\.getelementptr', text: '^noWrapFlags=(\d+):i32$', as: 'flags=', words: ['', inbounds_flag, nusw, inbounds, nuw, 'nuw|inbounds_flag', 'nusw|nuw', 'inbounds|nuw']}
  - {ops: 'ub\.poison', text: '^value=#ub\.poison$'}
  - {ops: 'vector\.print', text: '^punctuation=#vector\.punctuation<newline>$'}
  - {ops: 'memref\.reinterpret_cast', text: '^static_offsets=', as: 'offset='}
  - {ops: 'gpu\.func', text: '^gpu\.kernel=$', as: 'kernel='}
  - {ops: 'gpu\.func', text: '^workgroup_attributions=0:i64$'}
  - {ops: 'affine\.(load|store)', text: '^map=affine_map<\(([d\d,]*)\)->\(\1\)>$'}
  - {ops: 'affine\.for', text: '^step=1:index$'}
  - {ops: 'affine\.for', text: '^(lower|upper)BoundMap=affine_map<\(\)->\((-?\d+)\)>$', as: 'static_$1=$2'}
  - {ops: 'transform\.structured\.match', text: '^ops=(.*)', as: 'ops={$1}'}
  - {ops: 'transform\.apply_patterns', text: '^max_(iterations|num_rewrites)=-1:i64$'}

fillers:
  - {text: 'to|into|step|ins|outs|iter_args|shared_outs|attributes|attrs|else|do|from|as|in|of|at|with|for'}
  - {ops: 'llvm\.alloca', text: x}
  - {ops: 'gpu\.launch_func', text: 'blocks|threads|args'}
  - {ops: 'vector\.print', text: str}
