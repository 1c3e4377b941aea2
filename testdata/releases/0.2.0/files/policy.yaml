meanings:
  - {ops: 'my\.add', is: add}
checks:
  - {item: saturation, ops: 'my\..*', text: 'saturate', severity: critical, extra: warn, action: Restore it}
accepted:
  - {match: 'mask', reason: every shape is a multiple of the tile}
compiler_gaps:
  - {match: 'saturat', reason: the front end cannot express it yet}
