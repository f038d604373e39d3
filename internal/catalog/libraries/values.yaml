# Sources of ids, and libraries that only log, measure or configure.
- name: google/uuid
  path: github.com/google/uuid
  calls:
    - {symbols: [New, NewString, NewRandom, NewUUID, NewV6, "NewV7*", "NewDCE*"], does: random}
    - {symbols: [Must, Parse, MustParse, UUID.String], does: same}
- name: oklog/ulid
  path: github.com/oklog/ulid
  calls:
    - {symbols: [Make, MustNewDefault, DefaultEntropy, Monotonic], does: random}
    - {symbols: [Now], does: clock}
    - {symbols: [ULID.String], does: same}
- name: fx
  path: go.uber.org/fx
  calls:
    - {symbols: [New], does: model, reader: inject}
    - {symbols: [Provide, Invoke, Supply, Annotate, Module, Options], does: harmless}
