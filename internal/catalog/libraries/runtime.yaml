# Libraries that wire, configure, run or observe a program.
- name: fx
  path: go.uber.org/fx
  calls:
    - {symbols: [New], does: model, reader: inject}
    - {symbols: ["..."], does: harmless}
- name: dig
  path: go.uber.org/dig
  calls:
    - {symbols: [Container.Provide, Container.Invoke, Scope.Provide, Scope.Invoke], does: model, reader: inject}
- name: viper
  path: github.com/spf13/viper
  calls:
    - {symbols: [GetViper], does: harmless}
    - {symbols: ["Get*", "Viper.Get*"], does: setting}
- name: koanf
  path: github.com/knadh/koanf
  calls:
    - {symbols: [Koanf.Bool, "Koanf.String*", "Koanf.Int*", Koanf.Duration, "Koanf.Must*"], does: setting}
- name: envconfig
  path: github.com/kelseyhightower/envconfig
  aliases: [github.com/sethvargo/go-envconfig, github.com/caarlos0/env]
  calls: &harmless
    - {symbols: ["..."], does: harmless}
- name: cobra
  path: github.com/spf13/cobra
  calls: *harmless
- name: urfave/cli
  path: github.com/urfave/cli
  calls:
    - {symbols: ["Co*.Bool", "Co*.String", "Co*.StringSlice", "Co*.Int*", "Co*.Uint*", "Co*.Duration"], does: setting}
    - {symbols: ["..."], does: harmless}

- name: ants
  path: github.com/panjf2000/ants
  calls:
    - {symbols: [Submit, Pool.Submit, MultiPool.Submit], does: go}
    - {symbols: ["*.Invoke"], does: unknown}
- name: conc
  path: github.com/sourcegraph/conc
  calls:
    - {symbols: [WaitGroup.Go, "/pool.*.Go", /stream.Stream.Go], does: go}
    - {symbols: [/pool.ErrorPool.Wait, /pool.ContextPool.Wait], does: model, reader: wait}
- name: oklog/run
  path: github.com/oklog/run
  calls:
    - {symbols: [Group.Add], does: go}
- name: gobreaker
  path: github.com/sony/gobreaker
  calls:
    - {symbols: ["*CircuitBreaker.Execute"], does: call}

- name: zap
  path: go.uber.org/zap
  calls:
    - {symbols: ["*Logger.Fatal*", "*Logger.Panic*"], does: exit}
    - &ignore {symbols: ["..."], does: ignore}
- name: zerolog
  path: github.com/rs/zerolog
  calls:
    - {symbols: [Logger.Fatal, Logger.Panic, /log.Fatal, /log.Panic], does: exit}
    - {symbols: [/hlog...], does: harmless}
    - *ignore
- name: logrus
  path: github.com/sirupsen/logrus
  calls:
    - {symbols: ["Fatal*", "Panic*", "*.Fatal*", "*.Panic*", Exit], does: exit}
    - *ignore
- name: glog and klog
  path: github.com/golang/glog
  aliases: [k8s.io/klog]
  calls:
    - {symbols: ["Fatal*", "Exit*"], does: exit}
    - *ignore
# The packages that wrap a handler or a client are harmless, which keeps what they wrap in view.
- name: gopsutil
  path: github.com/shirou/gopsutil
  calls:
    - {symbols: [/cpu..., /disk..., /host..., /load..., /mem..., /net...], does: harmless}
- name: Prometheus
  path: github.com/prometheus/client_golang/prometheus
  calls:
    - {symbols: [/promhttp...], does: harmless}
    - *ignore
- name: OpenTelemetry
  path: go.opentelemetry.io
  calls:
    - {symbols: [/otel/trace.SpanContext.SpanID], does: attempt}
    - {symbols: [/otel...], does: ignore}
    - {symbols: [/contrib/instrumentation/net/http/otelhttp.Transport.RoundTrip], does: http}
- name: OpenCensus
  path: go.opencensus.io
  calls:
    - {symbols: [/trace..., /stats...], does: ignore}
    - {symbols: [/tag...], does: harmless}
- name: Sentry
  path: github.com/getsentry/sentry-go
  calls:
    - {symbols: ["*", "*.*"], does: ignore}
- name: StatsD
  path: github.com/DataDog/datadog-go/statsd
  calls: [*ignore]
- name: Mixpanel
  path: github.com/mixpanel/mixpanel-go
  calls: [*ignore]
- name: PostHog
  path: github.com/posthog/posthog-go
  calls: [*ignore]
# An answer from a model costs money, but changes nothing.
- name: go-openai
  path: github.com/sashabaranov/go-openai
  calls:
    - {symbols: ["Client.Create*Completion*", Client.CreateEmbeddings, Client.CreateTranscription, Client.Moderations], does: harmless}
- name: Amazon Bedrock
  path: github.com/aws/aws-sdk-go-v2/service/bedrockruntime
  calls:
    - {symbols: ["Client.InvokeModel*", "Client.Converse*"], does: lookup}
- name: Google Gen AI
  path: google.golang.org/genai
  calls:
    - {symbols: ["Models.GenerateContent*", Models.EmbedContent, "Chat.Send*"], does: lookup}
    - {symbols: [Chats.Create], does: harmless}
