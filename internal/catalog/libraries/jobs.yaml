# Job queues, schedulers and retry libraries.
- name: asynq
  path: github.com/hibiken/asynq
  errors:
    duplicate: [ErrTaskIDConflict, ErrDuplicateTask]
  calls:
    - symbols: [ServeMux.HandleFunc, ServeMux.Handle, Server.Run, Server.Start]
      does: entry
      entry: job
      method: ProcessTask
      source: {name: asynq, window: 492h, unordered: true, attempts: [MaxRetry], quartic: true, gap: 2m}
    - {symbols: [ServeMux.Use], does: middleware}
    - {symbols: [Client.Enqueue, Client.EnqueueContext], does: effect, effect: publish, what: asynq task, key: [TaskID], keeps: [Retention]}
    - {symbols: ["Inspector.Run*"], does: unknown}
    - {symbols: [Inspector.DeleteTask], does: effect, effect: call, what: asynq task deletion, converges: true, key_args: 2}
    - {symbols: ["Inspector.Delete*"], does: effect, effect: call, what: asynq task deletion, converges: true}
    - {symbols: [NewTask], does: build, fields: [Type, Payload, opts]}
    - {symbols: [GetRetryCount], does: attempt}
    - {symbols: ["..."], does: harmless}
- name: River
  path: github.com/riverqueue/river
  per_delivery: [/rivertype.JobRow.Attempt, /rivertype.JobRow.AttemptedAt, /rivertype.JobRow.Errors]
  calls:
    - symbols: [AddWorker, AddWorkerSafely, AddWorkerArgs, WorkFunc]
      does: entry
      entry: job
      method: Work
      source: {name: River, window: 538h, unordered: true, attempts: [MaxAttempts], quartic: true}
    - {symbols: ["Client.Insert*"], does: effect, effect: publish, what: River job, key: [UniqueOpts], lifetime: 24h}
    - {symbols: ["Client.JobCancel*", Client.JobDelete, Client.JobDeleteTx], does: effect, effect: call, what: cancellation of a River job, converges: true}
    - {symbols: ["..."], does: harmless}
- name: Temporal
  path: go.temporal.io/sdk
  per_delivery: [/internal.ActivityInfo.Attempt, /internal.ActivityInfo.StartedTime, /internal.ActivityInfo.Deadline, /internal.ActivityInfo.TaskToken]
  calls:
    - {symbols: ["/worker.*.RegisterActivity", "/worker.*.RegisterActivityWithOptions"], does: entry, entry: job, method: "*", source: {name: Temporal, unbounded: true}}
    - {symbols: ["/worker.*.RegisterWorkflow*"], does: ignore}
    - {symbols: [/client.Client.ExecuteWorkflow, /client.Client.SignalWithStartWorkflow], does: effect, effect: publish, what: Temporal workflow, key: [ID]}
    - {symbols: [/client.Client.SignalWorkflow, "/client.Client.Update*Workflow"], does: effect, effect: publish, what: Temporal signal}
    - {symbols: [/client.Client.CancelWorkflow, /client.Client.TerminateWorkflow], does: effect, effect: call, what: end of a Temporal workflow, converges: true}
    - {symbols: ["/client.Client.CompleteActivity*"], does: effect, effect: call, what: completion of a Temporal activity, converges: true}
    - {symbols: [/client.Client.ExecuteActivity, /internal.ScheduleClient.Create], does: unknown}
    - {symbols: ["..."], does: harmless}
- name: machinery
  path: github.com/RichardKnop/machinery
  calls:
    - {symbols: [Server.RegisterTask, Server.RegisterTasks], does: entry, entry: job, source: {name: machinery, unordered: true}}
    - {symbols: ["Server.Send*"], does: effect, effect: publish, what: machinery task}
    - {symbols: ["..."], does: harmless}
- name: gocraft/work
  path: github.com/gocraft/work
  per_delivery: [Job.Fails, Job.LastErr, Job.FailedAt]
  calls:
    - {symbols: [WorkerPool.Job, WorkerPool.JobWithOptions], does: entry, entry: job, source: {name: gocraft/work, unordered: true}}
    - {symbols: ["Enqueuer.Enqueue*"], does: effect, effect: publish, what: job}
    - {symbols: ["..."], does: harmless}
- name: gue
  path: github.com/vgarvardt/gue
  per_delivery: [Job.ErrorCount, Job.LastError]
  calls:
    - {symbols: [NewWorker, NewWorkerPool], does: entry, entry: job, source: &gue {name: gue, unbounded: true, unordered: true}}
    - {symbols: ["Client.Lock*"], does: receive, entry: job, source: *gue}
    - {symbols: ["Client.Enqueue*"], does: effect, effect: publish, what: gue job}
    - {symbols: ["*", "Worker*.*", "Job.*"], does: harmless}
- name: rmq
  path: github.com/adjust/rmq
  calls:
    - {symbols: ["Queue.Add*Consumer", Queue.AddConsumerFunc], does: entry, entry: consumer, method: Consume, source: {name: rmq, unordered: true}}
    - {symbols: ["Queue.Publish*"], does: effect, effect: publish, what: rmq message}
    - {symbols: ["..."], does: harmless}
- name: neoq
  path: github.com/acaloiaro/neoq
  per_delivery: [/jobs.Job.Retries]
  calls:
    - {symbols: [/handler.New], does: entry, entry: job, source: {name: neoq, unordered: true}}
    - {symbols: [/handler.NewPeriodic], does: entry, entry: cron, source: {name: the schedule, unbounded: true}}
    - {symbols: [Neoq.Enqueue], does: effect, effect: publish, what: neoq job}
    - {symbols: ["..."], does: harmless}
- name: taskq
  path: github.com/vmihailenco/taskq
  calls:
    - {symbols: [Queue.Add, "/*q.Queue.Add"], does: effect, effect: publish, what: taskq message}
- name: gocron
  path: github.com/go-co-op/gocron
  calls:
    - {symbols: [Scheduler.NewJob, Scheduler.Do, Scheduler.DoWithJobDetails], does: entry, entry: cron, source: &schedule {name: the schedule, unbounded: true}}
    - {symbols: [NewTask], does: model, reader: task}
    - {symbols: ["..."], does: harmless}
- name: robfig/cron
  path: github.com/robfig/cron
  calls:
    - {symbols: [Cron.AddFunc, Cron.AddJob, Cron.Schedule], does: entry, entry: cron, method: Run, source: *schedule}
    - {symbols: ["..."], does: harmless}
- name: artifex
  path: github.com/muety/artifex
  aliases: [github.com/mborders/artifex]
  calls:
    - {symbols: [Dispatcher.DispatchCron, Dispatcher.DispatchEvery], does: entry, entry: cron, source: *schedule}
    - {symbols: [Dispatcher.Dispatch, Dispatcher.DispatchIn], does: go}
    - {symbols: ["Dispatcher.Dispatch*Batch"], does: unknown}
- name: cenkalti/backoff
  path: github.com/cenkalti/backoff
  calls:
    - {symbols: [RetryAfter], does: harmless}
    - {symbols: [Retry, RetryWithData, "RetryNotify*"], does: retry, source: {name: the backoff loop, window: 15m}}
    - {symbols: [Permanent], does: permanent}
- name: avast/retry-go
  path: github.com/avast/retry-go
  calls:
    - {symbols: [Do, DoWithData], does: retry, source: {name: the retry loop, window: 1m}}
    - {symbols: [Unrecoverable], does: permanent}
- name: sethvargo/go-retry
  path: github.com/sethvargo/go-retry
  calls:
    - {symbols: [Do, DoValue, Constant, Exponential, Fibonacci], does: retry, only_marked: true, source: {name: the retry loop}}
    - {symbols: [RetryableError], does: retryable}
- name: go-resiliency
  path: github.com/eapache/go-resiliency
  calls:
    - {symbols: ["/retrier.Retrier.Run*"], does: retry, source: {name: the retry loop}}
    - {symbols: [/breaker.Breaker.Run], does: call}
