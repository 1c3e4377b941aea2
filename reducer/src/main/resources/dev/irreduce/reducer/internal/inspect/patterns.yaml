# What `reduce inspect` recognises. docs/inspect.md describes the format.
ops:
  - {is: conversions, name: '(ttg|triton_gpu)\.convert_layout|xegpu\.convert_layout|iree_vector_ext\.to_layout'}
  - {is: shared_allocs, name: '(ttg|triton_gpu)\.(local_alloc|alloc_tensor)'}
  - {is: shared_loads, name: '(ttg|triton_gpu)\.local_(load|gather)'}
  - {is: shared_stores, name: '(ttg|triton_gpu)\.local_(store|scatter)'}
  - {is: tmem_allocs, name: 'ttng\.tmem_alloc'}
  - {is: async_copies, name: '(ttg|triton_gpu)\.(async_copy_global_to_local|insert_slice_async)|nvgpu\.device_async_copy|amdg(pu)?\.buffer_load_to_local'}
  - {is: tma_copies, name: '(ttng|triton_nvidia_gpu)\.async_tma_(copy_\w+|gather|scatter|reduce)|nvgpu\.tma\.async\.(load|store)'}
  - {is: async_waits, name: '(ttg|triton_gpu)\.async_wait|ttng\.(wait_barrier|async_tma_store_wait)|nvgpu\.device_async_wait'}
  - {is: dots, name: 'tt\.dot(_scaled)?|(ttng|triton_nvidia_gpu)\.(warp_group_dot|tc_gen5_mma(_scaled)?)|cuda_tile\.mma[fi]?|vector\.contract|nvgpu\.(warpgroup\.mma|mma\.sync)'}

instructions:
  - {is: mma_sync, name: 'w?mma\.(sp\S*\.|mma\.)?sync\..*'}
  - {is: wgmma, name: 'wgmma\.mma_async\..*'}
  - {is: tcgen05, name: 'tcgen05\.mma.*'}
  - {is: cp_async, name: 'cp\.async\.c[ag]\..*'}
  - {is: tma, name: 'cp\.(reduce\.)?async\.bulk\.(prefetch\.)?tensor\..*'}
  - {is: ldmatrix, name: '(ld|st)matrix\..*'}
  - {is: async_control, name: '(cp\.async(\.bulk)?|wgmma)\.(commit_group|wait_group|wait_all|fence|mbarrier).*|tcgen05\.(alloc|dealloc|relinquish_alloc_permit|commit|wait|fence|ld|st|cp)\b.*|fence\..*|tensormap\..*'}

layouts:
  - {is: blocked, name: '#\w+\.blocked'}
  - {is: slice, name: '#\w+\.slice'}
  - {is: linear, name: '#\w+\.linear'}
  - {is: matrix, name: '#\w+\.(nvidia_mma|amd_mfma|amd_wmma|mma)'}
  - {is: dot operand, name: '#\w+\.dot_op'}
  - {is: shared, name: '#\w+\.(shared|(swizzled|nvmma|padded|amd_rotating)_shared|shared_linear)'}
  - {is: tensor memory, name: '#\w+\.tensor_memory(_scales)?_encoding'}

watched:
  - {is: ops, name: '(ttg|ttng|nvws|amdg|amdgpu|triton_gpu|triton_nvidia_gpu|tti)\..*'}
  - {is: layouts, name: '#(ttg|ttng|triton_gpu|triton_nvidia_gpu|gluon)\.(?!(shared|tensor)_memory$).*'}
  - {is: instructions, name: '.*(mma|async|tcgen|tensor|matrix).*'}
