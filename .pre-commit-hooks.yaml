- id: percent-check
  name: percent check
  description: The files that a spec lists are fresh and tracked, and the spec keeps its claims.
  language: golang
  # The first argument is the spec. Any others are flags for the audit.
  entry: >-
    sh -c 'percent gen "$1" --check --tracked; status=$?;
    [ $status != 1 ] || echo "If you have only pre-commit, the hook percent-gen writes the outputs.";
    [ $status = 0 ] || exit $status;
    percent audit "$@"' percent-check
  args: [percent.toml]
  pass_filenames: false
  always_run: true # deleting a generated file must fail too
  minimum_pre_commit_version: 3.0.0 # which fetches Go if there is none

- id: percent-gen
  name: percent gen
  description: Writes the files that a spec lists.
  language: golang
  entry: percent gen --tracked # pre-commit does not notice a new file by itself
  args: [percent.toml]
  pass_filenames: false
  always_run: true
  minimum_pre_commit_version: 3.0.0

- id: percent-scan
  name: percent scan
  description: The character sets that are pinned in source code keep their claims.
  language: golang
  entry: percent scan --pins
  args: [--] # so that a file's name may start with a hyphen; end your own args with it too
  exclude: (^|/)(vendor|node_modules|\.[^/]+)/ # as the command does in a folder
  types: [text]
  require_serial: true # it uses every core itself
  minimum_pre_commit_version: 3.0.0
