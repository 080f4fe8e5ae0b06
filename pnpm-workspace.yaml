packages:
  - packages/*
  - tooling
  - examples

# All of these work unbuilt. onnxruntime-node's script only fetches CUDA libraries.
allowBuilds:
  autoevals: false
  esbuild: false
  msgpackr-extract: false
  onnxruntime-node: false
