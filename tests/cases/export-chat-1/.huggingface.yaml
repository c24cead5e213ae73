configs:
- config_name: default
  data_files:
  - {split: train, path: train.jsonl}
  - {split: test, path: test.jsonl}
  features:
  - {name: "id", dtype: int64}
  - {name: "prompt", list: [{name: role, dtype: string}, {name: content, dtype: string}]}
  - {name: "puzzle", dtype: string}
  - {name: "solution", dtype: string}
  - {name: "side", dtype: int64}
