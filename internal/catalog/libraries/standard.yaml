# The standard library and golang.org/x. A standard function with no row is harmless.
- name: fmt
  path: fmt
  calls:
    - {symbols: [Sprintf, Appendf, Fprintf, Errorf, Sprint, Sprintln, Append, Appendln, Fprint, Fprintln], does: model, reader: fmt}
    - {symbols: ["Print*"], does: ignore}
- name: strings
  path: strings
  aliases: [bytes]
  calls:
    - symbols: [Join, ToLower, ToUpper, TrimSpace, TrimSuffix, TrimPrefix, TrimRight, TrimLeft, Trim, Replace, ReplaceAll, Repeat, EqualFold, Equal, Contains,
        HasPrefix, HasSuffix, NewReplacer, Replacer.Replace, "Builder.*", "Buffer.Write*", Buffer.String, Buffer.Bytes, Buffer.Len, Buffer.Reset]
      does: model
      reader: strings
    - {symbols: [NewReader, NewBuffer, NewBufferString, Clone], does: same}
- name: strconv
  path: strconv
  calls:
    - {symbols: [Itoa, FormatInt, FormatUint], does: model, reader: fmt}
- name: errors
  path: errors
  aliases: [github.com/pkg/errors, github.com/cockroachdb/errors, github.com/friendsofgo/errors, github.com/go-errors/errors, golang.org/x/xerrors]
  calls:
    - {symbols: [New, Errorf, Newf, Is, As, AsType, Join, Unwrap, Cause, "Wrap*", "With*"], does: model, reader: errors}
- name: context
  path: context
  calls:
    - {symbols: [Background, TODO, WithValue, Context.Value, Context.Done, Context.Err], does: model, reader: context}
- name: time
  path: time
  calls:
    - {symbols: [Now], does: clock}
    - {symbols: [Since, Until, Time.Add, Time.AddDate, Time.Sub, Time.Before, Time.After, Time.Equal, Time.IsZero, Time.Truncate, Time.Format,
        Time.Year, Time.Month, Time.Day, Time.YearDay, Time.ISOWeek, Time.Date], does: model, reader: time}
    - {symbols: [Time.UTC, Time.Local, Time.In], does: same}
    - {symbols: [NewTicker, Tick, NewTimer, After], does: tick, entry: cron, source: {name: the timer, unbounded: true}}
    - {symbols: [Sleep], does: sleep, entry: cron, source: {name: the polling loop, unbounded: true}}
    - {symbols: [AfterFunc], does: go}
- name: os
  path: os
  calls:
    - {symbols: [Exit], does: exit}
    - {symbols: [Getenv, LookupEnv, Hostname], does: setting}
    - {symbols: [Getpid], does: random}
    - {symbols: [ReadFile], does: model, reader: file}
- name: embed
  path: embed
  calls:
    - {symbols: [FS.ReadFile], does: model, reader: file}
- name: flag
  path: flag
  aliases: [github.com/spf13/pflag]
  calls:
    - {symbols: ["Bool*", "String*", "Int*", "Uint*", "Duration*", "FlagSet.Bool*", "FlagSet.String*", "FlagSet.Int*", "FlagSet.Uint*", "FlagSet.Duration*", "FlagSet.Get*"], does: setting}
- name: log
  path: log
  calls:
    - {symbols: ["Fatal*", "Panic*", "Logger.Fatal*", "Logger.Panic*"], does: exit}
    - {symbols: ["..."], does: ignore}
- name: expvar
  path: expvar
  calls:
    - {symbols: ["..."], does: ignore}
- name: io
  path: io
  calls:
    - {symbols: [ReadAll, NopCloser, LimitReader, /ioutil.ReadAll, /ioutil.NopCloser], does: same}
    - {symbols: [ReadFull], does: decode}
    - {symbols: [WriteString], does: model, reader: fmt}
- name: encoding
  path: encoding
  calls:
    - {symbols: [/json.Unmarshal, /json.UnmarshalRead, /json.UnmarshalDecode, /json.Decoder.Decode, /xml.Unmarshal, /xml.Decoder.Decode, /gob.Decoder.Decode], does: decode}
    - {symbols: [/json.Marshal, /json.MarshalIndent, /json.MarshalWrite, /json.MarshalEncode, /xml.Marshal, /json.Encoder.Encode], does: encode}
    - {symbols: [/json.NewDecoder, /json.NewEncoder, /json/jsontext.NewDecoder, /json/jsontext.NewEncoder, /xml.NewDecoder], does: same}
- name: crypto/rand
  path: crypto/rand
  calls:
    - {symbols: [Read, Text, Int, Prime, Reader], does: random}
- name: uuid
  path: uuid
  calls:
    - {symbols: [New, NewV4, NewV7], does: random}
    - {symbols: [Parse, MustParse, UUID.String], does: same}
- name: math/rand
  path: math/rand
  calls:
    - {symbols: ["New*", Seed, Shuffle], does: harmless}
    - {symbols: ["*"], does: random}
- name: hash/maphash
  path: hash/maphash
  calls:
    - {symbols: [MakeSeed, Hash.Sum64, Hash.Sum], does: random}
- name: sync
  path: sync
  calls:
    - {symbols: [Once.Do, OnceFunc, OnceValue, OnceValues], does: model, reader: once}
    - {symbols: [WaitGroup.Go], does: go}
    - {symbols: [Map.LoadOrStore, Map.Swap], does: claim, memory: true, answers: present, what: a sync.Map}
    - {symbols: [Map.Load], does: get, memory: true, what: a sync.Map}
    - {symbols: [Map.Store], does: put, memory: true, what: a sync.Map}
    - {symbols: [Map.Delete, Map.LoadAndDelete], does: remove, memory: true, what: a sync.Map}
    - {symbols: ["/atomic.Add*", "/atomic.*.Add"], does: counter}
    - {symbols: [/atomic.Value.Load, /atomic.Value.Store, /atomic.Pointer.Load, /atomic.Pointer.Store, /atomic.Bool.Load, /atomic.Bool.Store], does: model, reader: cell}
    - {symbols: ["Mutex.*", "RWMutex.*", "WaitGroup.*", "Cond.*", Pool.Put], does: ignore}
- name: slices
  path: slices
  aliases: [golang.org/x/exp/slices]
  calls:
    - {symbols: [Clone, Clip, Grow, Compact, Values, Collect, Sorted], does: same}
    - {symbols: [Contains, ContainsFunc, IndexFunc, DeleteFunc, Backward, Chunk, Concat], does: model, reader: slices}
- name: maps
  path: maps
  calls:
    - {symbols: [Clone], does: same}
- name: reflect
  path: reflect
  calls:
    - {symbols: [TypeOf, TypeFor, ValueOf, Indirect, New, "Type.*", "Value.*"], does: model, reader: reflect}
- name: net
  path: net
  errors:
    refusal: [DNSError]
- name: syscall
  path: syscall
  errors:
    refusal: [ECONNREFUSED]
- name: net/http
  path: net/http
  handlers: [ResponseWriter]
  calls:
    - {symbols: [NewRequest, NewRequestWithContext], does: request}
    - {symbols: [Client.Do, RoundTripper.RoundTrip, Transport.RoundTrip], does: http}
    - {symbols: [Post, PostForm, Client.Post, Client.PostForm], does: http, verb: POST}
    - {symbols: [Get, Head, Client.Get, Client.Head], does: lookup}
    - {symbols: [HandlerFunc.ServeHTTP], does: call}
    - {symbols: [Request.Context, Request.WithContext, Request.Clone], does: model, reader: context}
    - {symbols: [Error, "ResponseWriter.*", Redirect, SetCookie], does: ignore}
- name: net/smtp
  path: net/smtp
  calls:
    - {symbols: [SendMail, Client.Data], does: effect, effect: notification, what: email}
- name: database/sql
  path: database/sql
  errors:
    missing: [ErrNoRows]
  calls:
    - {symbols: ["*.Exec", "*.ExecContext", "*.Query", "*.QueryContext", "*.QueryRow", "*.QueryRowContext"], does: sql}
    - {symbols: ["*.Prepare", "*.PrepareContext", Tx.Stmt, Tx.StmtContext], does: prepare}
    - {symbols: ["*.Begin", "*.BeginTx"], does: begin}
    - {symbols: [Tx.Commit], does: commit}
    - {symbols: [Tx.Rollback], does: rollback}
- name: errgroup and singleflight
  path: golang.org/x/sync
  calls:
    - {symbols: [/errgroup.Group.Go, /errgroup.Group.TryGo], does: go}
    - {symbols: [/errgroup.Group.Wait], does: model, reader: wait}
    - {symbols: [/singleflight.Group.Do], does: call}
- name: golang.org/x
  path: golang.org/x
  calls:
    - {symbols: ["..."], does: harmless}
