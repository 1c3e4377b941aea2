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
