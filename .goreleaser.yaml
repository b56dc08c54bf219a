version: 2
project_name: azwiz

before:
  hooks:
    - go run ./internal/reference/generate manual bin/manual

builds:
  - main: ./cmd/azwiz
    env: [CGO_ENABLED=0]
    # The Makefile says why these two are not inlined.
    flags: [-trimpath, -gcflags=azwiz/render/azurerm=-l, -gcflags=azwiz/forms/kinds/...=-l, -gcflags=azwiz/azure/...=-l]
    ldflags: ["-s -w -X azwiz/cmd.version={{.Version}}"]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]

archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files:
      - README.md
      - CHANGELOG.md
      - docs
      - examples
      - {src: bin/manual/completions/*, dst: completions}
      - {src: bin/manual/man/*, dst: man}

nfpms:
  - formats: [deb]
    description: A terminal wizard for Azure resources
    maintainer: The azwiz maintainers
    section: utils
    contents:
      - {src: bin/manual/man/*, dst: /usr/share/man/man1/}
      - {src: bin/manual/completions/azwiz.bash, dst: /usr/share/bash-completion/completions/azwiz}
      - {src: bin/manual/completions/azwiz.fish, dst: /usr/share/fish/vendor_completions.d/azwiz.fish}
      - {src: bin/manual/completions/azwiz.zsh, dst: /usr/share/zsh/vendor-completions/_azwiz}
      - {src: README.md, dst: /usr/share/doc/azwiz/README.md}

changelog:
  disable: true
