# Example rules for Prometheus. They expect the scrape job to be named groupdesk: see docs/operators/monitoring.md.
groups:
  - name: groupdesk
    rules:
      - alert: GroupdeskDown
        expr: up{job="groupdesk"} == 0
        for: 2m
        annotations: {summary: "The site or its database does not answer, or the token was revoked."}
      - alert: GroupdeskMessagesWait
        expr: groupdesk_oldest_waiting_message_seconds > 300
        for: 2m
        annotations: {summary: "A message has waited over five minutes. Run groupdesk doctor."}
      - alert: GroupdeskWorkIsNotTaken
        expr: groupdesk_oldest_due_work_seconds > 60
        for: 2m
        annotations: {summary: "The workers, beat or Redis are down, or cannot keep up."}
      - alert: GroupdeskMessagesParked
        expr: groupdesk_messages_parked > 0
        annotations: {summary: "Messages could not be handled. Retry them in the admin."}
      - alert: GroupdeskDeliveriesRetried
        expr: groupdesk_deliveries_retrying > 0
        for: 15m
        annotations: {summary: "A {{ $labels.kind }} has not got through for 15 minutes."}
      - alert: GroupdeskDeliveriesFailed
        expr: groupdesk_deliveries_failed > min_over_time(groupdesk_deliveries_failed[1h])
        annotations: {summary: "A {{ $labels.kind }} was given up in the last hour."}
      - alert: GroupdeskBotOffline
        expr: groupdesk_platform_connected == 0
        for: 5m
        annotations: {summary: "The bot {{ $labels.bot }} hears no reports."}
      - alert: GroupdeskModelSlow
        expr: groupdesk_recent_model_run_seconds{stat="mean"} > 30
        for: 20m
        annotations: {summary: "The provider {{ $labels.provider }} is slow."}
      - alert: GroupdeskDiskFull
        expr: groupdesk_data_free_bytes < 2e9
        annotations: {summary: "Less than 2 GB is left for the data folder."}
