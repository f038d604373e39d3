version: 1
windows:
  job: 3d
