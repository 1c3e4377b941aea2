ops:
  - {is: peeks, name: 'my\.peek'}
