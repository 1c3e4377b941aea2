# The policy for CUDA Tile IR. docs/diff.md describes the format.
spellings:
  - {text: '[!#]cuda_tile\.'}
  - {text: ' ?rounding<nearest_even>'}

equivalents:
  - {text: 'strided_view<', as: 'partition_view<'}
  - {text: 'traversal_strides=\[[\d,]*],'}

checked_apart:
  - {ops: 'cuda_tile\..*', text: 'optimization_hints=<[^<>]*>'}
  - {ops: 'cuda_tile\.(\w+f|fma|exp|exp2|sqrt|rsqrt|tanh)', text: 'flush_to_zero|rounding<\w+>'}

noise:
  - {ops: 'cuda_tile\.assume', text: '^bounded', operand: 'cuda_tile\.(get_tile_block_id|get_num_tile_blocks|for)'}
  - {ops: 'cuda_tile\.entry', text: 'optimization_hints=<[^<>]*>'}

meanings:
  - {ops: 'cuda_tile\.add[if]', is: add}
  - {ops: 'cuda_tile\.sub[if]', is: sub}
  - {ops: 'cuda_tile\.mul[if]', is: mul}
  - {ops: 'cuda_tile\.divf', is: div}
  - {ops: 'cuda_tile\.neg[if]', is: neg}
  - {ops: 'cuda_tile\.divi', text: '\bsigned rounding<positive_inf>', is: ceiling-quotient}
  - {ops: 'cuda_tile\.divi', text: '\bsigned(?! rounding)', is: quotient}
  - {ops: 'cuda_tile\.remi', is: remainder}
  - {ops: 'cuda_tile\.min[if]', text: '^(?!.*unsigned)', is: min}
  - {ops: 'cuda_tile\.max[if]', text: '^(?!.*unsigned)', is: max}
  - {ops: 'cuda_tile\.(andi|ori|xori)', is: commutative}
  - {ops: 'cuda_tile\.cmp[if]', text: '^less_than(?!.*unsigned)', is: less}
  - {ops: 'cuda_tile\.cmp[if]', text: '^greater_than(?!.*unsigned)', is: greater}
  - {ops: 'cuda_tile\.(assume|broadcast)', is: same}
  - {ops: 'cuda_tile\.reshape', is: reshape}
  - {ops: 'cuda_tile\.make_partition_view', is: view, steps: 'tile=\([\dx ]*\)'}
  - {ops: 'cuda_tile\.make_strided_view', is: view, steps: 'traversal_strides=\[[\d,]*]'}
  - {ops: 'cuda_tile\.(load|store)_view_tko', is: access}
  - {ops: 'cuda_tile\.get_index_space_shape', is: view-shape}

view_sizes:
  - {text: 'shape=\[([%\d,]{1,200})]', unless: dim_map}

checks:
  - item: tile memory op family
    ops: 'cuda_tile\.((load|store)_(view|ptr)|atomic_\w+)_tko'
    each_op: true
    severity: critical
    action: Access memory as the reference does, through views or through pointers
  - item: mma and mmaf
    ops: 'cuda_tile\.mma[fi]?'
    severity: critical
    action: Restore the matrix multiplication
  - item: MMA accumulator type
    ops: 'cuda_tile\.mma[fi]?'
    text: 'x([a-z]\w*)>$'
    distinct: true
    severity: critical
    action: Accumulate in the reference's type
  - item: critical tile op
    ops: 'cuda_tile\.(reduce|exp|exp2|rsqrt|fma)'
    each_op: true
    severity: critical
    action: Use the reference's op, as another changes the result or the speed
  - item: reduce identity
    ops: 'cuda_tile\.(reduce|scan)'
    text: 'identities=\[([^]]*)]'
    severity: critical
    action: Start from the reference's identity
  - item: bounded for loop (tile)
    ops: 'cuda_tile\.for'
    severity: critical
    action: Keep each bounded for; an unbounded loop is not pipelined
  - item: unbounded loop (tile)
    ops: 'cuda_tile\.loop'
    severity: warn
    action: Use a bounded for where the reference has one
  - item: tile shape
    ops: 'cuda_tile\.((load|store)_(view|ptr)_tko|mma[fi]?|reduce)'
    text: '\btile<(\d+(?: ?x\d+)*) ?x'
    distinct: true
    severity: critical
    action: Use the reference's tile shapes
  - item: tile arithmetic count
    ops: 'cuda_tile\.(add|sub|mul|div|max|min)f'
    each_op: true
    severity: critical
    tolerance: 2
    action: Check the expressions around it; more than two is no workaround
  - item: flush_to_zero
    ops: 'cuda_tile\..*'
    text: 'flush_to_zero()'
    each_op: true
    severity: critical
    extra: warn
    action: Restore flush_to_zero
  - item: rounding mode
    ops: 'cuda_tile\.(\w+f|fma|exp|exp2|sqrt|rsqrt|tanh)'
    text: 'rounding<\w+>'
    each_op: true
    severity: critical
    extra: warn
    action: Restore the rounding mode
  - item: pointer assume div_by
    ops: 'cuda_tile\.assume'
    text: '^(div_by<[^>]*>).*ptr<'
    severity: critical
    extra: warn
    only_with: 'cuda_tile\.(load|store)_ptr_tko'
    only_speed: true
    action: Restore the alignment, or pointer accesses are not vectorized
  - item: scalar assume div_by
    ops: 'cuda_tile\.assume'
    text: '^(div_by<[^>]*>),%:tile<i\d+>'
    by_operand: true
    severity: critical
    missing: warn
    action: Remove an assume that the reference lacks; if it is false, masks go wrong
  - item: mask on a pointer access
    ops: 'cuda_tile\.(load|store)_ptr_tko'
    text: 'x?i1>()'
    severity: critical
    extra: warn
    action: Restore the mask, or a ragged tail goes out of bounds
  - item: padding of a pointer load
    ops: 'cuda_tile\.load_ptr_tko'
    text: '%,%,%()'
    severity: critical
    extra: warn
    action: Restore the padding, or masked lanes are undefined
  - item: padding_value of a view
    ops: 'cuda_tile\.make_(partition|strided)_view'
    text: 'padding_value=\w+'
    distinct: true
    severity: critical
    action: Pad as the reference does
  - item: entry hint
    ops: 'cuda_tile\.entry'
    text: '(?:occupancy|num_cta_in_cga)=\d+'
    severity: critical
    missing: warn
    extra: info
    only_speed: true
    action: Use the reference's occupancy and num_cta_in_cga hints
  - item: hint allow_tma = true
    text: 'allow_tma=true()'
    severity: critical
    extra: warn
    only_speed: true
    action: Allow TMA where the reference does
  - item: access hint
    ops: 'cuda_tile\..*_tko'
    text: 'allow_tma=false|latency=\d+'
    severity: warn
    only_speed: true
    action: Check that the hints are wanted
