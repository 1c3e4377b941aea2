# Why does ptxas refuse this rotary-embedding kernel? With no command, Triton compiles it for `arch`.
baseline:
  ttgir: ../cases/triton-ptxas-cache-hint/input.ttgir
  target_signal: compile failure
  arch: sm90

variants:
  - id: no-locations
    hypothesis: line information is not involved
    oracle_mode: preserve
    ttgir: rope-no-locations.ttgir

  - id: no-query-stores
    hypothesis: the loop over the query heads is not involved
    oracle_mode: replace
    edits:
      - {delete: 116}
      - {delete: 118}

  - id: no-query-loop
    base: no-query-stores
    hypothesis: neither is the rest of that loop
    oracle_mode: relax
    edits:
      - {delete: scf.for, nth: 1}

  - id: no-value-copy
    hypothesis: the copy of the values is what fails
    oracle_mode: replace
    edits:
      - {constant: "%values_78", value: 0}
      - {constant: "%values_80", value: 0}

  - id: one-value-copy
    hypothesis: one of its two loads is enough
    oracle_mode: observe
    edits:
      - {constant: "%values_78", value: 0}
