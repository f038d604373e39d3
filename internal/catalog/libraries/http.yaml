# Routers, HTTP clients and RPC. Any library call that is given a handler registers it.
- name: chi
  path: github.com/go-chi/chi
  calls:
    - {symbols: ["*.Use"], does: middleware}
    - {symbols: ["..."], does: harmless}
- name: echo
  path: github.com/labstack/echo
  handlers: [Context]
  calls:
    - {symbols: ["*.Use", Echo.Pre], does: middleware}
    - {symbols: ["..."], does: harmless}
- name: gin
  path: github.com/gin-gonic/gin
  handlers: [Context]
  calls:
    - {symbols: ["*.Use"], does: middleware}
    - {symbols: [Context.Next, "Context.Abort*"], does: model, reader: next}
    - {symbols: ["..."], does: harmless}
- name: gorilla/mux
  path: github.com/gorilla/mux
  calls:
    - {symbols: [Router.Use], does: middleware}
- name: httprouter
  path: github.com/julienschmidt/httprouter
  calls:
    - {symbols: ["..."], does: harmless}
- name: gorouter
  path: github.com/vardius/gorouter
  calls:
    - {symbols: ["..."], does: harmless}
- name: Fiber
  path: github.com/gofiber/fiber
  handlers: [Ctx]
  calls:
    - {symbols: ["*.Use"], does: middleware}
    - {symbols: [Ctx.Next], does: model, reader: next}
    - {symbols: [Agent.Bytes, Agent.String, Agent.Struct, /client.Request.Send, "/client.*.Post", "/client.*.Patch", /client.Post, /client.Patch], does: unknown}
    - {symbols: ["..."], does: harmless}
- name: Hertz
  path: github.com/cloudwego/hertz
  handlers: [/pkg/app.RequestContext]
  calls:
    - {symbols: ["/pkg/route.*.Use"], does: middleware}
    - {symbols: [/pkg/app.RequestContext.Next, "/pkg/app.RequestContext.Abort*"], does: model, reader: next}
    - {symbols: [/pkg/app/client.Post, /pkg/app/client.Client.Post], does: http, verb: POST}
    - {symbols: ["/pkg/app/client.Get*", /pkg/app/client.Client.Get], does: lookup}
    - {symbols: ["/pkg/app/client.Do*", "/pkg/app/client.Client.Do*"], does: unknown}
    - {symbols: ["..."], does: harmless}
- name: Beego
  path: github.com/beego/beego
  handlers: [/server/web/context.Context]
  calls:
    - {symbols: [/server/web/session..., /server/web/context..., /core/logs...], does: harmless}
- name: go-zero
  path: github.com/zeromicro/go-zero
  errors:
    missing: [/core/stores/sqlx.ErrNotFound, /core/stores/sqlc.ErrNotFound]
  calls:
    - {symbols: [/rest.Server.Use], does: middleware}
    - {symbols: ["/core/threading.GoSafe*"], does: go}
    - {symbols: ["/core/stores/sqlx.Session.Exec*", "/core/stores/sqlx.Session.QueryRow*", "/core/stores/sqlc.CachedConn.*NoCache*"], does: sql}
    - {symbols: ["/core/stores/sqlx.SqlConn.Transact*", "/core/stores/sqlc.CachedConn.Transact*"], does: transaction}
    - {symbols: [/core/stores/sqlc.CachedConn.Exec, /core/stores/sqlc.CachedConn.ExecCtx], does: call}
    - {symbols: ["/rest.Server.*", /rest/httpx..., /zrpc...], does: harmless}
- name: fasthttp
  path: github.com/valyala/fasthttp
  handlers: [RequestCtx]
  calls:
    - {symbols: [Post, "*Client.Post"], does: http, verb: POST}
    - {symbols: [Get, GetTimeout, GetDeadline, "*Client.Get*"], does: lookup}
    - {symbols: ["Do*", "*Client.Do*"], does: unknown}
    - {symbols: ["..."], does: harmless}
- name: resty
  path: github.com/go-resty/resty
  calls:
    - {symbols: [Request.Post, Request.Patch, Request.Put, Request.Delete, Request.Execute], does: http, retries: RetryCount, source: {name: the retrying client}}
    - {symbols: [Request.Get, Request.Head, Request.Options], does: lookup}
    - {symbols: [Request.Send], does: unknown}
    - {symbols: ["..."], does: harmless}
- name: req
  path: github.com/imroc/req
  calls:
    - {symbols: [Request.Post, Request.Patch, Request.Put, Request.Delete, Request.Send], does: http, retries: CommonRetryCount, source: {name: the retrying client}}
    - {symbols: [Request.Get, Request.Head, Request.Options], does: lookup}
    - {symbols: [Request.Do, "Request.Must*", Post, Patch, Put, Delete], does: unknown}
    - {symbols: ["..."], does: harmless}
- name: fast-shot
  path: github.com/opus-domini/fast-shot
  calls:
    - {symbols: ["NewClient*", "DefaultClient*", "*Builder.*", "ClientHttpMethods.*"], does: model, reader: request builder, source: {name: the retrying client}}
    - {symbols: ["..."], does: harmless}
- name: requests
  path: github.com/carlmjohnson/requests
  aliases: [github.com/earthboundkid/requests]
  calls:
    - {symbols: [Builder.Request, Builder.URL], does: harmless}
    - {symbols: [Builder.Do], does: http}
    - {symbols: [URL, New, "Builder.*"], does: model, reader: request builder}
- name: go-retryablehttp
  path: github.com/hashicorp/go-retryablehttp
  calls:
    - {symbols: [NewRequest, NewRequestWithContext], does: request}
    - {symbols: [FromRequest], does: same}
    - {symbols: [Client.Do], does: http, retries: always, source: &retrying {name: the retrying client, window: 15s}}
    - {symbols: [Client.Post, Client.PostForm, Post, PostForm], does: http, verb: POST, retries: always, source: *retrying}
    - {symbols: [Client.Get, Client.Head, Get, Head], does: lookup}
    - {symbols: [Client.StandardClient], does: harmless, retries: always}
- name: gRPC
  path: google.golang.org/grpc
  calls:
    - {symbols: ["*.Invoke"], does: grpc}
    - {symbols: ["*.RegisterService"], does: entry, entry: request, method: "*"}
    - {symbols: ["..."], does: harmless}
- name: grpc-gateway
  path: github.com/grpc-ecosystem/grpc-gateway
  calls:
    - {symbols: ["..."], does: harmless}
- name: Connect
  path: connectrpc.com/connect
  aliases: [github.com/bufbuild/connect-go]
  calls:
    - {symbols: ["New*Handler", "New*HandlerSimple"], does: entry, entry: request}
    - {symbols: [Client.CallUnary], does: grpc}
    - {symbols: ["Client.Call*Stream*"], does: unknown}
    - {symbols: [NewRequest, NewResponse], does: build, fields: [Msg]}
    - {symbols: ["..."], does: harmless}
# Twirp's generated code makes and serves plain HTTP requests.
- name: Twirp
  path: github.com/twitchtv/twirp
  calls:
    - {symbols: ["..."], does: harmless}
