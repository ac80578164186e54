# Prometheus alerts for Treering. List this file under `rule_files`, and name the scrape job `treering`.
groups:
  - name: treering
    rules:
      - alert: TreeringDown
        expr: up{job="treering"} == 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: Treering gives no metrics. Its web roles or its Redis are down, or the key is wrong.

      - alert: TreeringJobsOverdue
        # Two minutes is the longest that a call to a bot lasts.
        expr: treering_oldest_owed_work_seconds > 120
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: >-
            A job has been due for over two minutes. A dispatcher or a queue's workers
            are missing or far behind, or a slow bot has far more games than calls.

      - alert: TreeringArchiveBehind
        expr: treering_index_lag_seconds > 300 or treering_archive_lag_seconds > 300
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: Games are not reaching the database, so Redis is filling. A chores worker's log has the cause.

      - alert: TreeringJobFailed
        expr: sum(increase(treering_work_total{outcome="failed"}[10m])) > 0
        labels: {severity: warning}
        annotations:
          summary: A job has failed. A worker's log has the cause.

      - alert: TreeringServerError
        expr: sum by (operation) (increase(treering_http_requests_total{status="500"}[10m])) > 0
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.operation }} has answered 500. A web role's log has the cause."

      - alert: TreeringUnavailable
        expr: sum(increase(treering_http_requests_total{status="503"}[10m])) > 0
        labels: {severity: warning}
        annotations:
          summary: Requests have been answered 503. A store is down, full or short of replicas.
