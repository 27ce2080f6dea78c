openapi: 3.0.3
info:
  title: groupdesk
  version: '1'
  description: Send chat messages to a bot, and read the tickets and replies that
    come of them.
paths:
  /api/v1/bots/{slug}/messages/:
    post:
      operationId: messages_send
      description: Send one chat message to a bot. It is stored before this answers.
      parameters:
      - in: path
        name: slug
        schema:
          type: string
        required: true
      - in: query
        name: wait
        schema:
          type: number
          format: double
          maximum: 300
          minimum: 0
          default: 0.0
        description: Seconds to wait for the result.
      tags:
      - messages
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewMessageRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/NewMessageRequest'
        required: true
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Result'
          description: The message has been handled.
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Result'
          description: It is stored, and still `QUEUED`.
  /api/v1/conversations/:
    get:
      operationId: conversations_list
      description: The groups and direct chats that the bots have heard from.
      parameters:
      - in: query
        name: bot
        schema:
          type: string
      - in: query
        name: conversation
        schema:
          type: string
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      tags:
      - conversations
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedConversationList'
          description: ''
  /api/v1/messages/{id}/:
    get:
      operationId: messages_result
      description: What came of a message. Messages that were handled together share
        a result.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: query
        name: wait
        schema:
          type: number
          format: double
          maximum: 300
          minimum: 0
          default: 0.0
        description: Seconds to wait for the result.
      tags:
      - messages
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Result'
          description: The message has been handled.
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Result'
          description: It is stored, and still `QUEUED`.
  /api/v1/replies/:
    get:
      operationId: replies_list
      description: What the bots have said, in the order in which it was sent.
      parameters:
      - in: query
        name: bot
        schema:
          type: string
      - in: query
        name: conversation
        schema:
          type: string
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: query
        name: sent_after
        schema:
          type: string
          format: date-time
      tags:
      - replies
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedReplyList'
          description: ''
  /api/v1/runs/:
    get:
      operationId: runs_list
      description: Agent runs and single model calls.
      parameters:
      - in: query
        name: bot
        schema:
          type: string
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - in: query
        name: exit
        schema:
          type: string
          title: Outcome
          enum:
          - cap_spent
          - context_overflow
          - crashed
          - finished
          - malformed
          - provider_error
          - provider_paused
          - repeated_call
          - running
          - step_limit
          - time_limit
        description: |-
          * `running` - Running
          * `finished` - Finished
          * `malformed` - Unreadable answer
          * `step_limit` - Too many steps
          * `time_limit` - Out of time
          * `repeated_call` - Repeated itself
          * `context_overflow` - Too long for the model
          * `provider_error` - Provider failed
          * `provider_paused` - Provider paused
          * `cap_spent` - Daily cap spent
          * `crashed` - Internal error
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: query
        name: purpose
        schema:
          type: string
      tags:
      - runs
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedRunList'
          description: ''
  /api/v1/runs/{id}/:
    get:
      operationId: runs_retrieve
      description: One run.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - runs
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Run'
          description: ''
  /api/v1/runs/{id}/trace/:
    get:
      operationId: runs_trace_retrieve
      description: A run's events as JSON Lines, oldest first.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - runs
      security:
      - token: []
      responses:
        '200':
          content:
            application/x-ndjson:
              schema:
                type: string
          description: ''
  /api/v1/tickets/:
    get:
      operationId: tickets_list
      description: The tickets, oldest first.
      parameters:
      - in: query
        name: bot
        schema:
          type: string
      - in: query
        name: category
        schema:
          type: string
      - in: query
        name: conversation
        schema:
          type: string
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - in: query
        name: emergency
        schema:
          type: boolean
      - in: query
        name: intent
        schema:
          type: string
          title: Kind
          enum:
          - complaint
          - inquiry
          - repair
          - request
        description: |-
          * `repair` - Repair
          * `complaint` - Complaint
          * `request` - Request
          * `inquiry` - Inquiry
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: query
        name: reference
        schema:
          type: string
      - in: query
        name: status
        schema:
          type: string
          enum:
          - approved
          - cancelled
          - dispatched
          - draft
          - incomplete
          - merged
          - rejected
          - resolved
        description: |-
          * `incomplete` - Incomplete
          * `draft` - Draft
          * `approved` - Approved
          * `dispatched` - Dispatched
          * `resolved` - Resolved
          * `rejected` - Rejected
          * `cancelled` - Cancelled
          * `merged` - Merged
      - in: query
        name: updated_after
        schema:
          type: string
          format: date-time
      tags:
      - tickets
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedTicketList'
          description: ''
  /api/v1/tickets/{id}/:
    get:
      operationId: tickets_retrieve
      description: One ticket.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - tickets
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Ticket'
          description: ''
  /api/v1/tickets/{id}/approve/:
    post:
      operationId: tickets_approve_create
      description: Approve it, which sends the order.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - tickets
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ActionRequest'
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Ticket'
          description: ''
        '409':
          description: Its status does not allow it.
  /api/v1/tickets/{id}/cancel/:
    post:
      operationId: tickets_cancel_create
      description: Cancel it on the reporter's behalf.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - tickets
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ActionRequest'
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Ticket'
          description: ''
        '409':
          description: Its status does not allow it.
  /api/v1/tickets/{id}/reject/:
    post:
      operationId: tickets_reject_create
      description: Reject it. The reporters are told.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - tickets
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/RejectRequest'
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Ticket'
          description: ''
        '409':
          description: Its status does not allow it.
  /api/v1/tickets/{id}/reopen/:
    post:
      operationId: tickets_reopen_create
      description: Make a closed ticket a draft again.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - tickets
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ActionRequest'
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Ticket'
          description: ''
        '409':
          description: Its status does not allow it.
  /api/v1/tickets/{id}/resolve/:
    post:
      operationId: tickets_resolve_create
      description: Mark it as done. The reporters are told.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - tickets
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ActionRequest'
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Ticket'
          description: ''
        '409':
          description: Its status does not allow it.
  /api/v1/tickets/{id}/take/:
    post:
      operationId: tickets_take_create
      description: Say that somebody has it in hand, which ends an emergency's alerts.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - tickets
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ActionRequest'
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Ticket'
          description: ''
        '409':
          description: Its status does not allow it.
  /api/v1/tickets/by-reference/{reference}/approve/:
    post:
      operationId: tickets_by_reference_approve_create
      description: Approve it, which sends the order.
      parameters:
      - in: path
        name: reference
        schema:
          type: string
        required: true
      tags:
      - tickets
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ActionRequest'
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Ticket'
          description: ''
        '409':
          description: Its status does not allow it.
  /api/v1/tickets/by-reference/{reference}/cancel/:
    post:
      operationId: tickets_by_reference_cancel_create
      description: Cancel it on the reporter's behalf.
      parameters:
      - in: path
        name: reference
        schema:
          type: string
        required: true
      tags:
      - tickets
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ActionRequest'
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Ticket'
          description: ''
        '409':
          description: Its status does not allow it.
  /api/v1/tickets/by-reference/{reference}/reject/:
    post:
      operationId: tickets_by_reference_reject_create
      description: Reject it. The reporters are told.
      parameters:
      - in: path
        name: reference
        schema:
          type: string
        required: true
      tags:
      - tickets
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/RejectRequest'
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Ticket'
          description: ''
        '409':
          description: Its status does not allow it.
  /api/v1/tickets/by-reference/{reference}/reopen/:
    post:
      operationId: tickets_by_reference_reopen_create
      description: Make a closed ticket a draft again.
      parameters:
      - in: path
        name: reference
        schema:
          type: string
        required: true
      tags:
      - tickets
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ActionRequest'
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Ticket'
          description: ''
        '409':
          description: Its status does not allow it.
  /api/v1/tickets/by-reference/{reference}/resolve/:
    post:
      operationId: tickets_by_reference_resolve_create
      description: Mark it as done. The reporters are told.
      parameters:
      - in: path
        name: reference
        schema:
          type: string
        required: true
      tags:
      - tickets
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ActionRequest'
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Ticket'
          description: ''
        '409':
          description: Its status does not allow it.
  /api/v1/tickets/by-reference/{reference}/take/:
    post:
      operationId: tickets_by_reference_take_create
      description: Say that somebody has it in hand, which ends an emergency's alerts.
      parameters:
      - in: path
        name: reference
        schema:
          type: string
        required: true
      tags:
      - tickets
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ActionRequest'
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Ticket'
          description: ''
        '409':
          description: Its status does not allow it.
components:
  schemas:
    ActionRequest:
      type: object
      properties:
        by:
          type: string
          default: ''
          description: Who did it, for the history.
          maxLength: 100
        note:
          type: string
          default: ''
          description: For staff.
          maxLength: 2000
        reference:
          type: string
          default: ''
          description: Your own number for the ticket.
          maxLength: 100
    CausedReply:
      type: object
      properties:
        text:
          type: string
        topic:
          type: string
          nullable: true
      required:
      - text
      - topic
    Conversation:
      type: object
      properties:
        id:
          type: integer
          readOnly: true
        bot:
          type: string
        conversation:
          type: string
        title:
          type: string
          maxLength: 255
        mode:
          $ref: '#/components/schemas/ModeEnum'
        muted:
          type: boolean
          description: The bot does not chat. Reports and commands still work.
        energy:
          type: integer
          readOnly: true
          description: As of now.
        last_message_at:
          type: string
          format: date-time
          readOnly: true
          title: Last message
      required:
      - bot
      - conversation
      - energy
      - id
      - last_message_at
    ExitEnum:
      enum:
      - running
      - finished
      - malformed
      - step_limit
      - time_limit
      - repeated_call
      - context_overflow
      - provider_error
      - provider_paused
      - cap_spent
      - crashed
      type: string
      description: |-
        * `running` - Running
        * `finished` - Finished
        * `malformed` - Unreadable answer
        * `step_limit` - Too many steps
        * `time_limit` - Out of time
        * `repeated_call` - Repeated itself
        * `context_overflow` - Too long for the model
        * `provider_error` - Provider failed
        * `provider_paused` - Provider paused
        * `cap_spent` - Daily cap spent
        * `crashed` - Internal error
    IntentEnum:
      enum:
      - repair
      - complaint
      - request
      - inquiry
      type: string
      description: |-
        * `repair` - Repair
        * `complaint` - Complaint
        * `request` - Request
        * `inquiry` - Inquiry
    MessageStatus:
      enum:
      - QUEUED
      - IGNORED
      - DUPLICATE
      - HELD
      - NEED_MORE_INFO
      - SAVED
      - UPDATED
      - CANCELLED
      - REPLIED
      - FAILED
      type: string
      description: |-
        * `QUEUED` - QUEUED
        * `IGNORED` - IGNORED
        * `DUPLICATE` - DUPLICATE
        * `HELD` - HELD
        * `NEED_MORE_INFO` - NEED_MORE_INFO
        * `SAVED` - SAVED
        * `UPDATED` - UPDATED
        * `CANCELLED` - CANCELLED
        * `REPLIED` - REPLIED
        * `FAILED` - FAILED
    ModeEnum:
      enum:
      - live
      - shadow
      type: string
      description: |-
        * `live` - Live
        * `shadow` - Shadow: tickets, but no replies
    NewMessageRequest:
      type: object
      properties:
        conversation:
          type: string
          minLength: 1
          description: The group's id. Also accepted as `groupId`.
          maxLength: 255
        sender:
          type: string
          minLength: 1
          description: The sender's id. Also accepted as `senderUserId`.
          maxLength: 255
        text:
          type: string
          description: May be empty with a photo. Also accepted as `content`.
          maxLength: 8000
        image_urls:
          type: array
          items:
            type: string
            minLength: 1
          description: '`http(s):` or `data:` links. One is also accepted as `imageUrl`.'
          maxItems: 20
        photos:
          type: array
          items:
            type: string
            format: binary
          description: Files, in a multipart request.
        message_id:
          type: string
          description: Sending it again returns the first result and does nothing.
          maxLength: 255
        sender_name:
          type: string
          description: The sender's nickname.
          maxLength: 255
        mentioned:
          type: boolean
          description: Whether the bot was @-ed.
        topic:
          type: string
          description: The topic's id.
          maxLength: 255
        quoted_id:
          type: string
          description: The `message_id` of the message or reply that this one answers.
          maxLength: 255
        is_direct:
          type: boolean
          description: Whether this is a one-to-one chat.
        sender_is_bot:
          type: boolean
          description: A bot is never answered.
      required:
      - conversation
      - sender
    PaginatedConversationList:
      type: object
      required:
      - results
      properties:
        next:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?cursor=cD00ODY%3D"
        previous:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?cursor=cj0xJnA9NDg3
        results:
          type: array
          items:
            $ref: '#/components/schemas/Conversation'
    PaginatedReplyList:
      type: object
      required:
      - results
      properties:
        next:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?cursor=cD00ODY%3D"
        previous:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?cursor=cj0xJnA9NDg3
        results:
          type: array
          items:
            $ref: '#/components/schemas/Reply'
    PaginatedRunList:
      type: object
      required:
      - results
      properties:
        next:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?cursor=cD00ODY%3D"
        previous:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?cursor=cj0xJnA9NDg3
        results:
          type: array
          items:
            $ref: '#/components/schemas/Run'
    PaginatedTicketList:
      type: object
      required:
      - results
      properties:
        next:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?cursor=cD00ODY%3D"
        previous:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?cursor=cj0xJnA9NDg3
        results:
          type: array
          items:
            $ref: '#/components/schemas/Ticket'
    Photo:
      type: object
      properties:
        id:
          type: integer
        available:
          type: boolean
          readOnly: true
          description: False if it could not be fetched.
        url:
          type: string
          nullable: true
          readOnly: true
          description: 'Needs no token, and expires: from the API, after some minutes.'
      required:
      - available
      - id
      - url
    ReaderEnum:
      enum:
      - builtin
      - model
      - fallback
      - agent
      - unread
      type: string
      description: |-
        * `builtin` - The built-in reader
        * `model` - The model
        * `fallback` - The built-in reader, as the model failed
        * `agent` - The agent
        * `unread` - Nobody yet: the message could not be read
    RejectRequest:
      type: object
      properties:
        by:
          type: string
          default: ''
          description: Who did it, for the history.
          maxLength: 100
        note:
          type: string
          default: ''
          description: For staff.
          maxLength: 2000
        reference:
          type: string
          default: ''
          description: Your own number for the ticket.
          maxLength: 100
        reason:
          type: string
          default: ''
          maxLength: 2000
        share_reason:
          type: boolean
          default: false
          description: Tell the reporters the reason.
    Reply:
      type: object
      properties:
        id:
          type: integer
          readOnly: true
        bot:
          type: string
        conversation:
          type: string
        text:
          type: string
        topic:
          type: string
          nullable: true
        message_id:
          type: string
          description: Quote it with `quoted_id`.
        sent_at:
          type: string
          format: date-time
          nullable: true
          title: Sent
      required:
      - bot
      - conversation
      - id
      - message_id
      - text
      - topic
    Result:
      type: object
      properties:
        id:
          type: integer
        status:
          $ref: '#/components/schemas/MessageStatus'
        intent:
          type: string
          nullable: true
        actionable:
          type: boolean
          default: false
        missing:
          type: array
          items:
            type: string
        ticket:
          type: integer
          nullable: true
          description: The first ticket touched.
        replies:
          type: array
          items:
            $ref: '#/components/schemas/CausedReply'
          description: What it caused, whether sent yet or not.
      required:
      - id
      - replies
      - status
    Run:
      type: object
      properties:
        id:
          type: integer
          readOnly: true
        bot:
          type: string
        agent:
          type: string
          nullable: true
        provider:
          type: string
          nullable: true
        purpose:
          type: string
          maxLength: 30
        exit:
          allOf:
          - $ref: '#/components/schemas/ExitEnum'
          title: Outcome
        question:
          type: string
        answer:
          type: string
        steps:
          type: integer
          maximum: 9223372036854775807
          minimum: 0
          format: int64
        prompt_tokens:
          type: integer
          maximum: 9223372036854775807
          minimum: 0
          format: int64
          title: Input tokens
        completion_tokens:
          type: integer
          maximum: 9223372036854775807
          minimum: 0
          format: int64
          title: Output tokens
        cost:
          type: number
          format: double
        started_at:
          type: string
          format: date-time
          title: Started
        duration_ms:
          type: integer
          maximum: 9223372036854775807
          minimum: 0
          format: int64
          title: Duration (ms)
      required:
      - agent
      - bot
      - cost
      - id
      - provider
    Ticket:
      type: object
      description: Give it tickets from `Ticket.objects.in_full()`.
      properties:
        id:
          type: integer
          readOnly: true
        bot:
          type: string
        conversation:
          type: string
        status:
          allOf:
          - $ref: '#/components/schemas/TicketStatusEnum'
          readOnly: true
        intent:
          allOf:
          - $ref: '#/components/schemas/IntentEnum'
          readOnly: true
          title: Kind
        category:
          type: string
          readOnly: true
        location:
          type: string
          readOnly: true
          description: Enough for a worker to walk there.
        location_assumed:
          type: boolean
          description: The reporter did not name it in this report.
        description:
          type: string
          readOnly: true
        emergency:
          type: boolean
          readOnly: true
        reporters:
          type: array
          items:
            type: string
          description: Sender ids.
        photos:
          type: array
          items:
            $ref: '#/components/schemas/Photo'
        reader:
          allOf:
          - $ref: '#/components/schemas/ReaderEnum'
          readOnly: true
          title: Read by
        incident:
          type: integer
          readOnly: true
          nullable: true
        planned:
          type: boolean
          description: A planned outage explains it.
        priority:
          type: string
          readOnly: true
          description: low, normal, high or urgent.
        reference:
          type: string
          readOnly: true
          title: The other system's number
        taken_by:
          type: string
          readOnly: true
        merged_into:
          type: integer
          readOnly: true
          nullable: true
        respond_by:
          type: string
          format: date-time
          readOnly: true
          nullable: true
        resolve_by:
          type: string
          format: date-time
          readOnly: true
          nullable: true
        approved_at:
          type: string
          format: date-time
          readOnly: true
          nullable: true
          title: Approved
        resolved_at:
          type: string
          format: date-time
          readOnly: true
          nullable: true
          title: Resolved
        version:
          type: integer
          readOnly: true
        opened_at:
          type: string
          format: date-time
          readOnly: true
          title: Reported
        updated_at:
          type: string
          format: date-time
          readOnly: true
          title: Updated
      required:
      - approved_at
      - bot
      - category
      - conversation
      - description
      - emergency
      - id
      - incident
      - intent
      - location
      - location_assumed
      - merged_into
      - opened_at
      - photos
      - planned
      - priority
      - reader
      - reference
      - reporters
      - resolve_by
      - resolved_at
      - respond_by
      - status
      - taken_by
      - updated_at
      - version
    TicketStatusEnum:
      enum:
      - incomplete
      - draft
      - approved
      - dispatched
      - resolved
      - rejected
      - cancelled
      - merged
      type: string
      description: |-
        * `incomplete` - Incomplete
        * `draft` - Draft
        * `approved` - Approved
        * `dispatched` - Dispatched
        * `resolved` - Resolved
        * `rejected` - Rejected
        * `cancelled` - Cancelled
        * `merged` - Merged
  securitySchemes:
    token:
      type: http
      scheme: bearer
      description: Made by `groupdesk token NAME`.
