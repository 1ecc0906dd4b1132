version: "2"

linters:
  default: standard
  enable:
    - copyloopvar
    - depguard
    - errorlint
    - exhaustive
    - gochecknoglobals
    - gochecknoinits
    - gocognit
    - gocritic
    - intrange
    - misspell
    - modernize
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usetesting
  settings:
    errcheck:
      exclude-functions:
        - fmt.Fprintln # to standard error, where a failure has nowhere to go
        - (net.Conn).Close
        - (*net.conn).Close
        - (*os.File).Close # of files opened for reading; atomicfile checks its own
    exhaustive:
      default-signifies-exhaustive: true
    gocognit:
      min-complexity: 30
    nolintlint:
      require-explanation: true
      require-specific: true
    # Imports point down the list in docs/architecture.md. Each rule allows only
    # what it names, so a new package is out of bounds until it is placed.
    depguard:
      rules:
        leaves:
          list-mode: lax
          files: ["**/weapons/*.go", "**/uplink/*.go", "!$test"]
          deny: [{ pkg: saucerhunt/, desc: weapons and uplink import nothing of ours }]
        links:
          list-mode: lax
          files: ["**/uplink/*/*.go", "!$test"]
          allow: [saucerhunt/uplink, saucerhunt/internal/]
          deny: [{ pkg: saucerhunt/, desc: link models know nothing of the game }]
        helpers:
          list-mode: lax
          files:
            - "**/internal/**"
            - "!**/{netplay,study,traffic}/**"
            - "!**/internal/{gametest,arcade,netinfo,present,reproduce,rundir,sweeps,tournament,tracereport}/**"
            - "!$test"
          allow: [saucerhunt/internal/]
          deny: [{ pkg: saucerhunt/, desc: helpers import only other helpers }]
        results:
          list-mode: lax
          files: ["**/results/**", "**/internal/{present,rundir}/**", "!$test"]
          allow: [saucerhunt/results, saucerhunt/internal/]
          deny: [{ pkg: saucerhunt/, desc: results imports no simulation code }]
        game:
          list-mode: lax
          files: ["**/game/**", "!$test"]
          allow: [saucerhunt/weapons, saucerhunt/uplink, saucerhunt/game, saucerhunt/internal/]
          deny:
            - { pkg: saucerhunt/, desc: game imports only weapons and uplink }
            - { pkg: os, desc: the rules touch no files }
            - { pkg: math/rand, desc: chance comes from internal/chance }
        ai:
          list-mode: lax
          files: ["**/ai/**", "!$test"]
          allow: [saucerhunt/game, saucerhunt/weapons, saucerhunt/internal/]
          deny: [{ pkg: saucerhunt/, desc: ai imports only game and weapons }]
        headless:
          list-mode: lax
          files: ["**/headless/**", "!$test"]
          allow: [saucerhunt/weapons, saucerhunt/uplink, saucerhunt/results, saucerhunt/game, saucerhunt/ai, saucerhunt/internal/]
          deny:
            - { pkg: saucerhunt/, desc: headless takes resolved configs }
            - { pkg: github.com/BurntSushi/toml, desc: headless takes resolved configs }
        screens:
          list-mode: lax
          files: ["!**/arcade/*.go", "!**/arcade/paint/**"]
          deny: [{ pkg: github.com/hajimehoshi/ebiten, desc: only the window and paint import Ebiten }]
        arcade:
          list-mode: lax
          files: ["!**/arcade/**", "!**/cmd/**", "!$test"]
          deny: [{ pkg: saucerhunt/arcade, desc: only commands import the screens }]
        experiments:
          list-mode: lax
          files: ["!**/internal/{reproduce,sweeps}/**", "!**/cmd/**"]
          deny:
            - { pkg: saucerhunt/internal/reproduce, desc: only commands import it }
            - { pkg: saucerhunt/internal/sweeps, desc: only commands import it }
        replay:
          list-mode: lax
          files: ["**/replay/**"]
          deny: [{ pkg: saucerhunt/netplay, desc: replay comes before netplay }]
        capabilities:
          list-mode: lax
          files: ["**/{replay,netplay}/**"]
          deny:
            - { pkg: saucerhunt/study, desc: studies come after network play }
            - { pkg: saucerhunt/traffic, desc: the traffic model comes after network play }
        client:
          list-mode: lax
          files: ["**/netplay/*.go", "**/netplay/internal/{clock,protocol}/**", "**/arcade/**", "!$test"]
          deny:
            - { pkg: saucerhunt/netplay/internal/referee, desc: a client knows only what a server sends it }
            - { pkg: saucerhunt/netplay/internal/host, desc: a client knows only what a server sends it }
            - { pkg: saucerhunt/netplay/server, desc: a client knows only what a server sends it }
            - { pkg: saucerhunt/netplay/sim, desc: a client knows only what a server sends it }
        browser:
          list-mode: lax
          files: ["**/netplay/**", "**/arcade/**", "**/cmd/saucerhunt-web/**", "!$test"]
          deny:
            - { pkg: saucerhunt/study, desc: the browser client links no study code }
            - { pkg: saucerhunt/labs/netplay/website, desc: the browser client cannot hold itself }
        configs:
          list-mode: lax
          files: ["**/configs/**", "!$test"]
          allow: [saucerhunt/weapons, saucerhunt/uplink, saucerhunt/results, saucerhunt/game, saucerhunt/ai, saucerhunt/headless, saucerhunt/internal/]
          deny: [{ pkg: saucerhunt/, desc: configs imports only the simulation }]

formatters:
  enable: [gofmt]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
