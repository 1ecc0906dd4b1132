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
    # A folder imports only those before it in the table of docs/architecture.md. Each rule allows
    # only what it names. The test TestWhatIsLinked holds the limits on whole programs.
    depguard:
      rules:
        internal:
          list-mode: lax
          files: ["${base-path}/internal/**", "!$test"]
          allow: [saucerhunt/internal]
          deny: [{ pkg: saucerhunt/, desc: it is above internal }]
        weapons:
          list-mode: lax
          files: ["${base-path}/weapons/**", "!$test"]
          allow: [saucerhunt/internal, saucerhunt/weapons]
          deny: [{ pkg: saucerhunt/, desc: it is above weapons }]
        uplink:
          list-mode: lax
          files: ["${base-path}/uplink/**", "!$test"]
          allow: [saucerhunt/internal, saucerhunt/uplink]
          deny: [{ pkg: saucerhunt/, desc: it is above uplink }]
        game:
          list-mode: lax
          files: ["${base-path}/game/**", "!$test"]
          allow: [saucerhunt/internal, saucerhunt/weapons, saucerhunt/uplink, saucerhunt/game]
          deny: [{ pkg: saucerhunt/, desc: it is above game }]
        ai:
          list-mode: lax
          files: ["${base-path}/ai/**", "!$test"]
          allow: [saucerhunt/internal, saucerhunt/weapons, saucerhunt/uplink, saucerhunt/game, saucerhunt/ai]
          deny: [{ pkg: saucerhunt/, desc: it is above ai }]
        results:
          list-mode: lax
          files: ["${base-path}/results/**", "!$test"]
          allow: [saucerhunt/internal, saucerhunt/weapons, saucerhunt/uplink, saucerhunt/game, saucerhunt/ai, saucerhunt/results]
          deny: [{ pkg: saucerhunt/, desc: it is above results }]
        headless:
          list-mode: lax
          files: ["${base-path}/headless/**", "!$test"]
          allow: [saucerhunt/internal, saucerhunt/weapons, saucerhunt/uplink, saucerhunt/game, saucerhunt/ai, saucerhunt/results, saucerhunt/headless]
          deny: [{ pkg: saucerhunt/, desc: it is above headless }]
        configs:
          list-mode: lax
          files: ["${base-path}/configs/**", "!$test"]
          allow: [saucerhunt/internal, saucerhunt/weapons, saucerhunt/uplink, saucerhunt/game, saucerhunt/ai, saucerhunt/results, saucerhunt/headless, saucerhunt/configs]
          deny: [{ pkg: saucerhunt/, desc: it is above configs }]
        replay:
          list-mode: lax
          files: ["${base-path}/replay/**", "!$test"]
          allow: [saucerhunt/internal, saucerhunt/weapons, saucerhunt/uplink, saucerhunt/game, saucerhunt/ai, saucerhunt/results, saucerhunt/headless, saucerhunt/configs, saucerhunt/replay]
          deny: [{ pkg: saucerhunt/, desc: it is above replay }]
        labs:
          list-mode: lax
          files: ["${base-path}/labs/**", "!$test"]
          allow: [saucerhunt/internal, saucerhunt/weapons, saucerhunt/uplink, saucerhunt/game, saucerhunt/ai, saucerhunt/results, saucerhunt/headless, saucerhunt/configs, saucerhunt/replay, saucerhunt/labs]
          deny: [{ pkg: saucerhunt/, desc: it is above labs }]
        arcade:
          list-mode: lax
          files: ["${base-path}/arcade/**", "!$test"]
          allow: [saucerhunt/internal, saucerhunt/weapons, saucerhunt/uplink, saucerhunt/game, saucerhunt/ai, saucerhunt/results, saucerhunt/headless, saucerhunt/configs, saucerhunt/replay, saucerhunt/labs, saucerhunt/arcade]
          deny: [{ pkg: saucerhunt/, desc: it is above arcade }]
        rules:
          list-mode: lax
          files: ["${base-path}/game/**", "!$test"]
          deny:
            - { pkg: os, desc: the rules touch no files }
            - { pkg: math/rand, desc: chance comes from internal/chance }
        ebiten:
          list-mode: lax
          files: ["!**/arcade/*.go", "!**/arcade/internal/paint/**"]
          deny: [{ pkg: github.com/hajimehoshi/ebiten, desc: only the window and paint import Ebiten }]
        client:
          list-mode: lax
          files: ["**/netplay/*.go", "**/netplay/internal/{clock,protocol}/**", "${base-path}/arcade/**", "!$test"]
          deny:
            - { pkg: saucerhunt/labs/netplay/internal/referee, desc: a client knows only what a server sends it }
            - { pkg: saucerhunt/labs/netplay/internal/host, desc: a client knows only what a server sends it }
            - { pkg: saucerhunt/labs/netplay/server, desc: a client knows only what a server sends it }
            - { pkg: saucerhunt/labs/netplay/sim, desc: a client knows only what a server sends it }

formatters:
  enable: [gofmt]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
