baseline:
  file: input.mlir
  command: sh crash.sh input.mlir
  target_signal: compile failure
  options: [--timeout, 10m]

variants:
  - id: no-store
    hypothesis: the weight need not be stored
    oracle_mode: replace
    result: survives
    edits:
      - {delete: memref.store, nth: 1}

  - id: no-division
    base: no-store
    hypothesis: nor divided
    oracle_mode: replace
    edits:
      - {forward: "%share", operand: 0}

  - id: no-exponential
    hypothesis: the exponential is what fails
    oracle_mode: observe
    result: gone
    edits:
      - {delete: math.exp}
