version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - depguard
    - errorlint
    - gocritic
    - misspell
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usestdlibvars
  settings:
    depguard:
      rules:
        forms:
          files: ["**/forms/**"]
          deny:
            - {pkg: azwiz/azure, desc: forms imports none of the other layers}
            - {pkg: azwiz/cmd, desc: forms imports none of the other layers}
            - {pkg: azwiz/render, desc: forms imports none of the other layers}
            - {pkg: azwiz/tui, desc: forms imports none of the other layers}
            - {pkg: charm.land, desc: forms has no user interface}
            - {pkg: net/http, desc: forms has no network}
        meaning:
          files: ["**/forms/plan/**", "**/forms/value/**", "**/forms/schema/**", "**/forms/document/**", "!$test"]
          deny:
            - {pkg: azwiz/forms$, desc: meaning does not depend on editing}
        render:
          files: ["**/render/**", "!**/render/conformance/**"]
          deny:
            - {pkg: azwiz/azure, desc: render imports only forms}
            - {pkg: azwiz/cmd, desc: render imports only forms}
            - {pkg: azwiz/tui, desc: render imports only forms}
        azure:
          files: ["**/azure/**"]
          deny:
            - {pkg: azwiz/cmd, desc: azure imports only forms}
            - {pkg: azwiz/render, desc: azure imports only forms}
            - {pkg: azwiz/tui, desc: azure imports only forms}
        tui:
          files: ["**/tui/**", "!$test"]
          deny:
            - {pkg: azwiz/azure, desc: cmd wires azure to tui}
            - {pkg: azwiz/cmd, desc: cmd wires azure to tui}
            - {pkg: azwiz/render, desc: cmd wires render to tui}
            - {pkg: azwiz/forms/kinds, desc: tui names no kind}
            - {pkg: net/http, desc: tui has no network}
        cmd:
          files: ["**/cmd/**", "!$test"]
          deny:
            - {pkg: azwiz/forms/kinds/, desc: cmd names no kind}
  exclusions:
    presets: [std-error-handling]

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [azwiz]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
