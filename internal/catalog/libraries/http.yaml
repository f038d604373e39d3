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
