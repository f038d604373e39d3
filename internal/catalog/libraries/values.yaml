# Sources of ids, and encodings. A call with no row follows its arguments, as a hash or a parser does.
- name: google/uuid
  path: github.com/google/uuid
  calls:
    - {symbols: [New, NewString, NewRandom, NewUUID, NewV6, "NewV6*", "NewV7*", "NewDCE*"], does: random}
    - {symbols: [Must, Parse, MustParse, UUID.String], does: same}
- name: gofrs/uuid
  path: github.com/gofrs/uuid
  aliases: [github.com/satori/go.uuid]
  calls:
    - {symbols: ["NewV[1467]*", "Gen*.NewV[1467]*"], does: random}
    - {symbols: [Must, FromString, FromStringOrNil, UUID.String], does: same}
- name: hashicorp/go-uuid
  path: github.com/hashicorp/go-uuid
  calls:
    - {symbols: ["Generate*"], does: random}
- name: oklog/ulid
  path: github.com/oklog/ulid
  calls:
    - {symbols: [Make, MustNewDefault, DefaultEntropy, Monotonic], does: random}
    - {symbols: [Now], does: clock}
    - {symbols: [ULID.String, Parse, MustParse], does: same}
- name: xid
  path: github.com/rs/xid
  calls:
    - {symbols: [New, NewWithTime], does: random}
    - {symbols: [ID.String, FromString], does: same}
- name: ksuid
  path: github.com/segmentio/ksuid
  calls:
    - {symbols: [New, "NewRandom*"], does: random}
    - {symbols: [KSUID.String, Parse], does: same}
- name: go-nanoid
  path: github.com/matoous/go-nanoid
  calls:
    - {symbols: [New, Must, Generate, MustGenerate], does: random}
- name: shortuuid
  path: github.com/lithammer/shortuuid
  calls:
    - {symbols: [New, NewWithAlphabet, NewWithEncoder], does: random}
- name: TypeID
  path: go.jetify.com/typeid
  calls:
    - {symbols: [New, WithPrefix], does: random}
    - {symbols: [Must, TypeID.String], does: same}
- name: snowflake
  path: github.com/bwmarrin/snowflake
  calls:
    - {symbols: [Node.Generate], does: random}
- name: Protocol Buffers
  path: google.golang.org/protobuf
  calls:
    - {symbols: [/proto.Unmarshal, /proto.UnmarshalOptions.Unmarshal, "/encoding/proto*.Unmarshal", "/encoding/proto*.UnmarshalOptions.Unmarshal", /types/known/anypb.Any.UnmarshalTo], does: decode}
    - {symbols: [/proto.Marshal, /proto.MarshalOptions.Marshal, "/encoding/proto*.Marshal", "/encoding/proto*.MarshalOptions.Marshal", /types/known/anypb.New], does: encode}
    - {symbols: [/types/known/timestamppb.Now], does: clock}
    - {symbols: [/types/known/timestamppb.New, /types/known/timestamppb.Timestamp.AsTime, /proto.String, "/proto.Int*", /proto.Bool], does: same}
- name: Protocol Buffers
  path: github.com/golang/protobuf
  aliases: [github.com/gogo/protobuf]
  calls:
    - {symbols: [/proto.Unmarshal], does: decode}
    - {symbols: [/proto.Marshal], does: encode}
    - {symbols: [/ptypes.TimestampNow, /types.TimestampNow], does: clock}
- name: MessagePack
  path: github.com/vmihailenco/msgpack
  calls: &codec
    - {symbols: [Unmarshal, Decoder.Decode], does: decode}
    - {symbols: [Marshal, Encoder.Encode], does: encode}
    - {symbols: [NewDecoder, NewEncoder], does: same}
- name: YAML
  path: gopkg.in/yaml.v3
  aliases: [go.yaml.in/yaml, github.com/goccy/go-yaml, sigs.k8s.io/yaml]
  calls: *codec
- name: JSON libraries
  path: github.com/goccy/go-json
  aliases: [github.com/json-iterator/go, github.com/bytedance/sonic]
  calls:
    - {symbols: [Unmarshal, UnmarshalString, UnmarshalFromString, API.Unmarshal, API.UnmarshalFromString, Decoder.Decode], does: decode}
    - {symbols: ["Marshal*", "API.Marshal*", Encoder.Encode], does: encode}
    - {symbols: [NewDecoder, NewEncoder], does: same}
    - {symbols: ["..."], does: harmless}
- name: mapstructure
  path: github.com/go-viper/mapstructure
  aliases: [github.com/mitchellh/mapstructure]
  calls:
    - {symbols: [Decode, WeakDecode], does: decode}
- name: samber/lo
  path: github.com/samber/lo
  calls:
    - {symbols: [ToPtr, FromPtr, Must, Uniq], does: same}
    - {symbols: [RandomString], does: random}
    - {symbols: [Attempt, AttemptWithDelay], does: retry, source: {name: the retry loop}}
    - {symbols: ["..."], does: harmless}
