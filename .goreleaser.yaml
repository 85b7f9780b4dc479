# make dist runs this. It only builds: nothing is published.
version: 2
project_name: percent

builds:
  - main: ./gen/cmd/percent
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    env: [CGO_ENABLED=0]
    flags: [-trimpath, -buildvcs=false]
    ldflags: ["-s -w -X main.release={{ .Env.VERSION }}"]
    mod_timestamp: "946684800" # 2000-01-01, as below

archives:
  - name_template: "percent_{{ .Os }}_{{ .Arch }}"
    format_overrides:
      - goos: windows
        formats: [zip]
    # Fixed times and owners give the same archives from every build.
    builds_info: { owner: root, group: root, mode: 0755 }
    files:
      - src: spec/schema.json
        dst: percent.schema.json
        info: { owner: root, group: root, mode: 0644, mtime: "2000-01-01T00:00:00Z" }
      - src: .notices/**/*
        dst: notices
        info: { owner: root, group: root, mode: 0644, mtime: "2000-01-01T00:00:00Z" }

checksum:
  name_template: checksums.txt
