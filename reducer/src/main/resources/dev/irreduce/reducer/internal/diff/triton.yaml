# The policy for Triton's TTIR and TTGIR, beside the upstream one. docs/diff.md describes the format.
checked_apart:
  - {ops: 'tt\.func', text: 'tt\.divisibility=\d+(:i32)?'}
  - {text: 'tt\.(num_stages|loop_unroll_factor|latency)=\d+(:i32)?|tt\.(flatten|warp_specialize|disallow_acc_multi_buffer)\b'}
  - {ops: 'tt\.(load|store)', text: '(cacheModifier|evictionPolicy)=\w+|(cache|evict)=\d+:i32'}

meanings:
  - {ops: 'tt\.(splat|broadcast)', is: same}
  - {ops: 'tt\.(expand_dims|reshape)', is: reshape}

checks:
  - item: Triton memory op family
    ops: 'tt\.(load|store|descriptor_\w+|atomic_\w+)'
    each_op: true
    severity: critical
    action: Access memory as the reference does
  - item: dot
    ops: 'tt\.dot(_scaled)?|ttng\.(warp_group_dot|tc_gen5_mma(_scaled)?)'
    severity: critical
    action: Restore the matrix multiplication
  - item: dot accumulator type
    ops: 'tt\.dot(_scaled)?|ttng\.warp_group_dot'
    text: '->tensor<(?:\d+ ?x)+(\w+)'
    distinct: true
    severity: critical
    action: Accumulate in the reference's type
  - item: reduction
    ops: 'tt\.(reduce|scan)'
    each_op: true
    severity: critical
    action: Restore the reduction
  - item: tile shape of loads and dots
    ops: 'tt\.(load|store|dot|descriptor_load|descriptor_store)'
    text: 'tensor<(\d+(?: ?x\d+)*) ?x'
    distinct: true
    severity: critical
    action: Use the reference's block sizes
  - item: mask on a load
    ops: 'tt\.load'
    text: '^%,%()'
    severity: critical
    extra: warn
    action: Restore the mask, or a ragged tail reads out of bounds
  - item: padding of a masked load
    ops: 'tt\.load'
    text: '^%,%,%()'
    severity: critical
    extra: warn
    action: Restore the padding value, or masked lanes are undefined
  - item: mask on a store
    ops: 'tt\.store'
    text: '^%,%,%()'
    severity: critical
    extra: warn
    action: Restore the mask, or a ragged tail writes out of bounds
  - item: pointer assume (tt.divisibility)
    ops: 'tt\.func'
    text: '!tt\.ptr<[^>]*>\{[^}]*(tt\.divisibility=\d+)'
    severity: critical
    extra: warn
    only_with: 'tt\.(load|store)'
    only_speed: true
    action: Restore the alignment, or accesses are not vectorized
  - item: scalar assume (tt.divisibility)
    ops: 'tt\.func'
    text: ':i\d+\{[^}]*(tt\.divisibility=\d+)'
    severity: critical
    missing: warn
    action: Remove a divisibility that the reference lacks; if it is false, masks go wrong
  - item: Triton hint
    text: 'tt\.(?:num_stages|loop_unroll_factor|latency)=\d+|tt\.(?:flatten|warp_specialize)\b|(?:cacheModifier|evictionPolicy)=\w+'
    severity: warn
    only_speed: true
    action: Check that the hint is wanted

custom_spellings:
  - {ops: 'tt\.(get_program_id|get_num_programs)', text: '^axis=(\d+):i32$', as: 'axis=', words: [x, y, z]}
  - {ops: 'tt\.(load|store|descriptor_load)', text: '^((cache|evict)=1:i32|isVolatile=false)$'}
  - {ops: 'tt\.(load|store)', text: '^cache=(\d+):i32$', as: 'cacheModifier=', words: [unused, none, ca, cg, wb, cs, wt, cv]}
  - {ops: 'tt\.(load|store)', text: '^evict=(\d+):i32$', as: 'evictionPolicy=', words: [unused, evict_normal, evict_first, evict_last]}
  - {ops: 'tt\.dot', text: '^inputPrecision=(\d+):i32$', as: 'inputPrecision=', words: [tf32, tf32x3, '', bf16x3, bf16x6]}
  - {ops: 'tt\.dot', text: '^maxNumImpreciseAcc=0:i32$'}
  - {ops: 'tt\.atomic_rmw', text: '^atomic_rmw_op=(\d+):i32$', as: 'kind=', words: [unused, and, or, xor, add, fadd, max, min, umax, umin, exch]}
  - {ops: 'tt\.atomic_\w+', text: '^sem=(\d+):i32$', as: 'sem=', words: [unused, relaxed, acquire, release, acq_rel]}
  - {ops: 'tt\.atomic_\w+', text: '^scope=(\d+):i32$', as: 'scope=', words: [unused, gpu, cta, sys]}
  - {ops: 'tt\.clampf', text: '^propagateNan=0:i32$', as: 'propagateNan=none'}
  - {ops: 'tt\.make_tensor_descriptor', text: '^padding=1:i32$'}
