openapi: 3.1.0
info:
  description: Three people play a 24-card game over days. `you.turn.actions` lists every legal answer, ready to
    post back, so a client needs no rules. Times are RFC 3339 in UTC. Every error is problem+json with a stable
    `code`, and a refusal changes nothing. Sentences for people follow `Accept-Language`, and are in English without
    it.
  license:
    name: MIT
    identifier: MIT
  title: Parcellus
  version: 0.1.0
security:
- token: []
tags:
- name: Players
- name: Games
- name: Lobby
- name: Talk
- name: Watching
- name: Reviews and hints
- name: Ratings
- name: Clubs
- name: Seasons
- name: Notifications
- name: Server
paths:
  /v1/players:
    post:
      operationId: sign_up
      tags:
      - Players
      summary: Sign up
      security: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewPlayer'
            example:
              name: ann
              email: ann@example.org
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Credentials'
              example:
                player:
                  id: 5xq0d8vmr2k7a9tc
                  name: ann
                  kind: human
                  email: ann@example.org
                  email_confirmed: true
                  previous_email: null
                  email_bounced: false
                  email_stopped: false
                  auto_accept: false
                  auto_pass: true
                  language: en
                  time_zone: Europe/Oslo
                  webhook_format: standard
                  notify_email: true
                  away_until: null
                  webhook_url: null
                  webhook_off: null
                token: pcl_an-example-and-no-real-token
        '400':
          description: '`malformed`: The request cannot be read: the body is not JSON, or is nested absurdly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Bad Request
                status: 400
                code: malformed
                detail: 'The request cannot be read: the body is not JSON, or is nested absurdly.'
        '403':
          description: '`signup_code_needed`: This server needs its `signup_code`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Forbidden
                status: 403
                code: signup_code_needed
                detail: This server needs its `signup_code`.
        '409':
          description: '`name_taken`: Another player has this name.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Conflict
                status: 409
                code: name_taken
                detail: Another player has this name.
        '413':
          description: '`too_large`: The body is over 64 KiB.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Request Entity Too Large
                status: 413
                code: too_large
                detail: The body is over 64 KiB.
        '422':
          description: '`invalid`: A field is missing, unknown or wrong; `errors` says which.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Unprocessable Entity
                status: 422
                code: invalid
                detail: A field is missing, unknown or wrong; `errors` says which.
        '429':
          description: '`rate_limited`: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Too Many Requests
                status: 429
                code: rate_limited
                detail: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.
        '503':
          description: '`unavailable`: The database cannot be used just now. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Service Unavailable
                status: 503
                code: unavailable
                detail: The database cannot be used just now. Try again after `Retry-After` seconds.
  /v1/me:
    get:
      operationId: get_me
      tags:
      - Players
      summary: My details and settings
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Player'
              example:
                id: 5xq0d8vmr2k7a9tc
                name: ann
                kind: human
                email: ann@example.org
                email_confirmed: true
                previous_email: null
                email_bounced: false
                email_stopped: false
                auto_accept: false
                auto_pass: true
                language: en
                time_zone: Europe/Oslo
                webhook_format: standard
                notify_email: true
                away_until: null
                webhook_url: null
                webhook_off: null
        '401':
          description: '`unauthenticated`: The token is missing, wrong or revoked.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Unauthorized
                status: 401
                code: unauthenticated
                detail: The token is missing, wrong or revoked.
        '429':
          description: '`rate_limited`: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Too Many Requests
                status: 429
                code: rate_limited
                detail: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.
        '503':
          description: '`unavailable`: The database cannot be used just now. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Service Unavailable
                status: 503
                code: unavailable
                detail: The database cannot be used just now. Try again after `Retry-After` seconds.
    patch:
      operationId: change_me
      tags:
      - Players
      summary: Change my name, address or settings
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PlayerChanges'
            example:
              auto_pass: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Player'
              example:
                id: 5xq0d8vmr2k7a9tc
                name: ann
                kind: human
                email: ann@example.org
                email_confirmed: true
                previous_email: null
                email_bounced: false
                email_stopped: false
                auto_accept: false
                auto_pass: true
                language: en
                time_zone: Europe/Oslo
                webhook_format: standard
                notify_email: true
                away_until: null
                webhook_url: null
                webhook_off: null
        '400':
          description: '`malformed`: The request cannot be read: the body is not JSON, or is nested absurdly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Bad Request
                status: 400
                code: malformed
                detail: 'The request cannot be read: the body is not JSON, or is nested absurdly.'
        '401':
          description: '`unauthenticated`: The token is missing, wrong or revoked.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Unauthorized
                status: 401
                code: unauthenticated
                detail: The token is missing, wrong or revoked.
        '409':
          description: '`name_taken`: Another player has this name.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Conflict
                status: 409
                code: name_taken
                detail: Another player has this name.
        '413':
          description: '`too_large`: The body is over 64 KiB.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Request Entity Too Large
                status: 413
                code: too_large
                detail: The body is over 64 KiB.
        '422':
          description: '`invalid`: A field is missing, unknown or wrong; `errors` says which.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Unprocessable Entity
                status: 422
                code: invalid
                detail: A field is missing, unknown or wrong; `errors` says which.
        '429':
          description: '`rate_limited`: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Too Many Requests
                status: 429
                code: rate_limited
                detail: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.
        '503':
          description: '`unavailable`: The database cannot be used just now. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Service Unavailable
                status: 503
                code: unavailable
                detail: The database cannot be used just now. Try again after `Retry-After` seconds.
    delete:
      operationId: delete_me
      tags:
      - Players
      summary: Leave for good
      description: My games are resigned, and my name, address, tokens, messages and titles erased. The others keep
        their records, with a neutral name.
      responses:
        '204':
          description: No Content
        '401':
          description: '`unauthenticated`: The token is missing, wrong or revoked.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Unauthorized
                status: 401
                code: unauthenticated
                detail: The token is missing, wrong or revoked.
        '429':
          description: '`rate_limited`: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Too Many Requests
                status: 429
                code: rate_limited
                detail: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.
        '503':
          description: '`unavailable`: The database cannot be used just now. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Service Unavailable
                status: 503
                code: unavailable
                detail: The database cannot be used just now. Try again after `Retry-After` seconds.
  /v1/me/email/confirm:
    post:
      operationId: confirm_email
      tags:
      - Players
      summary: Confirm my address
      description: It takes the place of `previous_email`, which is told. This also clears `email_bounced` and `email_stopped`.
        Turns that are waiting for me are then mailed.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/MailedCode'
            example:
              code: 7k2m-x9q4-hd3t-0bwn
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Player'
              example:
                id: 5xq0d8vmr2k7a9tc
                name: ann
                kind: human
                email: ann@example.org
                email_confirmed: true
                previous_email: null
                email_bounced: false
                email_stopped: false
                auto_accept: false
                auto_pass: true
                language: en
                time_zone: Europe/Oslo
                webhook_format: standard
                notify_email: true
                away_until: null
                webhook_url: null
                webhook_off: null
        '400':
          description: '`malformed`: The request cannot be read: the body is not JSON, or is nested absurdly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Bad Request
                status: 400
                code: malformed
                detail: 'The request cannot be read: the body is not JSON, or is nested absurdly.'
        '401':
          description: '`unauthenticated`: The token is missing, wrong or revoked.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Unauthorized
                status: 401
                code: unauthenticated
                detail: The token is missing, wrong or revoked.
        '409':
          description: '`email_taken`: Another player has confirmed this address. Log in with it, and `join`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Conflict
                status: 409
                code: email_taken
                detail: Another player has confirmed this address. Log in with it, and `join`.
        '413':
          description: '`too_large`: The body is over 64 KiB.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Request Entity Too Large
                status: 413
                code: too_large
                detail: The body is over 64 KiB.
        '422':
          description: '`invalid`: A field is missing, unknown or wrong; `errors` says which. `wrong_code`: The
            code is wrong, used or expired.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Unprocessable Entity
                status: 422
                code: invalid
                detail: A field is missing, unknown or wrong; `errors` says which.
        '429':
          description: '`rate_limited`: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Too Many Requests
                status: 429
                code: rate_limited
                detail: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.
        '503':
          description: '`unavailable`: The database cannot be used just now. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Service Unavailable
                status: 503
                code: unavailable
                detail: The database cannot be used just now. Try again after `Retry-After` seconds.
  /v1/logins:
    post:
      operationId: request_login
      tags:
      - Players
      summary: Ask for a login code
      description: The answer is the same whether or not the address is a player's. If too many codes have been
        asked for with it, none is sent, `detail` says so, and there is a `Retry-After`.
      security: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Login'
            example:
              email: ann@example.org
      responses:
        '202':
          description: Accepted
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/LoginAsked'
              example:
                detail: If a player has confirmed this address, a code is on its way to it.
                limited: false
        '400':
          description: '`malformed`: The request cannot be read: the body is not JSON, or is nested absurdly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Bad Request
                status: 400
                code: malformed
                detail: 'The request cannot be read: the body is not JSON, or is nested absurdly.'
        '413':
          description: '`too_large`: The body is over 64 KiB.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Request Entity Too Large
                status: 413
                code: too_large
                detail: The body is over 64 KiB.
        '422':
          description: '`invalid`: A field is missing, unknown or wrong; `errors` says which.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Unprocessable Entity
                status: 422
                code: invalid
                detail: A field is missing, unknown or wrong; `errors` says which.
        '429':
          description: '`rate_limited`: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Too Many Requests
                status: 429
                code: rate_limited
                detail: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.
        '503':
          description: '`unavailable`: The database cannot be used just now. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Service Unavailable
                status: 503
                code: unavailable
                detail: The database cannot be used just now. Try again after `Retry-After` seconds.
  /v1/tokens:
    post:
      operationId: log_in
      tags:
      - Players
      summary: Trade a login code for a token
      description: Other tokens stay valid until they are revoked. A guest is a player with no confirmed address.
        While the guest and the player both have a seat in a game that is not over, `join` is refused, and the code
        can still be used.
      security:
      - {}
      - token: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/LoginCode'
            example:
              code: 7k2m-x9q4-hd3t-0bwn
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Credentials'
              example:
                player:
                  id: 5xq0d8vmr2k7a9tc
                  name: ann
                  kind: human
                  email: ann@example.org
                  email_confirmed: true
                  previous_email: null
                  email_bounced: false
                  email_stopped: false
                  auto_accept: false
                  auto_pass: true
                  language: en
                  time_zone: Europe/Oslo
                  webhook_format: standard
                  notify_email: true
                  away_until: null
                  webhook_url: null
                  webhook_off: null
                token: pcl_an-example-and-no-real-token
        '400':
          description: '`malformed`: The request cannot be read: the body is not JSON, or is nested absurdly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Bad Request
                status: 400
                code: malformed
                detail: 'The request cannot be read: the body is not JSON, or is nested absurdly.'
        '401':
          description: '`unauthenticated`: The token is missing, wrong or revoked.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Unauthorized
                status: 401
                code: unauthenticated
                detail: The token is missing, wrong or revoked.
        '409':
          description: '`already_seated`: You have a seat in this game, or would have two.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Conflict
                status: 409
                code: already_seated
                detail: You have a seat in this game, or would have two.
        '413':
          description: '`too_large`: The body is over 64 KiB.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Request Entity Too Large
                status: 413
                code: too_large
                detail: The body is over 64 KiB.
        '422':
          description: '`invalid`: A field is missing, unknown or wrong; `errors` says which. `wrong_code`: The
            code is wrong, used or expired.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Unprocessable Entity
                status: 422
                code: invalid
                detail: A field is missing, unknown or wrong; `errors` says which.
        '429':
          description: '`rate_limited`: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Too Many Requests
                status: 429
                code: rate_limited
                detail: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.
        '503':
          description: '`unavailable`: The database cannot be used just now. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Service Unavailable
                status: 503
                code: unavailable
                detail: The database cannot be used just now. Try again after `Retry-After` seconds.
  /v1/logins/check:
    post:
      operationId: check_login_code
      tags:
      - Players
      summary: Whom a login code is for
      description: The code is not used up. A guest should be shown this name before they are asked whether to `join`.
      security: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/MailedCode'
            example:
              code: 7k2m-x9q4-hd3t-0bwn
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CodeOwner'
              example:
                id: 5xq0d8vmr2k7a9tc
                name: ann
        '400':
          description: '`malformed`: The request cannot be read: the body is not JSON, or is nested absurdly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Bad Request
                status: 400
                code: malformed
                detail: 'The request cannot be read: the body is not JSON, or is nested absurdly.'
        '413':
          description: '`too_large`: The body is over 64 KiB.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Request Entity Too Large
                status: 413
                code: too_large
                detail: The body is over 64 KiB.
        '422':
          description: '`invalid`: A field is missing, unknown or wrong; `errors` says which. `wrong_code`: The
            code is wrong, used or expired.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Unprocessable Entity
                status: 422
                code: invalid
                detail: A field is missing, unknown or wrong; `errors` says which.
        '429':
          description: '`rate_limited`: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Too Many Requests
                status: 429
                code: rate_limited
                detail: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.
        '503':
          description: '`unavailable`: The database cannot be used just now. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Service Unavailable
                status: 503
                code: unavailable
                detail: The database cannot be used just now. Try again after `Retry-After` seconds.
  /v1/me/tokens:
    get:
      operationId: list_tokens
      tags:
      - Players
      summary: My tokens
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Tokens'
              example:
                tokens:
                - id: t4w8c1zp
                  label: laptop
                  created_at: '2030-01-01T08:00:00Z'
                  current: true
        '401':
          description: '`unauthenticated`: The token is missing, wrong or revoked.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Unauthorized
                status: 401
                code: unauthenticated
                detail: The token is missing, wrong or revoked.
        '429':
          description: '`rate_limited`: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Too Many Requests
                status: 429
                code: rate_limited
                detail: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.
        '503':
          description: '`unavailable`: The database cannot be used just now. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Service Unavailable
                status: 503
                code: unavailable
                detail: The database cannot be used just now. Try again after `Retry-After` seconds.
    post:
      operationId: create_token
      tags:
      - Players
      summary: Make another token
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewToken'
            example:
              label: laptop
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/IssuedToken'
              example:
                id: t4w8c1zp
                label: laptop
                created_at: '2030-01-01T08:00:00Z'
                current: false
                token: pcl_an-example-and-no-real-token
          links:
            revoke_token:
              operationId: revoke_token
              parameters:
                token_id: $response.body#/id
        '400':
          description: '`malformed`: The request cannot be read: the body is not JSON, or is nested absurdly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Bad Request
                status: 400
                code: malformed
                detail: 'The request cannot be read: the body is not JSON, or is nested absurdly.'
        '401':
          description: '`unauthenticated`: The token is missing, wrong or revoked.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Unauthorized
                status: 401
                code: unauthenticated
                detail: The token is missing, wrong or revoked.
        '413':
          description: '`too_large`: The body is over 64 KiB.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Request Entity Too Large
                status: 413
                code: too_large
                detail: The body is over 64 KiB.
        '422':
          description: '`invalid`: A field is missing, unknown or wrong; `errors` says which.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Unprocessable Entity
                status: 422
                code: invalid
                detail: A field is missing, unknown or wrong; `errors` says which.
        '429':
          description: '`rate_limited`: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Too Many Requests
                status: 429
                code: rate_limited
                detail: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.
        '503':
          description: '`unavailable`: The database cannot be used just now. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Service Unavailable
                status: 503
                code: unavailable
                detail: The database cannot be used just now. Try again after `Retry-After` seconds.
  /v1/me/tokens/{token_id}:
    delete:
      operationId: revoke_token
      tags:
      - Players
      summary: Revoke a token
      description: With no token left, only a confirmed address lets you back in.
      parameters:
      - in: path
        name: token_id
        schema:
          type: string
        required: true
      responses:
        '204':
          description: No Content
        '401':
          description: '`unauthenticated`: The token is missing, wrong or revoked.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Unauthorized
                status: 401
                code: unauthenticated
                detail: The token is missing, wrong or revoked.
        '404':
          description: '`not_found`: There is no such thing, or it is not yours.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Not Found
                status: 404
                code: not_found
                detail: There is no such thing, or it is not yours.
        '429':
          description: '`rate_limited`: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Too Many Requests
                status: 429
                code: rate_limited
                detail: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.
        '503':
          description: '`unavailable`: The database cannot be used just now. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Service Unavailable
                status: 503
                code: unavailable
                detail: The database cannot be used just now. Try again after `Retry-After` seconds.
  /v1/me/links:
    delete:
      operationId: revoke_mailed_links
      tags:
      - Players
      summary: Revoke the links and reply addresses in all my mail
      description: Turns that are waiting for me are mailed again, with new ones.
      responses:
        '204':
          description: No Content
        '401':
          description: '`unauthenticated`: The token is missing, wrong or revoked.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Unauthorized
                status: 401
                code: unauthenticated
                detail: The token is missing, wrong or revoked.
        '429':
          description: '`rate_limited`: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Too Many Requests
                status: 429
                code: rate_limited
                detail: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.
        '503':
          description: '`unavailable`: The database cannot be used just now. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Service Unavailable
                status: 503
                code: unavailable
                detail: The database cannot be used just now. Try again after `Retry-After` seconds.
  /v1/me/webhook/test:
    post:
      operationId: test_webhook
      tags:
      - Players
      summary: Send a test to my webhook
      description: It is tried once. The result shows among the deliveries.
      responses:
        '202':
          description: Accepted
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Note'
              example:
                detail: Done.
        '401':
          description: '`unauthenticated`: The token is missing, wrong or revoked.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Unauthorized
                status: 401
                code: unauthenticated
                detail: The token is missing, wrong or revoked.
        '409':
          description: '`no_webhook`: You have no webhook that is switched on.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Conflict
                status: 409
                code: no_webhook
                detail: You have no webhook that is switched on.
        '429':
          description: '`rate_limited`: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Too Many Requests
                status: 429
                code: rate_limited
                detail: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.
        '503':
          description: '`unavailable`: The database cannot be used just now. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Service Unavailable
                status: 503
                code: unavailable
                detail: The database cannot be used just now. Try again after `Retry-After` seconds.
  /v1/me/webhook/deliveries:
    get:
      operationId: list_deliveries
      tags:
      - Players
      summary: My webhook's latest deliveries, newest first
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Deliveries'
              example:
                deliveries:
                - id: 8kjs77d5x6c742h9
                  type: turn
                  game_id: k3v9x2mq7d
                  created_at: '2030-01-01T09:00:00Z'
                  state: pending
                  attempts: 2
                  error: it answered 502
        '401':
          description: '`unauthenticated`: The token is missing, wrong or revoked.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Unauthorized
                status: 401
                code: unauthenticated
                detail: The token is missing, wrong or revoked.
        '429':
          description: '`rate_limited`: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Too Many Requests
                status: 429
                code: rate_limited
                detail: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.
        '503':
          description: '`unavailable`: The database cannot be used just now. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Service Unavailable
                status: 503
                code: unavailable
                detail: The database cannot be used just now. Try again after `Retry-After` seconds.
  /v1/games:
    post:
      operationId: create_game
      tags:
      - Games
      summary: Start a game
      description: I take seat 0. Players are invited, and the cards are dealt when every seat is taken.
      parameters:
      - in: header
        name: Idempotency-Key
        description: A repeat with my same key and body returns the same game; with another body it is refused.
          A key is forgotten 30 days after its game has ended.
        schema:
          type: string
          maxLength: 255
          pattern: ^[^\x00]*$
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewGame'
            example:
              opponents:
              - house:easy
              - house:medium
              rules:
                target: 12
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Game'
              example:
                id: k3v9x2mq7d
                created_at: '2030-01-01T08:00:00Z'
                finished_at: null
                status: playing
                seq: 17
                practice: false
                rated: false
                season: null
                turn_seconds: 259200
                rules:
                  climb: any_higher
                  bonus: most_cards
                  empty_hand: leaves
                  giving: left
                  finish: at_once
                  target: 30
                seats:
                - seat: 0
                  name: ann
                  player: 5xq0d8vmr2k7a9tc
                  kind: human
                  accepted: true
                  score: 3
                  cards_held: 5
                  cards_taken: 3
                  parcels_taken: 1
                  largest_parcel: 3
                  stand_in: false
                  resigned: false
                  open: false
                  away_until: null
                  by_link: false
                  declined: false
                  invitation: null
                  deadline: null
                  absence_left: null
                  rating_change: null
                - seat: 1
                  name: bo
                  player: h3w6n1zp4e8ys0gb
                  kind: human
                  accepted: true
                  score: 0
                  cards_held: 4
                  cards_taken: 0
                  parcels_taken: 0
                  largest_parcel: 0
                  stand_in: false
                  resigned: false
                  open: false
                  away_until: null
                  by_link: false
                  declined: false
                  invitation: null
                  deadline: '2030-01-04T09:00:00Z'
                  absence_left: null
                  rating_change: null
                - seat: 2
                  name: house:medium
                  player: null
                  kind: house
                  accepted: true
                  score: 0
                  cards_held: 6
                  cards_taken: 0
                  parcels_taken: 0
                  largest_parcel: 0
                  stand_in: false
                  resigned: false
                  open: false
                  away_until: null
                  by_link: false
                  declined: false
                  invitation: null
                  deadline: null
                  absence_left: null
                  rating_change: null
                deal:
                  number: 1
                  dealer: 0
                  phase: playing
                  reserve: 4
                  parcel:
                  - JS
                  - QC
                  worth: 2
                  top_by: 1
                  passed:
                  - 2
                  - 0
                  gives_to: left
                  seen:
                  - 9H
                  - 10D
                  - AD
                  - JS
                  - QC
                to_act:
                - 1
                winner: null
                paused: false
                on_decline: abandon
                waits_until: null
                invite_url: null
                rematch: null
                rematch_of: null
                title: Sunday cards
                last_message: 3
                shared: false
                watch_url: null
                you:
                  seat: 1
                  hand:
                  - 9C
                  - KC
                  - JD
                  - KH
                  gave:
                  - 9D
                  - QD
                  - 10S
                  received:
                  - KC
                  - 10D
                  - JD
                  last_move: 15
                  order: null
                  order_takes: false
                  turn:
                    id: k3v9x2mq7d-1-17
                    deadline: '2030-01-04T09:00:00Z'
                    pass_takes: true
                    actions:
                    - type: play
                      card: KC
                      turn: k3v9x2mq7d-1-17
                    - type: pass
                      turn: k3v9x2mq7d-1-17
          headers:
            Location:
              description: The game's path.
              required: true
              schema:
                type: string
          links:
            get_game:
              operationId: get_game
              parameters:
                game_id: $response.body#/id
            list_events:
              operationId: list_events
              parameters:
                game_id: $response.body#/id
            act:
              operationId: act
              parameters:
                game_id: $response.body#/id
              requestBody: $response.body#/you/turn/actions/0
        '400':
          description: '`malformed`: The request cannot be read: the body is not JSON, or is nested absurdly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Bad Request
                status: 400
                code: malformed
                detail: 'The request cannot be read: the body is not JSON, or is nested absurdly.'
        '401':
          description: '`unauthenticated`: The token is missing, wrong or revoked.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Unauthorized
                status: 401
                code: unauthenticated
                detail: The token is missing, wrong or revoked.
        '403':
          description: '`email_not_confirmed`: Inviting by address needs a confirmed address of your own.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Forbidden
                status: 403
                code: email_not_confirmed
                detail: Inviting by address needs a confirmed address of your own.
        '413':
          description: '`too_large`: The body is over 64 KiB.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Request Entity Too Large
                status: 413
                code: too_large
                detail: The body is over 64 KiB.
        '422':
          description: '`invalid`: A field is missing, unknown or wrong; `errors` says which. `unknown_player`:
            No player or house bot has this name.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Unprocessable Entity
                status: 422
                code: invalid
                detail: A field is missing, unknown or wrong; `errors` says which.
        '429':
          description: '`rate_limited`: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Too Many Requests
                status: 429
                code: rate_limited
                detail: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.
        '503':
          description: '`unavailable`: The database cannot be used just now. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Service Unavailable
                status: 503
                code: unavailable
                detail: The database cannot be used just now. Try again after `Retry-After` seconds.
    get:
      operationId: list_games
      tags:
      - Games
      summary: My games, newest first
      parameters:
      - in: query
        name: status
        description: Only games with this status.
        schema:
          type: string
          enum:
          - waiting
          - playing
          - finished
          - abandoned
          - ''
        required: false
        allowEmptyValue: true
      - in: query
        name: shelf
        description: Only games that are `running`; that are `stalled`, and wait for me to return or to fill a seat;
          that were `played`; or that are `unplayed`, since they never began or I declined. Those that are over
          go by when they ended.
        schema:
          type: string
          enum:
          - running
          - stalled
          - played
          - unplayed
          - ''
        required: false
        allowEmptyValue: true
      - in: query
        name: limit
        description: The most to list; cut to 100.
        schema:
          type: integer
          default: 50
          minimum: 1
        required: false
        allowEmptyValue: true
      - in: query
        name: cursor
        description: '`next` from the page before.'
        schema:
          type: string
          pattern: ^([0-9a-z]{10})?$
        required: false
        allowEmptyValue: true
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/GamesPage'
              example:
                games:
                - id: k3v9x2mq7d
                  created_at: '2030-01-01T08:00:00Z'
                  finished_at: null
                  status: playing
                  seq: 17
                  practice: false
                  rated: false
                  season: null
                  turn_seconds: 259200
                  rules:
                    climb: any_higher
                    bonus: most_cards
                    empty_hand: leaves
                    giving: left
                    finish: at_once
                    target: 30
                  seats:
                  - seat: 0
                    name: ann
                    player: 5xq0d8vmr2k7a9tc
                    kind: human
                    accepted: true
                    score: 3
                    cards_held: 5
                    cards_taken: 3
                    parcels_taken: 1
                    largest_parcel: 3
                    stand_in: false
                    resigned: false
                    open: false
                    away_until: null
                    by_link: false
                    declined: false
                    invitation: null
                    deadline: null
                    absence_left: null
                    rating_change: null
                  - seat: 1
                    name: bo
                    player: h3w6n1zp4e8ys0gb
                    kind: human
                    accepted: true
                    score: 0
                    cards_held: 4
                    cards_taken: 0
                    parcels_taken: 0
                    largest_parcel: 0
                    stand_in: false
                    resigned: false
                    open: false
                    away_until: null
                    by_link: false
                    declined: false
                    invitation: null
                    deadline: '2030-01-04T09:00:00Z'
                    absence_left: null
                    rating_change: null
                  - seat: 2
                    name: house:medium
                    player: null
                    kind: house
                    accepted: true
                    score: 0
                    cards_held: 6
                    cards_taken: 0
                    parcels_taken: 0
                    largest_parcel: 0
                    stand_in: false
                    resigned: false
                    open: false
                    away_until: null
                    by_link: false
                    declined: false
                    invitation: null
                    deadline: null
                    absence_left: null
                    rating_change: null
                  deal:
                    number: 1
                    dealer: 0
                    phase: playing
                    reserve: 4
                    parcel:
                    - JS
                    - QC
                    worth: 2
                    top_by: 1
                    passed:
                    - 2
                    - 0
                    gives_to: left
                    seen:
                    - 9H
                    - 10D
                    - AD
                    - JS
                    - QC
                  to_act:
                  - 1
                  winner: null
                  paused: false
                  on_decline: abandon
                  waits_until: null
                  invite_url: null
                  rematch: null
                  rematch_of: null
                  title: Sunday cards
                  last_message: 3
                  shared: false
                  watch_url: null
                  you:
                    seat: 1
                    hand:
                    - 9C
                    - KC
                    - JD
                    - KH
                    gave:
                    - 9D
                    - QD
                    - 10S
                    received:
                    - KC
                    - 10D
                    - JD
                    last_move: 15
                    order: null
                    order_takes: false
                    turn:
                      id: k3v9x2mq7d-1-17
                      deadline: '2030-01-04T09:00:00Z'
                      pass_takes: true
                      actions:
                      - type: play
                        card: KC
                        turn: k3v9x2mq7d-1-17
                      - type: pass
                        turn: k3v9x2mq7d-1-17
                next: null
        '401':
          description: '`unauthenticated`: The token is missing, wrong or revoked.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Unauthorized
                status: 401
                code: unauthenticated
                detail: The token is missing, wrong or revoked.
        '404':
          description: '`not_found`: There is no such thing, or it is not yours.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Not Found
                status: 404
                code: not_found
                detail: There is no such thing, or it is not yours.
        '422':
          description: '`invalid`: A field is missing, unknown or wrong; `errors` says which.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Unprocessable Entity
                status: 422
                code: invalid
                detail: A field is missing, unknown or wrong; `errors` says which.
        '429':
          description: '`rate_limited`: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Too Many Requests
                status: 429
                code: rate_limited
                detail: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.
        '503':
          description: '`unavailable`: The database cannot be used just now. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Service Unavailable
                status: 503
                code: unavailable
                detail: The database cannot be used just now. Try again after `Retry-After` seconds.
  /v1/games/{game_id}:
    get:
      operationId: get_game
      tags:
      - Games
      summary: One game, or wait for it to move
      description: Answers as soon as `seq` is past `after` or `last_message` is past `after_message`, or with the
        game as it stands after `wait` seconds. It also answers when the game is shared, or its link is ended, and
        at once if a restore from a backup has left the game short of `after` or `after_message`. Every member of
        a club can watch its seasons' games, with `you` null.
      parameters:
      - in: path
        name: game_id
        schema:
          type: string
        required: true
      - in: query
        name: after
        description: Answer as soon as `seq` is past this.
        schema:
          type: integer
          default: 0
          minimum: 0
        required: false
        allowEmptyValue: true
      - in: query
        name: after_message
        description: Also answer as soon as `last_message` is past this. If left out, talk ends no wait.
        schema:
          type: integer
          minimum: 0
        required: false
        allowEmptyValue: true
      - in: query
        name: wait
        description: Seconds to wait; cut to 50.
        schema:
          type: number
          default: 0.0
          minimum: 0.0
        required: false
        allowEmptyValue: true
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Game'
              example:
                id: k3v9x2mq7d
                created_at: '2030-01-01T08:00:00Z'
                finished_at: null
                status: playing
                seq: 17
                practice: false
                rated: false
                season: null
                turn_seconds: 259200
                rules:
                  climb: any_higher
                  bonus: most_cards
                  empty_hand: leaves
                  giving: left
                  finish: at_once
                  target: 30
                seats:
                - seat: 0
                  name: ann
                  player: 5xq0d8vmr2k7a9tc
                  kind: human
                  accepted: true
                  score: 3
                  cards_held: 5
                  cards_taken: 3
                  parcels_taken: 1
                  largest_parcel: 3
                  stand_in: false
                  resigned: false
                  open: false
                  away_until: null
                  by_link: false
                  declined: false
                  invitation: null
                  deadline: null
                  absence_left: null
                  rating_change: null
                - seat: 1
                  name: bo
                  player: h3w6n1zp4e8ys0gb
                  kind: human
                  accepted: true
                  score: 0
                  cards_held: 4
                  cards_taken: 0
                  parcels_taken: 0
                  largest_parcel: 0
                  stand_in: false
                  resigned: false
                  open: false
                  away_until: null
                  by_link: false
                  declined: false
                  invitation: null
                  deadline: '2030-01-04T09:00:00Z'
                  absence_left: null
                  rating_change: null
                - seat: 2
                  name: house:medium
                  player: null
                  kind: house
                  accepted: true
                  score: 0
                  cards_held: 6
                  cards_taken: 0
                  parcels_taken: 0
                  largest_parcel: 0
                  stand_in: false
                  resigned: false
                  open: false
                  away_until: null
                  by_link: false
                  declined: false
                  invitation: null
                  deadline: null
                  absence_left: null
                  rating_change: null
                deal:
                  number: 1
                  dealer: 0
                  phase: playing
                  reserve: 4
                  parcel:
                  - JS
                  - QC
                  worth: 2
                  top_by: 1
                  passed:
                  - 2
                  - 0
                  gives_to: left
                  seen:
                  - 9H
                  - 10D
                  - AD
                  - JS
                  - QC
                to_act:
                - 1
                winner: null
                paused: false
                on_decline: abandon
                waits_until: null
                invite_url: null
                rematch: null
                rematch_of: null
                title: Sunday cards
                last_message: 3
                shared: false
                watch_url: null
                you:
                  seat: 1
                  hand:
                  - 9C
                  - KC
                  - JD
                  - KH
                  gave:
                  - 9D
                  - QD
                  - 10S
                  received:
                  - KC
                  - 10D
                  - JD
                  last_move: 15
                  order: null
                  order_takes: false
                  turn:
                    id: k3v9x2mq7d-1-17
                    deadline: '2030-01-04T09:00:00Z'
                    pass_takes: true
                    actions:
                    - type: play
                      card: KC
                      turn: k3v9x2mq7d-1-17
                    - type: pass
                      turn: k3v9x2mq7d-1-17
        '401':
          description: '`unauthenticated`: The token is missing, wrong or revoked.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Unauthorized
                status: 401
                code: unauthenticated
                detail: The token is missing, wrong or revoked.
        '404':
          description: '`not_found`: There is no such thing, or it is not yours.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Not Found
                status: 404
                code: not_found
                detail: There is no such thing, or it is not yours.
        '422':
          description: '`invalid`: A field is missing, unknown or wrong; `errors` says which.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Unprocessable Entity
                status: 422
                code: invalid
                detail: A field is missing, unknown or wrong; `errors` says which.
        '429':
          description: '`rate_limited`: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Too Many Requests
                status: 429
                code: rate_limited
                detail: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.
        '503':
          description: '`unavailable`: The database cannot be used just now. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Service Unavailable
                status: 503
                code: unavailable
                detail: The database cannot be used just now. Try again after `Retry-After` seconds.
  /v1/turns:
    get:
      operationId: list_turns
      tags:
      - Games
      summary: The games that wait for me
      description: Soonest deadline first. Answers at once if there are any, and else waits up to `wait` seconds
        for one.
      parameters:
      - in: query
        name: wait
        description: Seconds to wait; cut to 50.
        schema:
          type: number
          default: 0.0
          minimum: 0.0
        required: false
        allowEmptyValue: true
      - in: query
        name: limit
        description: The most to list; cut to 100.
        schema:
          type: integer
          default: 100
          minimum: 1
        required: false
        allowEmptyValue: true
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Games'
              example:
                games:
                - id: k3v9x2mq7d
                  created_at: '2030-01-01T08:00:00Z'
                  finished_at: null
                  status: playing
                  seq: 17
                  practice: false
                  rated: false
                  season: null
                  turn_seconds: 259200
                  rules:
                    climb: any_higher
                    bonus: most_cards
                    empty_hand: leaves
                    giving: left
                    finish: at_once
                    target: 30
                  seats:
                  - seat: 0
                    name: ann
                    player: 5xq0d8vmr2k7a9tc
                    kind: human
                    accepted: true
                    score: 3
                    cards_held: 5
                    cards_taken: 3
                    parcels_taken: 1
                    largest_parcel: 3
                    stand_in: false
                    resigned: false
                    open: false
                    away_until: null
                    by_link: false
                    declined: false
                    invitation: null
                    deadline: null
                    absence_left: null
                    rating_change: null
                  - seat: 1
                    name: bo
                    player: h3w6n1zp4e8ys0gb
                    kind: human
                    accepted: true
                    score: 0
                    cards_held: 4
                    cards_taken: 0
                    parcels_taken: 0
                    largest_parcel: 0
                    stand_in: false
                    resigned: false
                    open: false
                    away_until: null
                    by_link: false
                    declined: false
                    invitation: null
                    deadline: '2030-01-04T09:00:00Z'
                    absence_left: null
                    rating_change: null
                  - seat: 2
                    name: house:medium
                    player: null
                    kind: house
                    accepted: true
                    score: 0
                    cards_held: 6
                    cards_taken: 0
                    parcels_taken: 0
                    largest_parcel: 0
                    stand_in: false
                    resigned: false
                    open: false
                    away_until: null
                    by_link: false
                    declined: false
                    invitation: null
                    deadline: null
                    absence_left: null
                    rating_change: null
                  deal:
                    number: 1
                    dealer: 0
                    phase: playing
                    reserve: 4
                    parcel:
                    - JS
                    - QC
                    worth: 2
                    top_by: 1
                    passed:
                    - 2
                    - 0
                    gives_to: left
                    seen:
                    - 9H
                    - 10D
                    - AD
                    - JS
                    - QC
                  to_act:
                  - 1
                  winner: null
                  paused: false
                  on_decline: abandon
                  waits_until: null
                  invite_url: null
                  rematch: null
                  rematch_of: null
                  title: Sunday cards
                  last_message: 3
                  shared: false
                  watch_url: null
                  you:
                    seat: 1
                    hand:
                    - 9C
                    - KC
                    - JD
                    - KH
                    gave:
                    - 9D
                    - QD
                    - 10S
                    received:
                    - KC
                    - 10D
                    - JD
                    last_move: 15
                    order: null
                    order_takes: false
                    turn:
                      id: k3v9x2mq7d-1-17
                      deadline: '2030-01-04T09:00:00Z'
                      pass_takes: true
                      actions:
                      - type: play
                        card: KC
                        turn: k3v9x2mq7d-1-17
                      - type: pass
                        turn: k3v9x2mq7d-1-17
        '401':
          description: '`unauthenticated`: The token is missing, wrong or revoked.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Unauthorized
                status: 401
                code: unauthenticated
                detail: The token is missing, wrong or revoked.
        '422':
          description: '`invalid`: A field is missing, unknown or wrong; `errors` says which.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Unprocessable Entity
                status: 422
                code: invalid
                detail: A field is missing, unknown or wrong; `errors` says which.
        '429':
          description: '`rate_limited`: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Too Many Requests
                status: 429
                code: rate_limited
                detail: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.
        '503':
          description: '`unavailable`: The database cannot be used just now. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Service Unavailable
                status: 503
                code: unavailable
                detail: The database cannot be used just now. Try again after `Retry-After` seconds.
  /v1/games/{game_id}/actions:
    post:
      operationId: act
      tags:
      - Games
      summary: Answer my turn, or resign, return or cancel my order
      description: The answer comes once the action is on disk, and shows the moves of house bots that followed
        it. Sending the same action for the same turn again changes nothing and answers 200, so a retry is always
        safe.
      parameters:
      - in: path
        name: game_id
        schema:
          type: string
        required: true
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/AnyAction'
            example:
              type: play
              card: KC
              turn: k3v9x2mq7d-1-17
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Game'
              example:
                id: k3v9x2mq7d
                created_at: '2030-01-01T08:00:00Z'
                finished_at: null
                status: playing
                seq: 17
                practice: false
                rated: false
                season: null
                turn_seconds: 259200
                rules:
                  climb: any_higher
                  bonus: most_cards
                  empty_hand: leaves
                  giving: left
                  finish: at_once
                  target: 30
                seats:
                - seat: 0
                  name: ann
                  player: 5xq0d8vmr2k7a9tc
                  kind: human
                  accepted: true
                  score: 3
                  cards_held: 5
                  cards_taken: 3
                  parcels_taken: 1
                  largest_parcel: 3
                  stand_in: false
                  resigned: false
                  open: false
                  away_until: null
                  by_link: false
                  declined: false
                  invitation: null
                  deadline: null
                  absence_left: null
                  rating_change: null
                - seat: 1
                  name: bo
                  player: h3w6n1zp4e8ys0gb
                  kind: human
                  accepted: true
                  score: 0
                  cards_held: 4
                  cards_taken: 0
                  parcels_taken: 0
                  largest_parcel: 0
                  stand_in: false
                  resigned: false
                  open: false
                  away_until: null
                  by_link: false
                  declined: false
                  invitation: null
                  deadline: '2030-01-04T09:00:00Z'
                  absence_left: null
                  rating_change: null
                - seat: 2
                  name: house:medium
                  player: null
                  kind: house
                  accepted: true
                  score: 0
                  cards_held: 6
                  cards_taken: 0
                  parcels_taken: 0
                  largest_parcel: 0
                  stand_in: false
                  resigned: false
                  open: false
                  away_until: null
                  by_link: false
                  declined: false
                  invitation: null
                  deadline: null
                  absence_left: null
                  rating_change: null
                deal:
                  number: 1
                  dealer: 0
                  phase: playing
                  reserve: 4
                  parcel:
                  - JS
                  - QC
                  worth: 2
                  top_by: 1
                  passed:
                  - 2
                  - 0
                  gives_to: left
                  seen:
                  - 9H
                  - 10D
                  - AD
                  - JS
                  - QC
                to_act:
                - 1
                winner: null
                paused: false
                on_decline: abandon
                waits_until: null
                invite_url: null
                rematch: null
                rematch_of: null
                title: Sunday cards
                last_message: 3
                shared: false
                watch_url: null
                you:
                  seat: 1
                  hand:
                  - 9C
                  - KC
                  - JD
                  - KH
                  gave:
                  - 9D
                  - QD
                  - 10S
                  received:
                  - KC
                  - 10D
                  - JD
                  last_move: 15
                  order: null
                  order_takes: false
                  turn:
                    id: k3v9x2mq7d-1-17
                    deadline: '2030-01-04T09:00:00Z'
                    pass_takes: true
                    actions:
                    - type: play
                      card: KC
                      turn: k3v9x2mq7d-1-17
                    - type: pass
                      turn: k3v9x2mq7d-1-17
          links:
            act:
              operationId: act
              parameters:
                game_id: $response.body#/id
              requestBody: $response.body#/you/turn/actions/0
        '400':
          description: '`malformed`: The request cannot be read: the body is not JSON, or is nested absurdly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Bad Request
                status: 400
                code: malformed
                detail: 'The request cannot be read: the body is not JSON, or is nested absurdly.'
        '401':
          description: '`unauthenticated`: The token is missing, wrong or revoked.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Unauthorized
                status: 401
                code: unauthenticated
                detail: The token is missing, wrong or revoked.
        '404':
          description: '`not_found`: There is no such thing, or it is not yours.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Not Found
                status: 404
                code: not_found
                detail: There is no such thing, or it is not yours.
        '409':
          description: '`turn_over`: The turn ended with another action; `detail` says which. `not_your_turn`: This
            turn id was never yours, or a hint is asked for out of turn. `game_over`: The game has ended. `resigned`:
            You have given up this seat for good.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Conflict
                status: 409
                code: turn_over
                detail: The turn ended with another action; `detail` says which.
        '413':
          description: '`too_large`: The body is over 64 KiB.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Request Entity Too Large
                status: 413
                code: too_large
                detail: The body is over 64 KiB.
        '422':
          description: '`invalid`: A field is missing, unknown or wrong; `errors` says which. `card_not_held`: You
            do not hold the card. `wrong_colour`: The card''s colour is not the top card''s. `wrong_rank`: The card''s
            rank does not fit on the top card. `wrong_phase`: This turn asks for another kind of action.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Unprocessable Entity
                status: 422
                code: invalid
                detail: A field is missing, unknown or wrong; `errors` says which.
        '429':
          description: '`rate_limited`: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Too Many Requests
                status: 429
                code: rate_limited
                detail: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.
        '503':
          description: '`unavailable`: The database cannot be used just now. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Service Unavailable
                status: 503
                code: unavailable
                detail: The database cannot be used just now. Try again after `Retry-After` seconds.
  /v1/games/{game_id}/events:
    get:
      operationId: list_events
      tags:
      - Games
      summary: A game's events, without what I may not see
      parameters:
      - in: path
        name: game_id
        schema:
          type: string
        required: true
      - in: query
        name: after
        description: Start after this `seq`.
        schema:
          type: integer
          default: 0
          minimum: 0
        required: false
        allowEmptyValue: true
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/EventsPage'
              example:
                events:
                - seq: 15
                  type: card_played
                  at: '2030-01-01T08:40:00Z'
                  seat: 1
                  card: QC
                  next: 2
                - seq: 16
                  type: passed
                  at: '2030-01-01T08:40:00Z'
                  seat: 2
                  next: 0
                next: null
        '401':
          description: '`unauthenticated`: The token is missing, wrong or revoked.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Unauthorized
                status: 401
                code: unauthenticated
                detail: The token is missing, wrong or revoked.
        '404':
          description: '`not_found`: There is no such thing, or it is not yours.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Not Found
                status: 404
                code: not_found
                detail: There is no such thing, or it is not yours.
        '422':
          description: '`invalid`: A field is missing, unknown or wrong; `errors` says which.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Unprocessable Entity
                status: 422
                code: invalid
                detail: A field is missing, unknown or wrong; `errors` says which.
        '429':
          description: '`rate_limited`: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Too Many Requests
                status: 429
                code: rate_limited
                detail: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.
        '503':
          description: '`unavailable`: The database cannot be used just now. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Service Unavailable
                status: 503
                code: unavailable
                detail: The database cannot be used just now. Try again after `Retry-After` seconds.
  /v1/games/{game_id}/story:
    get:
      operationId: get_story
      tags:
      - Games
      summary: A game's events in words
      description: With `after` set to `you.last_move`, this is what happened since I last moved.
      parameters:
      - in: path
        name: game_id
        schema:
          type: string
        required: true
      - in: query
        name: after
        description: Start after this `seq`.
        schema:
          type: integer
          default: 0
          minimum: 0
        required: false
        allowEmptyValue: true
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Story'
              example:
                lines:
                - seq: 17
                  deal: 1
                  type: passed
                  text: ann passed.
                next: null
        '401':
          description: '`unauthenticated`: The token is missing, wrong or revoked.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Unauthorized
                status: 401
                code: unauthenticated
                detail: The token is missing, wrong or revoked.
        '404':
          description: '`not_found`: There is no such thing, or it is not yours.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Not Found
                status: 404
                code: not_found
                detail: There is no such thing, or it is not yours.
        '422':
          description: '`invalid`: A field is missing, unknown or wrong; `errors` says which.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Unprocessable Entity
                status: 422
                code: invalid
                detail: A field is missing, unknown or wrong; `errors` says which.
        '429':
          description: '`rate_limited`: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Too Many Requests
                status: 429
                code: rate_limited
                detail: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.
        '503':
          description: '`unavailable`: The database cannot be used just now. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Service Unavailable
                status: 503
                code: unavailable
                detail: The database cannot be used just now. Try again after `Retry-After` seconds.
  /v1/games/{game_id}/record:
    get:
      operationId: get_record
      tags:
      - Games
      summary: The whole log of a game that is over, with every card shown
      parameters:
      - in: path
        name: game_id
        schema:
          type: string
        required: true
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Record'
              example:
                events:
                - seq: 15
                  type: card_played
                  at: '2030-01-01T08:40:00Z'
                  seat: 1
                  card: QC
                  next: 2
                - seq: 16
                  type: passed
                  at: '2030-01-01T08:40:00Z'
                  seat: 2
                  next: 0
        '401':
          description: '`unauthenticated`: The token is missing, wrong or revoked.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Unauthorized
                status: 401
                code: unauthenticated
                detail: The token is missing, wrong or revoked.
        '404':
          description: '`not_found`: There is no such thing, or it is not yours.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Not Found
                status: 404
                code: not_found
                detail: There is no such thing, or it is not yours.
        '409':
          description: '`game_not_over`: The game has not ended yet.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Conflict
                status: 409
                code: game_not_over
                detail: The game has not ended yet.
        '429':
          description: '`rate_limited`: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Too Many Requests
                status: 429
                code: rate_limited
                detail: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.
        '503':
          description: '`unavailable`: The database cannot be used just now. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Service Unavailable
                status: 503
                code: unavailable
                detail: The database cannot be used just now. Try again after `Retry-After` seconds.
  /v1/games/{game_id}/rules:
    get:
      operationId: get_game_rules
      tags:
      - Games
      summary: How to play, for this game's options
      parameters:
      - in: path
        name: game_id
        schema:
          type: string
        required: true
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Guide'
              example:
                rules:
                  climb: any_higher
                  bonus: most_cards
                  empty_hand: leaves
                  giving: left
                  finish: at_once
                  target: 30
                sections:
                - title: In short
                  paragraphs:
                  - Three players race to 30 points. In turn, you add a higher card of the same colour to a face-up
                    pile, the parcel, or you pass. When everyone passes, the parcel is taken, and scores a point
                    a card.
        '401':
          description: '`unauthenticated`: The token is missing, wrong or revoked.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Unauthorized
                status: 401
                code: unauthenticated
                detail: The token is missing, wrong or revoked.
        '404':
          description: '`not_found`: There is no such thing, or it is not yours.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Not Found
                status: 404
                code: not_found
                detail: There is no such thing, or it is not yours.
        '429':
          description: '`rate_limited`: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Too Many Requests
                status: 429
                code: rate_limited
                detail: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.
        '503':
          description: '`unavailable`: The database cannot be used just now. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Service Unavailable
                status: 503
                code: unavailable
                detail: The database cannot be used just now. Try again after `Retry-After` seconds.
  /v1/rules:
    get:
      operationId: get_rules
      tags:
      - Games
      summary: How to play
      security: []
      parameters:
      - in: query
        name: preset
        description: Which rules to tell.
        schema:
          type: string
          default: standard
          enum:
          - standard
          - shields
          - ''
        required: false
        allowEmptyValue: true
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Guide'
              example:
                rules:
                  climb: any_higher
                  bonus: most_cards
                  empty_hand: leaves
                  giving: left
                  finish: at_once
                  target: 30
                sections:
                - title: In short
                  paragraphs:
                  - Three players race to 30 points. In turn, you add a higher card of the same colour to a face-up
                    pile, the parcel, or you pass. When everyone passes, the parcel is taken, and scores a point
                    a card.
        '422':
          description: '`invalid`: A field is missing, unknown or wrong; `errors` says which.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Unprocessable Entity
                status: 422
                code: invalid
                detail: A field is missing, unknown or wrong; `errors` says which.
        '429':
          description: '`rate_limited`: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Too Many Requests
                status: 429
                code: rate_limited
                detail: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.
        '503':
          description: '`unavailable`: The database cannot be used just now. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Service Unavailable
                status: 503
                code: unavailable
                detail: The database cannot be used just now. Try again after `Retry-After` seconds.
  /v1/lobby:
    get:
      operationId: list_lobby
      tags:
      - Lobby
      summary: Games with an open seat
      description: Each creator's five oldest come first, then each one's next five, and so on. Within such a round,
        those that have waited longest come first. `you` is null. A ladder table is a rated one at which only bots
        sit or are invited.
      parameters:
      - in: query
        name: limit
        description: The most to list; cut to 100.
        schema:
          type: integer
          default: 50
          minimum: 1
        required: false
        allowEmptyValue: true
      - in: query
        name: cursor
        description: '`next` from the page before.'
        schema:
          type: string
          pattern: ^(([0-9]{1,9})-([0-9]{1,18})-([0-9a-z]{10}))?$
        required: false
        allowEmptyValue: true
      - in: query
        name: ladder
        description: Only ladder tables, or none of them. If left out, a bot gets them too, and a person does not.
        schema:
          type: string
          enum:
          - 'true'
          - 'false'
          - ''
        required: false
        allowEmptyValue: true
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/GamesPage'
              example:
                games:
                - id: k3v9x2mq7d
                  created_at: '2030-01-01T08:00:00Z'
                  finished_at: null
                  status: playing
                  seq: 17
                  practice: false
                  rated: false
                  season: null
                  turn_seconds: 259200
                  rules:
                    climb: any_higher
                    bonus: most_cards
                    empty_hand: leaves
                    giving: left
                    finish: at_once
                    target: 30
                  seats:
                  - seat: 0
                    name: ann
                    player: 5xq0d8vmr2k7a9tc
                    kind: human
                    accepted: true
                    score: 3
                    cards_held: 5
                    cards_taken: 3
                    parcels_taken: 1
                    largest_parcel: 3
                    stand_in: false
                    resigned: false
                    open: false
                    away_until: null
                    by_link: false
                    declined: false
                    invitation: null
                    deadline: null
                    absence_left: null
                    rating_change: null
                  - seat: 1
                    name: bo
                    player: h3w6n1zp4e8ys0gb
                    kind: human
                    accepted: true
                    score: 0
                    cards_held: 4
                    cards_taken: 0
                    parcels_taken: 0
                    largest_parcel: 0
                    stand_in: false
                    resigned: false
                    open: false
                    away_until: null
                    by_link: false
                    declined: false
                    invitation: null
                    deadline: '2030-01-04T09:00:00Z'
                    absence_left: null
                    rating_change: null
                  - seat: 2
                    name: house:medium
                    player: null
                    kind: house
                    accepted: true
                    score: 0
                    cards_held: 6
                    cards_taken: 0
                    parcels_taken: 0
                    largest_parcel: 0
                    stand_in: false
                    resigned: false
                    open: false
                    away_until: null
                    by_link: false
                    declined: false
                    invitation: null
                    deadline: null
                    absence_left: null
                    rating_change: null
                  deal:
                    number: 1
                    dealer: 0
                    phase: playing
                    reserve: 4
                    parcel:
                    - JS
                    - QC
                    worth: 2
                    top_by: 1
                    passed:
                    - 2
                    - 0
                    gives_to: left
                    seen:
                    - 9H
                    - 10D
                    - AD
                    - JS
                    - QC
                  to_act:
                  - 1
                  winner: null
                  paused: false
                  on_decline: abandon
                  waits_until: null
                  invite_url: null
                  rematch: null
                  rematch_of: null
                  title: Sunday cards
                  last_message: 3
                  shared: false
                  watch_url: null
                  you:
                    seat: 1
                    hand:
                    - 9C
                    - KC
                    - JD
                    - KH
                    gave:
                    - 9D
                    - QD
                    - 10S
                    received:
                    - KC
                    - 10D
                    - JD
                    last_move: 15
                    order: null
                    order_takes: false
                    turn:
                      id: k3v9x2mq7d-1-17
                      deadline: '2030-01-04T09:00:00Z'
                      pass_takes: true
                      actions:
                      - type: play
                        card: KC
                        turn: k3v9x2mq7d-1-17
                      - type: pass
                        turn: k3v9x2mq7d-1-17
                next: null
        '401':
          description: '`unauthenticated`: The token is missing, wrong or revoked.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Unauthorized
                status: 401
                code: unauthenticated
                detail: The token is missing, wrong or revoked.
        '422':
          description: '`invalid`: A field is missing, unknown or wrong; `errors` says which.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Unprocessable Entity
                status: 422
                code: invalid
                detail: A field is missing, unknown or wrong; `errors` says which.
        '429':
          description: '`rate_limited`: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Too Many Requests
                status: 429
                code: rate_limited
                detail: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.
        '503':
          description: '`unavailable`: The database cannot be used just now. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Service Unavailable
                status: 503
                code: unavailable
                detail: The database cannot be used just now. Try again after `Retry-After` seconds.
  /v1/games/{game_id}/join:
    post:
      operationId: join_game
      tags:
      - Lobby
      summary: Take an open seat
      description: If I have turned down or given up a seat here that is still empty, I get that one back.
      parameters:
      - in: path
        name: game_id
        schema:
          type: string
        required: true
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Game'
              example:
                id: k3v9x2mq7d
                created_at: '2030-01-01T08:00:00Z'
                finished_at: null
                status: playing
                seq: 17
                practice: false
                rated: false
                season: null
                turn_seconds: 259200
                rules:
                  climb: any_higher
                  bonus: most_cards
                  empty_hand: leaves
                  giving: left
                  finish: at_once
                  target: 30
                seats:
                - seat: 0
                  name: ann
                  player: 5xq0d8vmr2k7a9tc
                  kind: human
                  accepted: true
                  score: 3
                  cards_held: 5
                  cards_taken: 3
                  parcels_taken: 1
                  largest_parcel: 3
                  stand_in: false
                  resigned: false
                  open: false
                  away_until: null
                  by_link: false
                  declined: false
                  invitation: null
                  deadline: null
                  absence_left: null
                  rating_change: null
                - seat: 1
                  name: bo
                  player: h3w6n1zp4e8ys0gb
                  kind: human
                  accepted: true
                  score: 0
                  cards_held: 4
                  cards_taken: 0
                  parcels_taken: 0
                  largest_parcel: 0
                  stand_in: false
                  resigned: false
                  open: false
                  away_until: null
                  by_link: false
                  declined: false
                  invitation: null
                  deadline: '2030-01-04T09:00:00Z'
                  absence_left: null
                  rating_change: null
                - seat: 2
                  name: house:medium
                  player: null
                  kind: house
                  accepted: true
                  score: 0
                  cards_held: 6
                  cards_taken: 0
                  parcels_taken: 0
                  largest_parcel: 0
                  stand_in: false
                  resigned: false
                  open: false
                  away_until: null
                  by_link: false
                  declined: false
                  invitation: null
                  deadline: null
                  absence_left: null
                  rating_change: null
                deal:
                  number: 1
                  dealer: 0
                  phase: playing
                  reserve: 4
                  parcel:
                  - JS
                  - QC
                  worth: 2
                  top_by: 1
                  passed:
                  - 2
                  - 0
                  gives_to: left
                  seen:
                  - 9H
                  - 10D
                  - AD
                  - JS
                  - QC
                to_act:
                - 1
                winner: null
                paused: false
                on_decline: abandon
                waits_until: null
                invite_url: null
                rematch: null
                rematch_of: null
                title: Sunday cards
                last_message: 3
                shared: false
                watch_url: null
                you:
                  seat: 1
                  hand:
                  - 9C
                  - KC
                  - JD
                  - KH
                  gave:
                  - 9D
                  - QD
                  - 10S
                  received:
                  - KC
                  - 10D
                  - JD
                  last_move: 15
                  order: null
                  order_takes: false
                  turn:
                    id: k3v9x2mq7d-1-17
                    deadline: '2030-01-04T09:00:00Z'
                    pass_takes: true
                    actions:
                    - type: play
                      card: KC
                      turn: k3v9x2mq7d-1-17
                    - type: pass
                      turn: k3v9x2mq7d-1-17
        '401':
          description: '`unauthenticated`: The token is missing, wrong or revoked.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Unauthorized
                status: 401
                code: unauthenticated
                detail: The token is missing, wrong or revoked.
        '404':
          description: '`not_found`: There is no such thing, or it is not yours.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Not Found
                status: 404
                code: not_found
                detail: There is no such thing, or it is not yours.
        '409':
          description: '`game_over`: The game has ended. `no_open_seat`: The seat is taken. `already_seated`: You
            have a seat in this game, or would have two. `too_many`: There are as many of these as there may be;
            `detail` says what to do.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Conflict
                status: 409
                code: game_over
                detail: The game has ended.
        '429':
          description: '`rate_limited`: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Too Many Requests
                status: 429
                code: rate_limited
                detail: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.
        '503':
          description: '`unavailable`: The database cannot be used just now. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Service Unavailable
                status: 503
                code: unavailable
                detail: The database cannot be used just now. Try again after `Retry-After` seconds.
  /v1/invites/{token}:
    get:
      operationId: get_invite
      tags:
      - Lobby
      summary: The table that a link invites to
      description: '`token` is the end of its `invite_url`. `you` is null. Looking changes nothing.'
      security: []
      parameters:
      - in: path
        name: token
        schema:
          type: string
        required: true
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Game'
              example:
                id: k3v9x2mq7d
                created_at: '2030-01-01T08:00:00Z'
                finished_at: null
                status: playing
                seq: 17
                practice: false
                rated: false
                season: null
                turn_seconds: 259200
                rules:
                  climb: any_higher
                  bonus: most_cards
                  empty_hand: leaves
                  giving: left
                  finish: at_once
                  target: 30
                seats:
                - seat: 0
                  name: ann
                  player: 5xq0d8vmr2k7a9tc
                  kind: human
                  accepted: true
                  score: 3
                  cards_held: 5
                  cards_taken: 3
                  parcels_taken: 1
                  largest_parcel: 3
                  stand_in: false
                  resigned: false
                  open: false
                  away_until: null
                  by_link: false
                  declined: false
                  invitation: null
                  deadline: null
                  absence_left: null
                  rating_change: null
                - seat: 1
                  name: bo
                  player: h3w6n1zp4e8ys0gb
                  kind: human
                  accepted: true
                  score: 0
                  cards_held: 4
                  cards_taken: 0
                  parcels_taken: 0
                  largest_parcel: 0
                  stand_in: false
                  resigned: false
                  open: false
                  away_until: null
                  by_link: false
                  declined: false
                  invitation: null
                  deadline: '2030-01-04T09:00:00Z'
                  absence_left: null
                  rating_change: null
                - seat: 2
                  name: house:medium
                  player: null
                  kind: house
                  accepted: true
                  score: 0
                  cards_held: 6
                  cards_taken: 0
                  parcels_taken: 0
                  largest_parcel: 0
                  stand_in: false
                  resigned: false
                  open: false
                  away_until: null
                  by_link: false
                  declined: false
                  invitation: null
                  deadline: null
                  absence_left: null
                  rating_change: null
                deal:
                  number: 1
                  dealer: 0
                  phase: playing
                  reserve: 4
                  parcel:
                  - JS
                  - QC
                  worth: 2
                  top_by: 1
                  passed:
                  - 2
                  - 0
                  gives_to: left
                  seen:
                  - 9H
                  - 10D
                  - AD
                  - JS
                  - QC
                to_act:
                - 1
                winner: null
                paused: false
                on_decline: abandon
                waits_until: null
                invite_url: null
                rematch: null
                rematch_of: null
                title: Sunday cards
                last_message: 3
                shared: false
                watch_url: null
                you:
                  seat: 1
                  hand:
                  - 9C
                  - KC
                  - JD
                  - KH
                  gave:
                  - 9D
                  - QD
                  - 10S
                  received:
                  - KC
                  - 10D
                  - JD
                  last_move: 15
                  order: null
                  order_takes: false
                  turn:
                    id: k3v9x2mq7d-1-17
                    deadline: '2030-01-04T09:00:00Z'
                    pass_takes: true
                    actions:
                    - type: play
                      card: KC
                      turn: k3v9x2mq7d-1-17
                    - type: pass
                      turn: k3v9x2mq7d-1-17
        '404':
          description: '`not_found`: There is no such thing, or it is not yours.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Not Found
                status: 404
                code: not_found
                detail: There is no such thing, or it is not yours.
        '409':
          description: '`no_open_seat`: The seat is taken.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Conflict
                status: 409
                code: no_open_seat
                detail: The seat is taken.
        '429':
          description: '`rate_limited`: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Too Many Requests
                status: 429
                code: rate_limited
                detail: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.
        '503':
          description: '`unavailable`: The database cannot be used just now. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Service Unavailable
                status: 503
                code: unavailable
                detail: The database cannot be used just now. Try again after `Retry-After` seconds.
  /v1/invites/{token}/join:
    post:
      operationId: join_by_link
      tags:
      - Lobby
      summary: Take a seat by a link
      description: A repeat changes nothing. If I am also invited to this game, I take that seat and leave the link's
        free.
      parameters:
      - in: path
        name: token
        schema:
          type: string
        required: true
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Game'
              example:
                id: k3v9x2mq7d
                created_at: '2030-01-01T08:00:00Z'
                finished_at: null
                status: playing
                seq: 17
                practice: false
                rated: false
                season: null
                turn_seconds: 259200
                rules:
                  climb: any_higher
                  bonus: most_cards
                  empty_hand: leaves
                  giving: left
                  finish: at_once
                  target: 30
                seats:
                - seat: 0
                  name: ann
                  player: 5xq0d8vmr2k7a9tc
                  kind: human
                  accepted: true
                  score: 3
                  cards_held: 5
                  cards_taken: 3
                  parcels_taken: 1
                  largest_parcel: 3
                  stand_in: false
                  resigned: false
                  open: false
                  away_until: null
                  by_link: false
                  declined: false
                  invitation: null
                  deadline: null
                  absence_left: null
                  rating_change: null
                - seat: 1
                  name: bo
                  player: h3w6n1zp4e8ys0gb
                  kind: human
                  accepted: true
                  score: 0
                  cards_held: 4
                  cards_taken: 0
                  parcels_taken: 0
                  largest_parcel: 0
                  stand_in: false
                  resigned: false
                  open: false
                  away_until: null
                  by_link: false
                  declined: false
                  invitation: null
                  deadline: '2030-01-04T09:00:00Z'
                  absence_left: null
                  rating_change: null
                - seat: 2
                  name: house:medium
                  player: null
                  kind: house
                  accepted: true
                  score: 0
                  cards_held: 6
                  cards_taken: 0
                  parcels_taken: 0
                  largest_parcel: 0
                  stand_in: false
                  resigned: false
                  open: false
                  away_until: null
                  by_link: false
                  declined: false
                  invitation: null
                  deadline: null
                  absence_left: null
                  rating_change: null
                deal:
                  number: 1
                  dealer: 0
                  phase: playing
                  reserve: 4
                  parcel:
                  - JS
                  - QC
                  worth: 2
                  top_by: 1
                  passed:
                  - 2
                  - 0
                  gives_to: left
                  seen:
                  - 9H
                  - 10D
                  - AD
                  - JS
                  - QC
                to_act:
                - 1
                winner: null
                paused: false
                on_decline: abandon
                waits_until: null
                invite_url: null
                rematch: null
                rematch_of: null
                title: Sunday cards
                last_message: 3
                shared: false
                watch_url: null
                you:
                  seat: 1
                  hand:
                  - 9C
                  - KC
                  - JD
                  - KH
                  gave:
                  - 9D
                  - QD
                  - 10S
                  received:
                  - KC
                  - 10D
                  - JD
                  last_move: 15
                  order: null
                  order_takes: false
                  turn:
                    id: k3v9x2mq7d-1-17
                    deadline: '2030-01-04T09:00:00Z'
                    pass_takes: true
                    actions:
                    - type: play
                      card: KC
                      turn: k3v9x2mq7d-1-17
                    - type: pass
                      turn: k3v9x2mq7d-1-17
        '401':
          description: '`unauthenticated`: The token is missing, wrong or revoked.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Unauthorized
                status: 401
                code: unauthenticated
                detail: The token is missing, wrong or revoked.
        '404':
          description: '`not_found`: There is no such thing, or it is not yours.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Not Found
                status: 404
                code: not_found
                detail: There is no such thing, or it is not yours.
        '409':
          description: '`no_open_seat`: The seat is taken. `already_seated`: You have a seat in this game, or would
            have two. `too_many`: There are as many of these as there may be; `detail` says what to do.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Conflict
                status: 409
                code: no_open_seat
                detail: The seat is taken.
        '429':
          description: '`rate_limited`: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Too Many Requests
                status: 429
                code: rate_limited
                detail: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.
        '503':
          description: '`unavailable`: The database cannot be used just now. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Service Unavailable
                status: 503
                code: unavailable
                detail: The database cannot be used just now. Try again after `Retry-After` seconds.
  /v1/games/{game_id}/stand:
    post:
      operationId: stand_up
      tags:
      - Lobby
      summary: Give up my seat before the deal
      description: A seat from the lobby or a link is offered there again, and `you` is then null. For any other,
        the creator is asked to fill it. My messages in this game are deleted.
      parameters:
      - in: path
        name: game_id
        schema:
          type: string
        required: true
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Game'
              example:
                id: k3v9x2mq7d
                created_at: '2030-01-01T08:00:00Z'
                finished_at: null
                status: playing
                seq: 17
                practice: false
                rated: false
                season: null
                turn_seconds: 259200
                rules:
                  climb: any_higher
                  bonus: most_cards
                  empty_hand: leaves
                  giving: left
                  finish: at_once
                  target: 30
                seats:
                - seat: 0
                  name: ann
                  player: 5xq0d8vmr2k7a9tc
                  kind: human
                  accepted: true
                  score: 3
                  cards_held: 5
                  cards_taken: 3
                  parcels_taken: 1
                  largest_parcel: 3
                  stand_in: false
                  resigned: false
                  open: false
                  away_until: null
                  by_link: false
                  declined: false
                  invitation: null
                  deadline: null
                  absence_left: null
                  rating_change: null
                - seat: 1
                  name: bo
                  player: h3w6n1zp4e8ys0gb
                  kind: human
                  accepted: true
                  score: 0
                  cards_held: 4
                  cards_taken: 0
                  parcels_taken: 0
                  largest_parcel: 0
                  stand_in: false
                  resigned: false
                  open: false
                  away_until: null
                  by_link: false
                  declined: false
                  invitation: null
                  deadline: '2030-01-04T09:00:00Z'
                  absence_left: null
                  rating_change: null
                - seat: 2
                  name: house:medium
                  player: null
                  kind: house
                  accepted: true
                  score: 0
                  cards_held: 6
                  cards_taken: 0
                  parcels_taken: 0
                  largest_parcel: 0
                  stand_in: false
                  resigned: false
                  open: false
                  away_until: null
                  by_link: false
                  declined: false
                  invitation: null
                  deadline: null
                  absence_left: null
                  rating_change: null
                deal:
                  number: 1
                  dealer: 0
                  phase: playing
                  reserve: 4
                  parcel:
                  - JS
                  - QC
                  worth: 2
                  top_by: 1
                  passed:
                  - 2
                  - 0
                  gives_to: left
                  seen:
                  - 9H
                  - 10D
                  - AD
                  - JS
                  - QC
                to_act:
                - 1
                winner: null
                paused: false
                on_decline: abandon
                waits_until: null
                invite_url: null
                rematch: null
                rematch_of: null
                title: Sunday cards
                last_message: 3
                shared: false
                watch_url: null
                you:
                  seat: 1
                  hand:
                  - 9C
                  - KC
                  - JD
                  - KH
                  gave:
                  - 9D
                  - QD
                  - 10S
                  received:
                  - KC
                  - 10D
                  - JD
                  last_move: 15
                  order: null
                  order_takes: false
                  turn:
                    id: k3v9x2mq7d-1-17
                    deadline: '2030-01-04T09:00:00Z'
                    pass_takes: true
                    actions:
                    - type: play
                      card: KC
                      turn: k3v9x2mq7d-1-17
                    - type: pass
                      turn: k3v9x2mq7d-1-17
        '401':
          description: '`unauthenticated`: The token is missing, wrong or revoked.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Unauthorized
                status: 401
                code: unauthenticated
                detail: The token is missing, wrong or revoked.
        '404':
          description: '`not_found`: There is no such thing, or it is not yours.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Not Found
                status: 404
                code: not_found
                detail: There is no such thing, or it is not yours.
        '409':
          description: '`game_over`: The game has ended. `game_started`: The cards have been dealt. `resigned`:
            You have given up this seat for good. `not_seated`: Only a player who has taken their seat may do this.
            `not_guest`: You started this game. Call it off instead.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Conflict
                status: 409
                code: game_over
                detail: The game has ended.
        '429':
          description: '`rate_limited`: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Too Many Requests
                status: 429
                code: rate_limited
                detail: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.
        '503':
          description: '`unavailable`: The database cannot be used just now. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Service Unavailable
                status: 503
                code: unavailable
                detail: The database cannot be used just now. Try again after `Retry-After` seconds.
  /v1/games/{game_id}/cancel:
    post:
      operationId: call_off_game
      tags:
      - Lobby
      summary: Call off a waiting game that I started
      parameters:
      - in: path
        name: game_id
        schema:
          type: string
        required: true
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Game'
              example:
                id: k3v9x2mq7d
                created_at: '2030-01-01T08:00:00Z'
                finished_at: null
                status: playing
                seq: 17
                practice: false
                rated: false
                season: null
                turn_seconds: 259200
                rules:
                  climb: any_higher
                  bonus: most_cards
                  empty_hand: leaves
                  giving: left
                  finish: at_once
                  target: 30
                seats:
                - seat: 0
                  name: ann
                  player: 5xq0d8vmr2k7a9tc
                  kind: human
                  accepted: true
                  score: 3
                  cards_held: 5
                  cards_taken: 3
                  parcels_taken: 1
                  largest_parcel: 3
                  stand_in: false
                  resigned: false
                  open: false
                  away_until: null
                  by_link: false
                  declined: false
                  invitation: null
                  deadline: null
                  absence_left: null
                  rating_change: null
                - seat: 1
                  name: bo
                  player: h3w6n1zp4e8ys0gb
                  kind: human
                  accepted: true
                  score: 0
                  cards_held: 4
                  cards_taken: 0
                  parcels_taken: 0
                  largest_parcel: 0
                  stand_in: false
                  resigned: false
                  open: false
                  away_until: null
                  by_link: false
                  declined: false
                  invitation: null
                  deadline: '2030-01-04T09:00:00Z'
                  absence_left: null
                  rating_change: null
                - seat: 2
                  name: house:medium
                  player: null
                  kind: house
                  accepted: true
                  score: 0
                  cards_held: 6
                  cards_taken: 0
                  parcels_taken: 0
                  largest_parcel: 0
                  stand_in: false
                  resigned: false
                  open: false
                  away_until: null
                  by_link: false
                  declined: false
                  invitation: null
                  deadline: null
                  absence_left: null
                  rating_change: null
                deal:
                  number: 1
                  dealer: 0
                  phase: playing
                  reserve: 4
                  parcel:
                  - JS
                  - QC
                  worth: 2
                  top_by: 1
                  passed:
                  - 2
                  - 0
                  gives_to: left
                  seen:
                  - 9H
                  - 10D
                  - AD
                  - JS
                  - QC
                to_act:
                - 1
                winner: null
                paused: false
                on_decline: abandon
                waits_until: null
                invite_url: null
                rematch: null
                rematch_of: null
                title: Sunday cards
                last_message: 3
                shared: false
                watch_url: null
                you:
                  seat: 1
                  hand:
                  - 9C
                  - KC
                  - JD
                  - KH
                  gave:
                  - 9D
                  - QD
                  - 10S
                  received:
                  - KC
                  - 10D
                  - JD
                  last_move: 15
                  order: null
                  order_takes: false
                  turn:
                    id: k3v9x2mq7d-1-17
                    deadline: '2030-01-04T09:00:00Z'
                    pass_takes: true
                    actions:
                    - type: play
                      card: KC
                      turn: k3v9x2mq7d-1-17
                    - type: pass
                      turn: k3v9x2mq7d-1-17
        '401':
          description: '`unauthenticated`: The token is missing, wrong or revoked.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Unauthorized
                status: 401
                code: unauthenticated
                detail: The token is missing, wrong or revoked.
        '403':
          description: '`not_creator`: Only the player who started the game may do this.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Forbidden
                status: 403
                code: not_creator
                detail: Only the player who started the game may do this.
        '404':
          description: '`not_found`: There is no such thing, or it is not yours.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Not Found
                status: 404
                code: not_found
                detail: There is no such thing, or it is not yours.
        '409':
          description: '`game_over`: The game has ended. `game_started`: The cards have been dealt.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Conflict
                status: 409
                code: game_over
                detail: The game has ended.
        '429':
          description: '`rate_limited`: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Too Many Requests
                status: 429
                code: rate_limited
                detail: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.
        '503':
          description: '`unavailable`: The database cannot be used just now. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Service Unavailable
                status: 503
                code: unavailable
                detail: The database cannot be used just now. Try again after `Retry-After` seconds.
  /v1/games/{game_id}/fill:
    post:
      operationId: fill_seat
      tags:
      - Lobby
      summary: Give a seat in my game that is not taken to someone else
      description: Whoever loses an invitation is told, and the others keep their seats. Unless it goes to a house
        bot, the table then waits seven days from now. A repeat changes nothing.
      parameters:
      - in: path
        name: game_id
        schema:
          type: string
        required: true
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Filling'
            example:
              opponent: house:medium
              seat: 2
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Game'
              example:
                id: k3v9x2mq7d
                created_at: '2030-01-01T08:00:00Z'
                finished_at: null
                status: playing
                seq: 17
                practice: false
                rated: false
                season: null
                turn_seconds: 259200
                rules:
                  climb: any_higher
                  bonus: most_cards
                  empty_hand: leaves
                  giving: left
                  finish: at_once
                  target: 30
                seats:
                - seat: 0
                  name: ann
                  player: 5xq0d8vmr2k7a9tc
                  kind: human
                  accepted: true
                  score: 3
                  cards_held: 5
                  cards_taken: 3
                  parcels_taken: 1
                  largest_parcel: 3
                  stand_in: false
                  resigned: false
                  open: false
                  away_until: null
                  by_link: false
                  declined: false
                  invitation: null
                  deadline: null
                  absence_left: null
                  rating_change: null
                - seat: 1
                  name: bo
                  player: h3w6n1zp4e8ys0gb
                  kind: human
                  accepted: true
                  score: 0
                  cards_held: 4
                  cards_taken: 0
                  parcels_taken: 0
                  largest_parcel: 0
                  stand_in: false
                  resigned: false
                  open: false
                  away_until: null
                  by_link: false
                  declined: false
                  invitation: null
                  deadline: '2030-01-04T09:00:00Z'
                  absence_left: null
                  rating_change: null
                - seat: 2
                  name: house:medium
                  player: null
                  kind: house
                  accepted: true
                  score: 0
                  cards_held: 6
                  cards_taken: 0
                  parcels_taken: 0
                  largest_parcel: 0
                  stand_in: false
                  resigned: false
                  open: false
                  away_until: null
                  by_link: false
                  declined: false
                  invitation: null
                  deadline: null
                  absence_left: null
                  rating_change: null
                deal:
                  number: 1
                  dealer: 0
                  phase: playing
                  reserve: 4
                  parcel:
                  - JS
                  - QC
                  worth: 2
                  top_by: 1
                  passed:
                  - 2
                  - 0
                  gives_to: left
                  seen:
                  - 9H
                  - 10D
                  - AD
                  - JS
                  - QC
                to_act:
                - 1
                winner: null
                paused: false
                on_decline: abandon
                waits_until: null
                invite_url: null
                rematch: null
                rematch_of: null
                title: Sunday cards
                last_message: 3
                shared: false
                watch_url: null
                you:
                  seat: 1
                  hand:
                  - 9C
                  - KC
                  - JD
                  - KH
                  gave:
                  - 9D
                  - QD
                  - 10S
                  received:
                  - KC
                  - 10D
                  - JD
                  last_move: 15
                  order: null
                  order_takes: false
                  turn:
                    id: k3v9x2mq7d-1-17
                    deadline: '2030-01-04T09:00:00Z'
                    pass_takes: true
                    actions:
                    - type: play
                      card: KC
                      turn: k3v9x2mq7d-1-17
                    - type: pass
                      turn: k3v9x2mq7d-1-17
        '400':
          description: '`malformed`: The request cannot be read: the body is not JSON, or is nested absurdly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Bad Request
                status: 400
                code: malformed
                detail: 'The request cannot be read: the body is not JSON, or is nested absurdly.'
        '401':
          description: '`unauthenticated`: The token is missing, wrong or revoked.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Unauthorized
                status: 401
                code: unauthenticated
                detail: The token is missing, wrong or revoked.
        '403':
          description: '`email_not_confirmed`: Inviting by address needs a confirmed address of your own. `not_creator`:
            Only the player who started the game may do this.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Forbidden
                status: 403
                code: email_not_confirmed
                detail: Inviting by address needs a confirmed address of your own.
        '404':
          description: '`not_found`: There is no such thing, or it is not yours.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Not Found
                status: 404
                code: not_found
                detail: There is no such thing, or it is not yours.
        '409':
          description: '`game_over`: The game has ended. `game_started`: The cards have been dealt. `no_open_seat`:
            The seat is taken. `too_many`: There are as many of these as there may be; `detail` says what to do.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Conflict
                status: 409
                code: game_over
                detail: The game has ended.
        '413':
          description: '`too_large`: The body is over 64 KiB.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Request Entity Too Large
                status: 413
                code: too_large
                detail: The body is over 64 KiB.
        '422':
          description: '`invalid`: A field is missing, unknown or wrong; `errors` says which. `unknown_player`:
            No player or house bot has this name.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Unprocessable Entity
                status: 422
                code: invalid
                detail: A field is missing, unknown or wrong; `errors` says which.
        '429':
          description: '`rate_limited`: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Too Many Requests
                status: 429
                code: rate_limited
                detail: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.
        '503':
          description: '`unavailable`: The database cannot be used just now. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Service Unavailable
                status: 503
                code: unavailable
                detail: The database cannot be used just now. Try again after `Retry-After` seconds.
  /v1/games/{game_id}/rematch:
    get:
      operationId: get_rematch
      tags:
      - Lobby
      summary: How a game's latest rematch stands
      description: All three players see the same, even one whose seat in it has gone to someone else.
      parameters:
      - in: path
        name: game_id
        schema:
          type: string
        required: true
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RematchState'
              example:
                rematch:
                  id: w7c2r5ys8n
                  status: waiting
                  dealt: false
                  asked_by: 0
                  seats:
                  - seat: 0
                    name: ann
                    state: joined
                    may_join: false
                  - seat: 1
                    name: bo
                    state: asked
                    may_join: true
                  - seat: 2
                    name: house:medium
                    state: joined
                    may_join: false
        '401':
          description: '`unauthenticated`: The token is missing, wrong or revoked.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Unauthorized
                status: 401
                code: unauthenticated
                detail: The token is missing, wrong or revoked.
        '404':
          description: '`not_found`: There is no such thing, or it is not yours.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Not Found
                status: 404
                code: not_found
                detail: There is no such thing, or it is not yours.
        '429':
          description: '`rate_limited`: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Too Many Requests
                status: 429
                code: rate_limited
                detail: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.
        '503':
          description: '`unavailable`: The database cannot be used just now. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Service Unavailable
                status: 503
                code: unavailable
                detail: The database cannot be used just now. Try again after `Retry-After` seconds.
    post:
      operationId: ask_for_rematch
      tags:
      - Lobby
      summary: Play again with the same players and rules
      description: The first to ask takes seat 0 and invites the others. Whoever asks later gets the same game,
        and accepts it. Once that one is off, asking invites them to another.
      parameters:
      - in: path
        name: game_id
        schema:
          type: string
        required: true
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Game'
              example:
                id: k3v9x2mq7d
                created_at: '2030-01-01T08:00:00Z'
                finished_at: null
                status: playing
                seq: 17
                practice: false
                rated: false
                season: null
                turn_seconds: 259200
                rules:
                  climb: any_higher
                  bonus: most_cards
                  empty_hand: leaves
                  giving: left
                  finish: at_once
                  target: 30
                seats:
                - seat: 0
                  name: ann
                  player: 5xq0d8vmr2k7a9tc
                  kind: human
                  accepted: true
                  score: 3
                  cards_held: 5
                  cards_taken: 3
                  parcels_taken: 1
                  largest_parcel: 3
                  stand_in: false
                  resigned: false
                  open: false
                  away_until: null
                  by_link: false
                  declined: false
                  invitation: null
                  deadline: null
                  absence_left: null
                  rating_change: null
                - seat: 1
                  name: bo
                  player: h3w6n1zp4e8ys0gb
                  kind: human
                  accepted: true
                  score: 0
                  cards_held: 4
                  cards_taken: 0
                  parcels_taken: 0
                  largest_parcel: 0
                  stand_in: false
                  resigned: false
                  open: false
                  away_until: null
                  by_link: false
                  declined: false
                  invitation: null
                  deadline: '2030-01-04T09:00:00Z'
                  absence_left: null
                  rating_change: null
                - seat: 2
                  name: house:medium
                  player: null
                  kind: house
                  accepted: true
                  score: 0
                  cards_held: 6
                  cards_taken: 0
                  parcels_taken: 0
                  largest_parcel: 0
                  stand_in: false
                  resigned: false
                  open: false
                  away_until: null
                  by_link: false
                  declined: false
                  invitation: null
                  deadline: null
                  absence_left: null
                  rating_change: null
                deal:
                  number: 1
                  dealer: 0
                  phase: playing
                  reserve: 4
                  parcel:
                  - JS
                  - QC
                  worth: 2
                  top_by: 1
                  passed:
                  - 2
                  - 0
                  gives_to: left
                  seen:
                  - 9H
                  - 10D
                  - AD
                  - JS
                  - QC
                to_act:
                - 1
                winner: null
                paused: false
                on_decline: abandon
                waits_until: null
                invite_url: null
                rematch: null
                rematch_of: null
                title: Sunday cards
                last_message: 3
                shared: false
                watch_url: null
                you:
                  seat: 1
                  hand:
                  - 9C
                  - KC
                  - JD
                  - KH
                  gave:
                  - 9D
                  - QD
                  - 10S
                  received:
                  - KC
                  - 10D
                  - JD
                  last_move: 15
                  order: null
                  order_takes: false
                  turn:
                    id: k3v9x2mq7d-1-17
                    deadline: '2030-01-04T09:00:00Z'
                    pass_takes: true
                    actions:
                    - type: play
                      card: KC
                      turn: k3v9x2mq7d-1-17
                    - type: pass
                      turn: k3v9x2mq7d-1-17
        '401':
          description: '`unauthenticated`: The token is missing, wrong or revoked.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Unauthorized
                status: 401
                code: unauthenticated
                detail: The token is missing, wrong or revoked.
        '404':
          description: '`not_found`: There is no such thing, or it is not yours.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Not Found
                status: 404
                code: not_found
                detail: There is no such thing, or it is not yours.
        '409':
          description: '`game_not_over`: The game has not ended yet. `no_rematch`: A seat of this game has no player
            to ask, or the rematch goes on without you. `too_many`: There are as many of these as there may be;
            `detail` says what to do.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Conflict
                status: 409
                code: game_not_over
                detail: The game has not ended yet.
        '429':
          description: '`rate_limited`: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Too Many Requests
                status: 429
                code: rate_limited
                detail: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.
        '503':
          description: '`unavailable`: The database cannot be used just now. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Service Unavailable
                status: 503
                code: unavailable
                detail: The database cannot be used just now. Try again after `Retry-After` seconds.
  /v1/games/{game_id}/messages:
    post:
      operationId: say
      tags:
      - Talk
      summary: Say something to the other players
      description: Talk is not an event, and leaves `seq` alone. It is open from when I take my seat, and after
        the game has ended.
      parameters:
      - in: path
        name: game_id
        schema:
          type: string
        required: true
      - in: header
        name: Idempotency-Key
        description: A repeat in this game with my same key and text returns the same message; with another text
          it is refused. A key is forgotten when its message is deleted.
        schema:
          type: string
          maxLength: 255
          pattern: ^[^\x00]*$
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewMessage'
            example:
              text: Well played!
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Message'
              example:
                id: 3
                seat: 0
                at: '2030-01-01T08:41:00Z'
                text: Well played!
          links:
            delete_message:
              operationId: delete_message
              parameters:
                game_id: $request.path.game_id
                message_id: $response.body#/id
        '400':
          description: '`malformed`: The request cannot be read: the body is not JSON, or is nested absurdly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Bad Request
                status: 400
                code: malformed
                detail: 'The request cannot be read: the body is not JSON, or is nested absurdly.'
        '401':
          description: '`unauthenticated`: The token is missing, wrong or revoked.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Unauthorized
                status: 401
                code: unauthenticated
                detail: The token is missing, wrong or revoked.
        '404':
          description: '`not_found`: There is no such thing, or it is not yours.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Not Found
                status: 404
                code: not_found
                detail: There is no such thing, or it is not yours.
        '409':
          description: '`not_seated`: Only a player who has taken their seat may do this. `too_many`: There are
            as many of these as there may be; `detail` says what to do.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Conflict
                status: 409
                code: not_seated
                detail: Only a player who has taken their seat may do this.
        '413':
          description: '`too_large`: The body is over 64 KiB.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Request Entity Too Large
                status: 413
                code: too_large
                detail: The body is over 64 KiB.
        '422':
          description: '`invalid`: A field is missing, unknown or wrong; `errors` says which.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Unprocessable Entity
                status: 422
                code: invalid
                detail: A field is missing, unknown or wrong; `errors` says which.
        '429':
          description: '`rate_limited`: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Too Many Requests
                status: 429
                code: rate_limited
                detail: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.
        '503':
          description: '`unavailable`: The database cannot be used just now. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Service Unavailable
                status: 503
                code: unavailable
                detail: The database cannot be used just now. Try again after `Retry-After` seconds.
    get:
      operationId: list_messages
      tags:
      - Talk
      summary: A game's talk, oldest first
      description: Players whom I have muted are left out. Until I take my seat, there is only the creator's note,
        without its links.
      parameters:
      - in: path
        name: game_id
        schema:
          type: string
        required: true
      - in: query
        name: after
        description: Start after the message with this id.
        schema:
          type: integer
          default: 0
          minimum: 0
        required: false
        allowEmptyValue: true
      - in: query
        name: limit
        description: The most to list; cut to 100.
        schema:
          type: integer
          default: 100
          minimum: 1
        required: false
        allowEmptyValue: true
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/MessagesPage'
              example:
                messages:
                - id: 3
                  seat: 0
                  at: '2030-01-01T08:41:00Z'
                  text: Well played!
                next: null
        '401':
          description: '`unauthenticated`: The token is missing, wrong or revoked.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Unauthorized
                status: 401
                code: unauthenticated
                detail: The token is missing, wrong or revoked.
        '404':
          description: '`not_found`: There is no such thing, or it is not yours.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Not Found
                status: 404
                code: not_found
                detail: There is no such thing, or it is not yours.
        '422':
          description: '`invalid`: A field is missing, unknown or wrong; `errors` says which.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Unprocessable Entity
                status: 422
                code: invalid
                detail: A field is missing, unknown or wrong; `errors` says which.
        '429':
          description: '`rate_limited`: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Too Many Requests
                status: 429
                code: rate_limited
                detail: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.
        '503':
          description: '`unavailable`: The database cannot be used just now. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Service Unavailable
                status: 503
                code: unavailable
                detail: The database cannot be used just now. Try again after `Retry-After` seconds.
  /v1/games/{game_id}/messages/{message_id}:
    delete:
      operationId: delete_message
      tags:
      - Talk
      summary: Delete a message of mine
      description: Mail that has carried it cannot be called back.
      parameters:
      - in: path
        name: game_id
        schema:
          type: string
        required: true
      - in: path
        name: message_id
        schema:
          type: string
        required: true
      responses:
        '204':
          description: No Content
        '401':
          description: '`unauthenticated`: The token is missing, wrong or revoked.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Unauthorized
                status: 401
                code: unauthenticated
                detail: The token is missing, wrong or revoked.
        '404':
          description: '`not_found`: There is no such thing, or it is not yours.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Not Found
                status: 404
                code: not_found
                detail: There is no such thing, or it is not yours.
        '429':
          description: '`rate_limited`: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Too Many Requests
                status: 429
                code: rate_limited
                detail: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.
        '503':
          description: '`unavailable`: The database cannot be used just now. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Service Unavailable
                status: 503
                code: unavailable
                detail: The database cannot be used just now. Try again after `Retry-After` seconds.
  /v1/me/mutes:
    get:
      operationId: list_mutes
      tags:
      - Talk
      summary: The players whom I have muted, by their present names
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Mutes'
              example:
                mutes:
                - name: cy
        '401':
          description: '`unauthenticated`: The token is missing, wrong or revoked.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Unauthorized
                status: 401
                code: unauthenticated
                detail: The token is missing, wrong or revoked.
        '429':
          description: '`rate_limited`: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Too Many Requests
                status: 429
                code: rate_limited
                detail: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.
        '503':
          description: '`unavailable`: The database cannot be used just now. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Service Unavailable
                status: 503
                code: unavailable
                detail: The database cannot be used just now. Try again after `Retry-After` seconds.
  /v1/me/mutes/{name}:
    put:
      operationId: mute
      tags:
      - Talk
      summary: Mute a player
      description: I get no talk or invitation from them, under any later name, and they cannot tell. Turns and
        results still come.
      parameters:
      - in: path
        name: name
        schema:
          type: string
        description: The names `.` and `..` are written `~.` and `~..`.
        required: true
      responses:
        '204':
          description: No Content
        '401':
          description: '`unauthenticated`: The token is missing, wrong or revoked.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Unauthorized
                status: 401
                code: unauthenticated
                detail: The token is missing, wrong or revoked.
        '404':
          description: '`not_found`: There is no such thing, or it is not yours.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Not Found
                status: 404
                code: not_found
                detail: There is no such thing, or it is not yours.
        '409':
          description: '`too_many`: There are as many of these as there may be; `detail` says what to do.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Conflict
                status: 409
                code: too_many
                detail: There are as many of these as there may be; `detail` says what to do.
        '422':
          description: '`invalid`: A field is missing, unknown or wrong; `errors` says which.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Unprocessable Entity
                status: 422
                code: invalid
                detail: A field is missing, unknown or wrong; `errors` says which.
        '429':
          description: '`rate_limited`: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Too Many Requests
                status: 429
                code: rate_limited
                detail: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.
        '503':
          description: '`unavailable`: The database cannot be used just now. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Service Unavailable
                status: 503
                code: unavailable
                detail: The database cannot be used just now. Try again after `Retry-After` seconds.
    delete:
      operationId: unmute
      tags:
      - Talk
      summary: Unmute a player
      description: What they said meanwhile can be read again, and their invitations that are still open are among
        my turns.
      parameters:
      - in: path
        name: name
        schema:
          type: string
        description: The names `.` and `..` are written `~.` and `~..`.
        required: true
      responses:
        '204':
          description: No Content
        '401':
          description: '`unauthenticated`: The token is missing, wrong or revoked.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Unauthorized
                status: 401
                code: unauthenticated
                detail: The token is missing, wrong or revoked.
        '404':
          description: '`not_found`: There is no such thing, or it is not yours.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Not Found
                status: 404
                code: not_found
                detail: There is no such thing, or it is not yours.
        '422':
          description: '`invalid`: A field is missing, unknown or wrong; `errors` says which.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Unprocessable Entity
                status: 422
                code: invalid
                detail: A field is missing, unknown or wrong; `errors` says which.
        '429':
          description: '`rate_limited`: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Too Many Requests
                status: 429
                code: rate_limited
                detail: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.
        '503':
          description: '`unavailable`: The database cannot be used just now. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Service Unavailable
                status: 503
                code: unavailable
                detail: The database cannot be used just now. Try again after `Retry-After` seconds.
  /v1/games/{game_id}/share:
    post:
      operationId: share_game
      tags:
      - Watching
      summary: Share a game
      description: The link is the same for all its players, until one of them ends it. It shows no hand while the
        game runs, and every card once it is over. It gives no seat and no talk.
      parameters:
      - in: path
        name: game_id
        schema:
          type: string
        required: true
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Share'
              example:
                url: https://cards.example.org/watch/k3v9x2mq7d1h6t0c4w8n2r5y7b9e3g
        '401':
          description: '`unauthenticated`: The token is missing, wrong or revoked.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Unauthorized
                status: 401
                code: unauthenticated
                detail: The token is missing, wrong or revoked.
        '404':
          description: '`not_found`: There is no such thing, or it is not yours.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Not Found
                status: 404
                code: not_found
                detail: There is no such thing, or it is not yours.
        '409':
          description: '`not_seated`: Only a player who has taken their seat may do this.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Conflict
                status: 409
                code: not_seated
                detail: Only a player who has taken their seat may do this.
        '429':
          description: '`rate_limited`: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Too Many Requests
                status: 429
                code: rate_limited
                detail: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.
        '503':
          description: '`unavailable`: The database cannot be used just now. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Service Unavailable
                status: 503
                code: unavailable
                detail: The database cannot be used just now. Try again after `Retry-After` seconds.
    delete:
      operationId: end_share
      tags:
      - Watching
      summary: End a game's link
      description: Whoever made it. That link never works again. For a game that is not shared, this changes nothing.
      parameters:
      - in: path
        name: game_id
        schema:
          type: string
        required: true
      responses:
        '204':
          description: No Content
        '401':
          description: '`unauthenticated`: The token is missing, wrong or revoked.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Unauthorized
                status: 401
                code: unauthenticated
                detail: The token is missing, wrong or revoked.
        '404':
          description: '`not_found`: There is no such thing, or it is not yours.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Not Found
                status: 404
                code: not_found
                detail: There is no such thing, or it is not yours.
        '409':
          description: '`not_seated`: Only a player who has taken their seat may do this.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Conflict
                status: 409
                code: not_seated
                detail: Only a player who has taken their seat may do this.
        '429':
          description: '`rate_limited`: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Too Many Requests
                status: 429
                code: rate_limited
                detail: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.
        '503':
          description: '`unavailable`: The database cannot be used just now. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Service Unavailable
                status: 503
                code: unavailable
                detail: The database cannot be used just now. Try again after `Retry-After` seconds.
  /v1/shared/{token}:
    get:
      operationId: get_shared_game
      tags:
      - Watching
      summary: A shared game, or wait for it to move
      description: '`you` is null, and so are absences, deadlines, rematches and the names of those who are only
        invited. When the link is ended, a request that waits is answered with 404.'
      security: []
      parameters:
      - in: path
        name: token
        schema:
          type: string
        required: true
      - in: query
        name: after
        description: Answer as soon as `seq` is past this.
        schema:
          type: integer
          default: 0
          minimum: 0
        required: false
        allowEmptyValue: true
      - in: query
        name: wait
        description: Seconds to wait; cut to 50.
        schema:
          type: number
          default: 0.0
          minimum: 0.0
        required: false
        allowEmptyValue: true
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Game'
              example:
                id: k3v9x2mq7d
                created_at: '2030-01-01T08:00:00Z'
                finished_at: null
                status: playing
                seq: 17
                practice: false
                rated: false
                season: null
                turn_seconds: 259200
                rules:
                  climb: any_higher
                  bonus: most_cards
                  empty_hand: leaves
                  giving: left
                  finish: at_once
                  target: 30
                seats:
                - seat: 0
                  name: ann
                  player: 5xq0d8vmr2k7a9tc
                  kind: human
                  accepted: true
                  score: 3
                  cards_held: 5
                  cards_taken: 3
                  parcels_taken: 1
                  largest_parcel: 3
                  stand_in: false
                  resigned: false
                  open: false
                  away_until: null
                  by_link: false
                  declined: false
                  invitation: null
                  deadline: null
                  absence_left: null
                  rating_change: null
                - seat: 1
                  name: bo
                  player: h3w6n1zp4e8ys0gb
                  kind: human
                  accepted: true
                  score: 0
                  cards_held: 4
                  cards_taken: 0
                  parcels_taken: 0
                  largest_parcel: 0
                  stand_in: false
                  resigned: false
                  open: false
                  away_until: null
                  by_link: false
                  declined: false
                  invitation: null
                  deadline: '2030-01-04T09:00:00Z'
                  absence_left: null
                  rating_change: null
                - seat: 2
                  name: house:medium
                  player: null
                  kind: house
                  accepted: true
                  score: 0
                  cards_held: 6
                  cards_taken: 0
                  parcels_taken: 0
                  largest_parcel: 0
                  stand_in: false
                  resigned: false
                  open: false
                  away_until: null
                  by_link: false
                  declined: false
                  invitation: null
                  deadline: null
                  absence_left: null
                  rating_change: null
                deal:
                  number: 1
                  dealer: 0
                  phase: playing
                  reserve: 4
                  parcel:
                  - JS
                  - QC
                  worth: 2
                  top_by: 1
                  passed:
                  - 2
                  - 0
                  gives_to: left
                  seen:
                  - 9H
                  - 10D
                  - AD
                  - JS
                  - QC
                to_act:
                - 1
                winner: null
                paused: false
                on_decline: abandon
                waits_until: null
                invite_url: null
                rematch: null
                rematch_of: null
                title: Sunday cards
                last_message: 3
                shared: false
                watch_url: null
                you:
                  seat: 1
                  hand:
                  - 9C
                  - KC
                  - JD
                  - KH
                  gave:
                  - 9D
                  - QD
                  - 10S
                  received:
                  - KC
                  - 10D
                  - JD
                  last_move: 15
                  order: null
                  order_takes: false
                  turn:
                    id: k3v9x2mq7d-1-17
                    deadline: '2030-01-04T09:00:00Z'
                    pass_takes: true
                    actions:
                    - type: play
                      card: KC
                      turn: k3v9x2mq7d-1-17
                    - type: pass
                      turn: k3v9x2mq7d-1-17
        '404':
          description: '`not_found`: There is no such thing, or it is not yours.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Not Found
                status: 404
                code: not_found
                detail: There is no such thing, or it is not yours.
        '422':
          description: '`invalid`: A field is missing, unknown or wrong; `errors` says which.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Unprocessable Entity
                status: 422
                code: invalid
                detail: A field is missing, unknown or wrong; `errors` says which.
        '429':
          description: '`rate_limited`: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Too Many Requests
                status: 429
                code: rate_limited
                detail: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.
        '503':
          description: '`unavailable`: The database cannot be used just now. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Service Unavailable
                status: 503
                code: unavailable
                detail: The database cannot be used just now. Try again after `Retry-After` seconds.
  /v1/shared/{token}/events:
    get:
      operationId: list_shared_events
      tags:
      - Watching
      summary: A shared game's events, with only what everyone sees
      security: []
      parameters:
      - in: path
        name: token
        schema:
          type: string
        required: true
      - in: query
        name: after
        description: Start after this `seq`.
        schema:
          type: integer
          default: 0
          minimum: 0
        required: false
        allowEmptyValue: true
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/EventsPage'
              example:
                events:
                - seq: 15
                  type: card_played
                  at: '2030-01-01T08:40:00Z'
                  seat: 1
                  card: QC
                  next: 2
                - seq: 16
                  type: passed
                  at: '2030-01-01T08:40:00Z'
                  seat: 2
                  next: 0
                next: null
        '404':
          description: '`not_found`: There is no such thing, or it is not yours.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Not Found
                status: 404
                code: not_found
                detail: There is no such thing, or it is not yours.
        '422':
          description: '`invalid`: A field is missing, unknown or wrong; `errors` says which.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Unprocessable Entity
                status: 422
                code: invalid
                detail: A field is missing, unknown or wrong; `errors` says which.
        '429':
          description: '`rate_limited`: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Too Many Requests
                status: 429
                code: rate_limited
                detail: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.
        '503':
          description: '`unavailable`: The database cannot be used just now. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Service Unavailable
                status: 503
                code: unavailable
                detail: The database cannot be used just now. Try again after `Retry-After` seconds.
  /v1/shared/{token}/story:
    get:
      operationId: get_shared_story
      tags:
      - Watching
      summary: A shared game's events in words
      security: []
      parameters:
      - in: path
        name: token
        schema:
          type: string
        required: true
      - in: query
        name: after
        description: Start after this `seq`.
        schema:
          type: integer
          default: 0
          minimum: 0
        required: false
        allowEmptyValue: true
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Story'
              example:
                lines:
                - seq: 17
                  deal: 1
                  type: passed
                  text: ann passed.
                next: null
        '404':
          description: '`not_found`: There is no such thing, or it is not yours.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Not Found
                status: 404
                code: not_found
                detail: There is no such thing, or it is not yours.
        '422':
          description: '`invalid`: A field is missing, unknown or wrong; `errors` says which.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Unprocessable Entity
                status: 422
                code: invalid
                detail: A field is missing, unknown or wrong; `errors` says which.
        '429':
          description: '`rate_limited`: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Too Many Requests
                status: 429
                code: rate_limited
                detail: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.
        '503':
          description: '`unavailable`: The database cannot be used just now. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Service Unavailable
                status: 503
                code: unavailable
                detail: The database cannot be used just now. Try again after `Retry-After` seconds.
  /v1/shared/{token}/record:
    get:
      operationId: get_shared_record
      tags:
      - Watching
      summary: The whole log of a shared game that is over, with every card shown
      security: []
      parameters:
      - in: path
        name: token
        schema:
          type: string
        required: true
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Record'
              example:
                events:
                - seq: 15
                  type: card_played
                  at: '2030-01-01T08:40:00Z'
                  seat: 1
                  card: QC
                  next: 2
                - seq: 16
                  type: passed
                  at: '2030-01-01T08:40:00Z'
                  seat: 2
                  next: 0
        '404':
          description: '`not_found`: There is no such thing, or it is not yours.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Not Found
                status: 404
                code: not_found
                detail: There is no such thing, or it is not yours.
        '409':
          description: '`game_not_over`: The game has not ended yet.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Conflict
                status: 409
                code: game_not_over
                detail: The game has not ended yet.
        '429':
          description: '`rate_limited`: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Too Many Requests
                status: 429
                code: rate_limited
                detail: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.
        '503':
          description: '`unavailable`: The database cannot be used just now. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Service Unavailable
                status: 503
                code: unavailable
                detail: The database cannot be used just now. Try again after `Retry-After` seconds.
  /v1/games/{game_id}/review:
    get:
      operationId: get_review
      tags:
      - Reviews and hints
      summary: My decisions in a game that is over, judged
      description: 'The first request starts the work, and is answered with 202: ask again after `Retry-After` seconds.
        Each chance assumes master play from there on, and is judged only from what I could know at the time.'
      parameters:
      - in: path
        name: game_id
        schema:
          type: string
        required: true
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Review'
              example:
                seat: 0
                won: false
                rough: false
                costliest:
                - 17
                decisions:
                - seq: 17
                  deal: 1
                  hand:
                  - 9D
                  - JH
                  - KC
                  - AH
                  top: QC
                  worth: 2
                  pass_takes: false
                  chosen:
                    type: play
                    card: KC
                  win_chance: 0.2914
                  options:
                  - action:
                      type: pass
                    win_chance: 0.3702
                  - action:
                      type: play
                      card: KC
                    win_chance: 0.2914
                  loss: 0.0788
                  noise: 0.03
                  mistake: true
                  by: you
        '202':
          description: Not yet.
          headers:
            Retry-After:
              description: The seconds after which to ask again.
              required: true
              schema:
                type: integer
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Note'
              example:
                detail: It is being worked out.
        '401':
          description: '`unauthenticated`: The token is missing, wrong or revoked.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Unauthorized
                status: 401
                code: unauthenticated
                detail: The token is missing, wrong or revoked.
        '404':
          description: '`not_found`: There is no such thing, or it is not yours.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Not Found
                status: 404
                code: not_found
                detail: There is no such thing, or it is not yours.
        '409':
          description: '`game_not_over`: The game has not ended yet.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Conflict
                status: 409
                code: game_not_over
                detail: The game has not ended yet.
        '429':
          description: '`rate_limited`: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Too Many Requests
                status: 429
                code: rate_limited
                detail: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.
        '503':
          description: '`unavailable`: The database cannot be used just now. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Service Unavailable
                status: 503
                code: unavailable
                detail: The database cannot be used just now. Try again after `Retry-After` seconds.
  /v1/games/{game_id}/hint:
    get:
      operationId: get_hint
      tags:
      - Reviews and hints
      summary: What the master would do in my turn
      description: 'Only in a game against the house alone. Nothing is played: post `action` to play it.'
      parameters:
      - in: path
        name: game_id
        schema:
          type: string
        required: true
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Hint'
              example:
                action:
                  type: play
                  card: KC
                  turn: k3v9x2mq7d-1-17
        '401':
          description: '`unauthenticated`: The token is missing, wrong or revoked.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Unauthorized
                status: 401
                code: unauthenticated
                detail: The token is missing, wrong or revoked.
        '404':
          description: '`not_found`: There is no such thing, or it is not yours.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Not Found
                status: 404
                code: not_found
                detail: There is no such thing, or it is not yours.
        '409':
          description: '`not_your_turn`: This turn id was never yours, or a hint is asked for out of turn. `game_over`:
            The game has ended. `no_hints`: Hints are only for an unrated game against the house alone.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Conflict
                status: 409
                code: not_your_turn
                detail: This turn id was never yours, or a hint is asked for out of turn.
        '429':
          description: '`rate_limited`: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Too Many Requests
                status: 429
                code: rate_limited
                detail: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.
        '503':
          description: '`unavailable`: The database cannot be used just now. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Service Unavailable
                status: 503
                code: unavailable
                detail: The database cannot be used just now. Try again after `Retry-After` seconds.
  /v1/leaderboard:
    get:
      operationId: get_leaderboard
      tags:
      - Ratings
      summary: Those who have played rated games, best first
      parameters:
      - in: query
        name: kind
        description: People, or bots with the house bots among them.
        schema:
          type: string
          default: human
          enum:
          - human
          - bot
          - ''
        required: false
        allowEmptyValue: true
      - in: query
        name: limit
        description: The most to list; cut to 100.
        schema:
          type: integer
          default: 50
          minimum: 1
        required: false
        allowEmptyValue: true
      - in: query
        name: cursor
        description: '`next` from the page before.'
        schema:
          type: string
          pattern: ^((-?[0-9]{1,6})\.([0-9a-z]{1,16}))?$
        required: false
        allowEmptyValue: true
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Leaderboard'
              example:
                players:
                - player: 5xq0d8vmr2k7a9tc
                  name: ann
                  kind: human
                  rating: 1620
                  deviation: 71
                  provisional: false
                  games: 19
                  wins: 9
                next: null
        '401':
          description: '`unauthenticated`: The token is missing, wrong or revoked.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Unauthorized
                status: 401
                code: unauthenticated
                detail: The token is missing, wrong or revoked.
        '404':
          description: '`not_found`: There is no such thing, or it is not yours.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Not Found
                status: 404
                code: not_found
                detail: There is no such thing, or it is not yours.
        '422':
          description: '`invalid`: A field is missing, unknown or wrong; `errors` says which.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Unprocessable Entity
                status: 422
                code: invalid
                detail: A field is missing, unknown or wrong; `errors` says which.
        '429':
          description: '`rate_limited`: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Too Many Requests
                status: 429
                code: rate_limited
                detail: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.
        '503':
          description: '`unavailable`: The database cannot be used just now. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Service Unavailable
                status: 503
                code: unavailable
                detail: The database cannot be used just now. Try again after `Retry-After` seconds.
  /v1/players/{name}:
    get:
      operationId: get_player
      tags:
      - Ratings
      summary: A player's rating, and my record against them
      description: For myself, a house bot, anyone on a leaderboard and anyone in a club of mine.
      parameters:
      - in: path
        name: name
        schema:
          type: string
        description: The names `.` and `..` are written `~.` and `~..`.
        required: true
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PlayerProfile'
              example:
                player: 5xq0d8vmr2k7a9tc
                name: ann
                kind: human
                rating: 1620
                deviation: 71
                provisional: false
                games: 19
                wins: 9
                record:
                  games: 4
                  ahead: 1
                  level: 0
                  behind: 3
        '401':
          description: '`unauthenticated`: The token is missing, wrong or revoked.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Unauthorized
                status: 401
                code: unauthenticated
                detail: The token is missing, wrong or revoked.
        '404':
          description: '`not_found`: There is no such thing, or it is not yours.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Not Found
                status: 404
                code: not_found
                detail: There is no such thing, or it is not yours.
        '429':
          description: '`rate_limited`: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Too Many Requests
                status: 429
                code: rate_limited
                detail: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.
        '503':
          description: '`unavailable`: The database cannot be used just now. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Service Unavailable
                status: 503
                code: unavailable
                detail: The database cannot be used just now. Try again after `Retry-After` seconds.
  /v1/players/{name}/ratings:
    get:
      operationId: list_ratings
      tags:
      - Ratings
      summary: A player's rating after each rated game, newest first
      description: A house bot's rating is fixed, so its list is empty.
      parameters:
      - in: path
        name: name
        schema:
          type: string
        description: The names `.` and `..` are written `~.` and `~..`.
        required: true
      - in: query
        name: limit
        description: The most to list; cut to 100.
        schema:
          type: integer
          default: 100
          minimum: 1
        required: false
        allowEmptyValue: true
      - in: query
        name: cursor
        description: '`next` from the page before.'
        schema:
          type: string
          pattern: ^([0-9]{1,9})?$
        required: false
        allowEmptyValue: true
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RatingHistory'
              example:
                ratings:
                - number: 19
                  at: '2030-01-01T09:00:00Z'
                  game: k3v9x2mq7d
                  before: 1603
                  rating: 1620
                  deviation: 71
                  provisional: false
                next: null
        '401':
          description: '`unauthenticated`: The token is missing, wrong or revoked.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Unauthorized
                status: 401
                code: unauthenticated
                detail: The token is missing, wrong or revoked.
        '404':
          description: '`not_found`: There is no such thing, or it is not yours.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Not Found
                status: 404
                code: not_found
                detail: There is no such thing, or it is not yours.
        '422':
          description: '`invalid`: A field is missing, unknown or wrong; `errors` says which.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Unprocessable Entity
                status: 422
                code: invalid
                detail: A field is missing, unknown or wrong; `errors` says which.
        '429':
          description: '`rate_limited`: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Too Many Requests
                status: 429
                code: rate_limited
                detail: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.
        '503':
          description: '`unavailable`: The database cannot be used just now. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Service Unavailable
                status: 503
                code: unavailable
                detail: The database cannot be used just now. Try again after `Retry-After` seconds.
  /v1/clubs:
    post:
      operationId: create_club
      tags:
      - Clubs
      summary: Make a club
      description: I am its organiser and its first member. With no key, the same name again within ten seconds
        gives the same club.
      parameters:
      - in: header
        name: Idempotency-Key
        description: A repeat with my same key and name returns the same club; with another it is refused.
        schema:
          type: string
          maxLength: 255
          pattern: ^[^\x00]*$
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewClub'
            example:
              name: Sunday club
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Club'
              example:
                id: c8m2x5vq7r
                name: Sunday club
                created_at: '2030-01-01T08:00:00Z'
                organiser: ann
                members:
                - ann
                - bo
                - cy
                sitting_out:
                - cy
                invite_url: https://parcellus.example/clubs/join/an-example-and-no-real-token
                invitations:
                - id: n4d9w1ks6t
                  to: di@example.org
                  state: open
                  expires_at: '2030-01-31T08:05:00Z'
        '400':
          description: '`malformed`: The request cannot be read: the body is not JSON, or is nested absurdly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Bad Request
                status: 400
                code: malformed
                detail: 'The request cannot be read: the body is not JSON, or is nested absurdly.'
        '401':
          description: '`unauthenticated`: The token is missing, wrong or revoked.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Unauthorized
                status: 401
                code: unauthenticated
                detail: The token is missing, wrong or revoked.
        '409':
          description: '`too_many`: There are as many of these as there may be; `detail` says what to do.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Conflict
                status: 409
                code: too_many
                detail: There are as many of these as there may be; `detail` says what to do.
        '413':
          description: '`too_large`: The body is over 64 KiB.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Request Entity Too Large
                status: 413
                code: too_large
                detail: The body is over 64 KiB.
        '422':
          description: '`invalid`: A field is missing, unknown or wrong; `errors` says which.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Unprocessable Entity
                status: 422
                code: invalid
                detail: A field is missing, unknown or wrong; `errors` says which.
        '429':
          description: '`rate_limited`: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Too Many Requests
                status: 429
                code: rate_limited
                detail: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.
        '503':
          description: '`unavailable`: The database cannot be used just now. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Service Unavailable
                status: 503
                code: unavailable
                detail: The database cannot be used just now. Try again after `Retry-After` seconds.
    get:
      operationId: list_clubs
      tags:
      - Clubs
      summary: My clubs, oldest first
      parameters:
      - in: query
        name: limit
        description: The most to list; cut to 100.
        schema:
          type: integer
          default: 50
          minimum: 1
        required: false
        allowEmptyValue: true
      - in: query
        name: cursor
        description: '`next` from the page before.'
        schema:
          type: string
          pattern: ^([0-9]{20}[0-9a-z]+)?$
        required: false
        allowEmptyValue: true
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ClubsPage'
              example:
                clubs:
                - id: c8m2x5vq7r
                  name: Sunday club
                  created_at: '2030-01-01T08:00:00Z'
                  organiser: ann
                  members:
                  - ann
                  - bo
                  - cy
                  sitting_out:
                  - cy
                  invite_url: https://parcellus.example/clubs/join/an-example-and-no-real-token
                  invitations:
                  - id: n4d9w1ks6t
                    to: di@example.org
                    state: open
                    expires_at: '2030-01-31T08:05:00Z'
                next: null
        '401':
          description: '`unauthenticated`: The token is missing, wrong or revoked.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Unauthorized
                status: 401
                code: unauthenticated
                detail: The token is missing, wrong or revoked.
        '422':
          description: '`invalid`: A field is missing, unknown or wrong; `errors` says which.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Unprocessable Entity
                status: 422
                code: invalid
                detail: A field is missing, unknown or wrong; `errors` says which.
        '429':
          description: '`rate_limited`: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Too Many Requests
                status: 429
                code: rate_limited
                detail: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.
        '503':
          description: '`unavailable`: The database cannot be used just now. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Service Unavailable
                status: 503
                code: unavailable
                detail: The database cannot be used just now. Try again after `Retry-After` seconds.
  /v1/clubs/{club_id}:
    get:
      operationId: get_club
      tags:
      - Clubs
      summary: A club that I am in
      parameters:
      - in: path
        name: club_id
        schema:
          type: string
        required: true
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Club'
              example:
                id: c8m2x5vq7r
                name: Sunday club
                created_at: '2030-01-01T08:00:00Z'
                organiser: ann
                members:
                - ann
                - bo
                - cy
                sitting_out:
                - cy
                invite_url: https://parcellus.example/clubs/join/an-example-and-no-real-token
                invitations:
                - id: n4d9w1ks6t
                  to: di@example.org
                  state: open
                  expires_at: '2030-01-31T08:05:00Z'
        '401':
          description: '`unauthenticated`: The token is missing, wrong or revoked.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Unauthorized
                status: 401
                code: unauthenticated
                detail: The token is missing, wrong or revoked.
        '404':
          description: '`not_found`: There is no such thing, or it is not yours.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Not Found
                status: 404
                code: not_found
                detail: There is no such thing, or it is not yours.
        '429':
          description: '`rate_limited`: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Too Many Requests
                status: 429
                code: rate_limited
                detail: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.
        '503':
          description: '`unavailable`: The database cannot be used just now. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Service Unavailable
                status: 503
                code: unavailable
                detail: The database cannot be used just now. Try again after `Retry-After` seconds.
    patch:
      operationId: change_club
      tags:
      - Clubs
      summary: Rename my club, or hand it on
      parameters:
      - in: path
        name: club_id
        schema:
          type: string
        required: true
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ClubChanges'
            example:
              name: Monday club
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Club'
              example:
                id: c8m2x5vq7r
                name: Sunday club
                created_at: '2030-01-01T08:00:00Z'
                organiser: ann
                members:
                - ann
                - bo
                - cy
                sitting_out:
                - cy
                invite_url: https://parcellus.example/clubs/join/an-example-and-no-real-token
                invitations:
                - id: n4d9w1ks6t
                  to: di@example.org
                  state: open
                  expires_at: '2030-01-31T08:05:00Z'
        '400':
          description: '`malformed`: The request cannot be read: the body is not JSON, or is nested absurdly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Bad Request
                status: 400
                code: malformed
                detail: 'The request cannot be read: the body is not JSON, or is nested absurdly.'
        '401':
          description: '`unauthenticated`: The token is missing, wrong or revoked.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Unauthorized
                status: 401
                code: unauthenticated
                detail: The token is missing, wrong or revoked.
        '403':
          description: '`not_organiser`: Only the club''s organiser may do this.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Forbidden
                status: 403
                code: not_organiser
                detail: Only the club's organiser may do this.
        '404':
          description: '`not_found`: There is no such thing, or it is not yours.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Not Found
                status: 404
                code: not_found
                detail: There is no such thing, or it is not yours.
        '413':
          description: '`too_large`: The body is over 64 KiB.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Request Entity Too Large
                status: 413
                code: too_large
                detail: The body is over 64 KiB.
        '422':
          description: '`invalid`: A field is missing, unknown or wrong; `errors` says which.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Unprocessable Entity
                status: 422
                code: invalid
                detail: A field is missing, unknown or wrong; `errors` says which.
        '429':
          description: '`rate_limited`: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Too Many Requests
                status: 429
                code: rate_limited
                detail: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.
        '503':
          description: '`unavailable`: The database cannot be used just now. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Service Unavailable
                status: 503
                code: unavailable
                detail: The database cannot be used just now. Try again after `Retry-After` seconds.
  /v1/clubs/{club_id}/link:
    post:
      operationId: renew_club_link
      tags:
      - Clubs
      summary: Give my club a new link
      description: The one before it ends. Invitations by address stay open.
      parameters:
      - in: path
        name: club_id
        schema:
          type: string
        required: true
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Club'
              example:
                id: c8m2x5vq7r
                name: Sunday club
                created_at: '2030-01-01T08:00:00Z'
                organiser: ann
                members:
                - ann
                - bo
                - cy
                sitting_out:
                - cy
                invite_url: https://parcellus.example/clubs/join/an-example-and-no-real-token
                invitations:
                - id: n4d9w1ks6t
                  to: di@example.org
                  state: open
                  expires_at: '2030-01-31T08:05:00Z'
        '401':
          description: '`unauthenticated`: The token is missing, wrong or revoked.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Unauthorized
                status: 401
                code: unauthenticated
                detail: The token is missing, wrong or revoked.
        '403':
          description: '`not_organiser`: Only the club''s organiser may do this.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Forbidden
                status: 403
                code: not_organiser
                detail: Only the club's organiser may do this.
        '404':
          description: '`not_found`: There is no such thing, or it is not yours.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Not Found
                status: 404
                code: not_found
                detail: There is no such thing, or it is not yours.
        '429':
          description: '`rate_limited`: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Too Many Requests
                status: 429
                code: rate_limited
                detail: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.
        '503':
          description: '`unavailable`: The database cannot be used just now. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Service Unavailable
                status: 503
                code: unavailable
                detail: The database cannot be used just now. Try again after `Retry-After` seconds.
  /v1/club-invites/{token}:
    get:
      operationId: get_club_invite
      tags:
      - Clubs
      summary: The club that a link invites to
      description: '`token` is the end of its `invite_url`. Looking changes nothing.'
      security: []
      parameters:
      - in: path
        name: token
        schema:
          type: string
        required: true
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ClubPreview'
              example:
                name: Sunday club
                organiser: ann
                member_count: 3
        '404':
          description: '`not_found`: There is no such thing, or it is not yours.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Not Found
                status: 404
                code: not_found
                detail: There is no such thing, or it is not yours.
        '429':
          description: '`rate_limited`: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Too Many Requests
                status: 429
                code: rate_limited
                detail: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.
        '503':
          description: '`unavailable`: The database cannot be used just now. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Service Unavailable
                status: 503
                code: unavailable
                detail: The database cannot be used just now. Try again after `Retry-After` seconds.
  /v1/club-invites/{token}/join:
    post:
      operationId: join_club
      tags:
      - Clubs
      summary: Join a club by its link
      description: That is consent to be seated in its seasons, rated ones too. A repeat changes nothing.
      parameters:
      - in: path
        name: token
        schema:
          type: string
        required: true
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Club'
              example:
                id: c8m2x5vq7r
                name: Sunday club
                created_at: '2030-01-01T08:00:00Z'
                organiser: ann
                members:
                - ann
                - bo
                - cy
                sitting_out:
                - cy
                invite_url: https://parcellus.example/clubs/join/an-example-and-no-real-token
                invitations:
                - id: n4d9w1ks6t
                  to: di@example.org
                  state: open
                  expires_at: '2030-01-31T08:05:00Z'
        '401':
          description: '`unauthenticated`: The token is missing, wrong or revoked.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Unauthorized
                status: 401
                code: unauthenticated
                detail: The token is missing, wrong or revoked.
        '403':
          description: '`removed`: You were removed from this club, and need a newer link or invitation.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Forbidden
                status: 403
                code: removed
                detail: You were removed from this club, and need a newer link or invitation.
        '404':
          description: '`not_found`: There is no such thing, or it is not yours.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Not Found
                status: 404
                code: not_found
                detail: There is no such thing, or it is not yours.
        '409':
          description: '`too_many`: There are as many of these as there may be; `detail` says what to do.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Conflict
                status: 409
                code: too_many
                detail: There are as many of these as there may be; `detail` says what to do.
        '429':
          description: '`rate_limited`: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Too Many Requests
                status: 429
                code: rate_limited
                detail: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.
        '503':
          description: '`unavailable`: The database cannot be used just now. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Service Unavailable
                status: 503
                code: unavailable
                detail: The database cannot be used just now. Try again after `Retry-After` seconds.
  /v1/clubs/{club_id}/invitations:
    post:
      operationId: invite_to_club
      tags:
      - Clubs
      summary: Invite people to my club by e-mail
      description: An address whose invitation is open is mailed again only if that is a day old. My own address
        is skipped, and so is a member's who has lately joined by an invitation to it. A list with nothing else
        is refused.
      parameters:
      - in: path
        name: club_id
        schema:
          type: string
        required: true
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ClubInvitations'
            example:
              addresses:
              - di@example.org
              - ed@example.org
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Club'
              example:
                id: c8m2x5vq7r
                name: Sunday club
                created_at: '2030-01-01T08:00:00Z'
                organiser: ann
                members:
                - ann
                - bo
                - cy
                sitting_out:
                - cy
                invite_url: https://parcellus.example/clubs/join/an-example-and-no-real-token
                invitations:
                - id: n4d9w1ks6t
                  to: di@example.org
                  state: open
                  expires_at: '2030-01-31T08:05:00Z'
        '400':
          description: '`malformed`: The request cannot be read: the body is not JSON, or is nested absurdly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Bad Request
                status: 400
                code: malformed
                detail: 'The request cannot be read: the body is not JSON, or is nested absurdly.'
        '401':
          description: '`unauthenticated`: The token is missing, wrong or revoked.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Unauthorized
                status: 401
                code: unauthenticated
                detail: The token is missing, wrong or revoked.
        '403':
          description: '`email_not_confirmed`: Inviting by address needs a confirmed address of your own. `not_organiser`:
            Only the club''s organiser may do this.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Forbidden
                status: 403
                code: email_not_confirmed
                detail: Inviting by address needs a confirmed address of your own.
        '404':
          description: '`not_found`: There is no such thing, or it is not yours.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Not Found
                status: 404
                code: not_found
                detail: There is no such thing, or it is not yours.
        '409':
          description: '`too_many`: There are as many of these as there may be; `detail` says what to do.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Conflict
                status: 409
                code: too_many
                detail: There are as many of these as there may be; `detail` says what to do.
        '413':
          description: '`too_large`: The body is over 64 KiB.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Request Entity Too Large
                status: 413
                code: too_large
                detail: The body is over 64 KiB.
        '422':
          description: '`invalid`: A field is missing, unknown or wrong; `errors` says which.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Unprocessable Entity
                status: 422
                code: invalid
                detail: A field is missing, unknown or wrong; `errors` says which.
        '429':
          description: '`rate_limited`: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Too Many Requests
                status: 429
                code: rate_limited
                detail: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.
        '503':
          description: '`unavailable`: The database cannot be used just now. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Service Unavailable
                status: 503
                code: unavailable
                detail: The database cannot be used just now. Try again after `Retry-After` seconds.
  /v1/clubs/{club_id}/invitations/{invitation_id}:
    delete:
      operationId: withdraw_club_invitation
      tags:
      - Clubs
      summary: Withdraw an invitation to my club
      parameters:
      - in: path
        name: club_id
        schema:
          type: string
        required: true
      - in: path
        name: invitation_id
        schema:
          type: string
        required: true
      responses:
        '204':
          description: No Content
        '401':
          description: '`unauthenticated`: The token is missing, wrong or revoked.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Unauthorized
                status: 401
                code: unauthenticated
                detail: The token is missing, wrong or revoked.
        '403':
          description: '`not_organiser`: Only the club''s organiser may do this.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Forbidden
                status: 403
                code: not_organiser
                detail: Only the club's organiser may do this.
        '404':
          description: '`not_found`: There is no such thing, or it is not yours.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Not Found
                status: 404
                code: not_found
                detail: There is no such thing, or it is not yours.
        '429':
          description: '`rate_limited`: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Too Many Requests
                status: 429
                code: rate_limited
                detail: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.
        '503':
          description: '`unavailable`: The database cannot be used just now. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Service Unavailable
                status: 503
                code: unavailable
                detail: The database cannot be used just now. Try again after `Retry-After` seconds.
  /v1/clubs/{club_id}/members/{name}:
    delete:
      operationId: remove_club_member
      tags:
      - Clubs
      summary: Remove a member from my club
      description: They are told, and the present link does not let them in again. With my own name, I leave.
      parameters:
      - in: path
        name: club_id
        schema:
          type: string
        required: true
      - in: path
        name: name
        schema:
          type: string
        description: The names `.` and `..` are written `~.` and `~..`.
        required: true
      responses:
        '204':
          description: No Content
        '401':
          description: '`unauthenticated`: The token is missing, wrong or revoked.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Unauthorized
                status: 401
                code: unauthenticated
                detail: The token is missing, wrong or revoked.
        '403':
          description: '`not_organiser`: Only the club''s organiser may do this.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Forbidden
                status: 403
                code: not_organiser
                detail: Only the club's organiser may do this.
        '404':
          description: '`not_found`: There is no such thing, or it is not yours.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Not Found
                status: 404
                code: not_found
                detail: There is no such thing, or it is not yours.
        '409':
          description: '`is_organiser`: You organise this club. Hand it on first.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Conflict
                status: 409
                code: is_organiser
                detail: You organise this club. Hand it on first.
        '429':
          description: '`rate_limited`: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Too Many Requests
                status: 429
                code: rate_limited
                detail: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.
        '503':
          description: '`unavailable`: The database cannot be used just now. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Service Unavailable
                status: 503
                code: unavailable
                detail: The database cannot be used just now. Try again after `Retry-After` seconds.
  /v1/clubs/{club_id}/leave:
    post:
      operationId: leave_club
      tags:
      - Clubs
      summary: Leave a club
      description: The organiser can leave only as its last member, and the club is then deleted with its seasons.
      parameters:
      - in: path
        name: club_id
        schema:
          type: string
        required: true
      responses:
        '204':
          description: No Content
        '401':
          description: '`unauthenticated`: The token is missing, wrong or revoked.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Unauthorized
                status: 401
                code: unauthenticated
                detail: The token is missing, wrong or revoked.
        '404':
          description: '`not_found`: There is no such thing, or it is not yours.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Not Found
                status: 404
                code: not_found
                detail: There is no such thing, or it is not yours.
        '409':
          description: '`is_organiser`: You organise this club. Hand it on first.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Conflict
                status: 409
                code: is_organiser
                detail: You organise this club. Hand it on first.
        '429':
          description: '`rate_limited`: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Too Many Requests
                status: 429
                code: rate_limited
                detail: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.
        '503':
          description: '`unavailable`: The database cannot be used just now. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Service Unavailable
                status: 503
                code: unavailable
                detail: The database cannot be used just now. Try again after `Retry-After` seconds.
  /v1/clubs/{club_id}/sit-out:
    put:
      operationId: sit_out
      tags:
      - Clubs
      summary: Sit out the club's next season
      parameters:
      - in: path
        name: club_id
        schema:
          type: string
        required: true
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Club'
              example:
                id: c8m2x5vq7r
                name: Sunday club
                created_at: '2030-01-01T08:00:00Z'
                organiser: ann
                members:
                - ann
                - bo
                - cy
                sitting_out:
                - cy
                invite_url: https://parcellus.example/clubs/join/an-example-and-no-real-token
                invitations:
                - id: n4d9w1ks6t
                  to: di@example.org
                  state: open
                  expires_at: '2030-01-31T08:05:00Z'
        '401':
          description: '`unauthenticated`: The token is missing, wrong or revoked.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Unauthorized
                status: 401
                code: unauthenticated
                detail: The token is missing, wrong or revoked.
        '404':
          description: '`not_found`: There is no such thing, or it is not yours.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Not Found
                status: 404
                code: not_found
                detail: There is no such thing, or it is not yours.
        '429':
          description: '`rate_limited`: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Too Many Requests
                status: 429
                code: rate_limited
                detail: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.
        '503':
          description: '`unavailable`: The database cannot be used just now. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Service Unavailable
                status: 503
                code: unavailable
                detail: The database cannot be used just now. Try again after `Retry-After` seconds.
    delete:
      operationId: stop_sitting_out
      tags:
      - Clubs
      summary: Play in the club's next season after all
      parameters:
      - in: path
        name: club_id
        schema:
          type: string
        required: true
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Club'
              example:
                id: c8m2x5vq7r
                name: Sunday club
                created_at: '2030-01-01T08:00:00Z'
                organiser: ann
                members:
                - ann
                - bo
                - cy
                sitting_out:
                - cy
                invite_url: https://parcellus.example/clubs/join/an-example-and-no-real-token
                invitations:
                - id: n4d9w1ks6t
                  to: di@example.org
                  state: open
                  expires_at: '2030-01-31T08:05:00Z'
        '401':
          description: '`unauthenticated`: The token is missing, wrong or revoked.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Unauthorized
                status: 401
                code: unauthenticated
                detail: The token is missing, wrong or revoked.
        '404':
          description: '`not_found`: There is no such thing, or it is not yours.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Not Found
                status: 404
                code: not_found
                detail: There is no such thing, or it is not yours.
        '429':
          description: '`rate_limited`: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Too Many Requests
                status: 429
                code: rate_limited
                detail: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.
        '503':
          description: '`unavailable`: The database cannot be used just now. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Service Unavailable
                status: 503
                code: unavailable
                detail: The database cannot be used just now. Try again after `Retry-After` seconds.
  /v1/clubs/{club_id}/seasons:
    post:
      operationId: start_season
      tags:
      - Seasons
      summary: Start a season in a club that I organise
      description: I need not play in it. Its first round is dealt at once, and each further one when the last has
        ended or after `round_seconds`. A club has one season at a time.
      parameters:
      - in: path
        name: club_id
        schema:
          type: string
        required: true
      - in: header
        name: Idempotency-Key
        description: A repeat with my same key and body returns the same season; another body is refused.
        schema:
          type: string
          maxLength: 255
          pattern: ^[^\x00]*$
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewSeason'
            example:
              name: Winter
              rounds: 4
              rules:
                target: 12
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Season'
              example:
                id: w5n8c1tq4h
                name: Winter
                status: finished
                rated: false
                round: 1
                planned_rounds: 1
                created_at: '2030-01-01T09:00:00Z'
                finished_at: '2030-01-09T18:30:00Z'
                club:
                  id: d6r2y8b4m0
                  name: Tuesday club
                rules:
                  climb: any_higher
                  bonus: most_cards
                  empty_hand: leaves
                  giving: left
                  finish: at_once
                  target: 30
                turn_seconds: 259200
                round_seconds: 1209600
                next_round_by: null
                ended_by_organiser: false
                left: []
                sitting_out: []
                you:
                  organises: true
                  plays: true
                  sits_out: false
                rounds:
                - number: 1
                  games:
                  - id: k3v9x2mq7d
                    players:
                    - ann
                    - bo
                    - cy
                    status: finished
                    paused: false
                    scores:
                    - 31
                    - 20
                    - 14
                    winner: 0
                    points:
                    - 2
                    - 1
                    - 0
                    your_seat: 0
                    places:
                    - 1
                    - 2
                    - 3
                    resigned:
                    - false
                    - false
                    - false
                    stand_in:
                    - false
                    - false
                    - false
                    dropped: false
                    to_act: []
                standings:
                - place: 1
                  name: ann
                  player: a7d2k9m4x1c6v3b8
                  points: 2
                  played: 1
                  wins: 1
                  score: 31
                - place: 2
                  name: bo
                  player: b4h8n2r6t0w5y9e3
                  points: 1
                  played: 1
                  wins: 0
                  score: 20
                - place: 3
                  name: cy
                  player: c1f5j9p3s7z2g6q0
                  points: 0
                  played: 1
                  wins: 0
                  score: 14
          links:
            get_season:
              operationId: get_season
              parameters:
                season_id: $response.body#/id
        '400':
          description: '`malformed`: The request cannot be read: the body is not JSON, or is nested absurdly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Bad Request
                status: 400
                code: malformed
                detail: 'The request cannot be read: the body is not JSON, or is nested absurdly.'
        '401':
          description: '`unauthenticated`: The token is missing, wrong or revoked.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Unauthorized
                status: 401
                code: unauthenticated
                detail: The token is missing, wrong or revoked.
        '403':
          description: '`not_organiser`: Only the club''s organiser may do this.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Forbidden
                status: 403
                code: not_organiser
                detail: Only the club's organiser may do this.
        '404':
          description: '`not_found`: There is no such thing, or it is not yours.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Not Found
                status: 404
                code: not_found
                detail: There is no such thing, or it is not yours.
        '409':
          description: '`too_many`: There are as many of these as there may be; `detail` says what to do. `season_running`:
            The club has a season that has not ended.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Conflict
                status: 409
                code: too_many
                detail: There are as many of these as there may be; `detail` says what to do.
        '413':
          description: '`too_large`: The body is over 64 KiB.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Request Entity Too Large
                status: 413
                code: too_large
                detail: The body is over 64 KiB.
        '422':
          description: '`invalid`: A field is missing, unknown or wrong; `errors` says which.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Unprocessable Entity
                status: 422
                code: invalid
                detail: A field is missing, unknown or wrong; `errors` says which.
        '429':
          description: '`rate_limited`: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Too Many Requests
                status: 429
                code: rate_limited
                detail: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.
        '503':
          description: '`unavailable`: The database cannot be used just now. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Service Unavailable
                status: 503
                code: unavailable
                detail: The database cannot be used just now. Try again after `Retry-After` seconds.
    get:
      operationId: list_seasons
      tags:
      - Seasons
      summary: A club's seasons, newest first
      parameters:
      - in: path
        name: club_id
        schema:
          type: string
        required: true
      - in: query
        name: limit
        description: The most to list; cut to 100.
        schema:
          type: integer
          default: 50
          minimum: 1
        required: false
        allowEmptyValue: true
      - in: query
        name: cursor
        description: '`next` from the page before.'
        schema:
          type: string
          pattern: ^([0-9a-z]{10})?$
        required: false
        allowEmptyValue: true
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SeasonsPage'
              example:
                seasons:
                - id: w5n8c1tq4h
                  name: Winter
                  status: finished
                  rated: false
                  round: 1
                  planned_rounds: 1
                  created_at: '2030-01-01T09:00:00Z'
                  finished_at: '2030-01-09T18:30:00Z'
                next: null
        '401':
          description: '`unauthenticated`: The token is missing, wrong or revoked.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Unauthorized
                status: 401
                code: unauthenticated
                detail: The token is missing, wrong or revoked.
        '404':
          description: '`not_found`: There is no such thing, or it is not yours.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Not Found
                status: 404
                code: not_found
                detail: There is no such thing, or it is not yours.
        '422':
          description: '`invalid`: A field is missing, unknown or wrong; `errors` says which.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Unprocessable Entity
                status: 422
                code: invalid
                detail: A field is missing, unknown or wrong; `errors` says which.
        '429':
          description: '`rate_limited`: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Too Many Requests
                status: 429
                code: rate_limited
                detail: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.
        '503':
          description: '`unavailable`: The database cannot be used just now. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Service Unavailable
                status: 503
                code: unavailable
                detail: The database cannot be used just now. Try again after `Retry-After` seconds.
  /v1/seasons/{season_id}:
    get:
      operationId: get_season
      tags:
      - Seasons
      summary: A season of a club of mine, with its games and standings
      parameters:
      - in: path
        name: season_id
        schema:
          type: string
        required: true
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Season'
              example:
                id: w5n8c1tq4h
                name: Winter
                status: finished
                rated: false
                round: 1
                planned_rounds: 1
                created_at: '2030-01-01T09:00:00Z'
                finished_at: '2030-01-09T18:30:00Z'
                club:
                  id: d6r2y8b4m0
                  name: Tuesday club
                rules:
                  climb: any_higher
                  bonus: most_cards
                  empty_hand: leaves
                  giving: left
                  finish: at_once
                  target: 30
                turn_seconds: 259200
                round_seconds: 1209600
                next_round_by: null
                ended_by_organiser: false
                left: []
                sitting_out: []
                you:
                  organises: true
                  plays: true
                  sits_out: false
                rounds:
                - number: 1
                  games:
                  - id: k3v9x2mq7d
                    players:
                    - ann
                    - bo
                    - cy
                    status: finished
                    paused: false
                    scores:
                    - 31
                    - 20
                    - 14
                    winner: 0
                    points:
                    - 2
                    - 1
                    - 0
                    your_seat: 0
                    places:
                    - 1
                    - 2
                    - 3
                    resigned:
                    - false
                    - false
                    - false
                    stand_in:
                    - false
                    - false
                    - false
                    dropped: false
                    to_act: []
                standings:
                - place: 1
                  name: ann
                  player: a7d2k9m4x1c6v3b8
                  points: 2
                  played: 1
                  wins: 1
                  score: 31
                - place: 2
                  name: bo
                  player: b4h8n2r6t0w5y9e3
                  points: 1
                  played: 1
                  wins: 0
                  score: 20
                - place: 3
                  name: cy
                  player: c1f5j9p3s7z2g6q0
                  points: 0
                  played: 1
                  wins: 0
                  score: 14
        '401':
          description: '`unauthenticated`: The token is missing, wrong or revoked.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Unauthorized
                status: 401
                code: unauthenticated
                detail: The token is missing, wrong or revoked.
        '404':
          description: '`not_found`: There is no such thing, or it is not yours.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Not Found
                status: 404
                code: not_found
                detail: There is no such thing, or it is not yours.
        '429':
          description: '`rate_limited`: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Too Many Requests
                status: 429
                code: rate_limited
                detail: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.
        '503':
          description: '`unavailable`: The database cannot be used just now. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Service Unavailable
                status: 503
                code: unavailable
                detail: The database cannot be used just now. Try again after `Retry-After` seconds.
  /v1/seasons/{season_id}/standings.csv:
    get:
      operationId: export_standings
      tags:
      - Seasons
      summary: A season's standings, for a spreadsheet
      description: UTF-8 with a byte order mark. Text that would be read as a formula, a number or a date has an
        apostrophe in front.
      parameters:
      - in: path
        name: season_id
        schema:
          type: string
        required: true
      responses:
        '200':
          description: OK
          headers:
            Content-Disposition:
              description: The file's name.
              required: true
              schema:
                type: string
          content:
            text/csv:
              schema:
                type: string
              example: "place,name,points,played,wins,score\r\n1,ann,2,1,1,31\r\n"
        '401':
          description: '`unauthenticated`: The token is missing, wrong or revoked.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Unauthorized
                status: 401
                code: unauthenticated
                detail: The token is missing, wrong or revoked.
        '404':
          description: '`not_found`: There is no such thing, or it is not yours.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Not Found
                status: 404
                code: not_found
                detail: There is no such thing, or it is not yours.
        '429':
          description: '`rate_limited`: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Too Many Requests
                status: 429
                code: rate_limited
                detail: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.
        '503':
          description: '`unavailable`: The database cannot be used just now. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Service Unavailable
                status: 503
                code: unavailable
                detail: The database cannot be used just now. Try again after `Retry-After` seconds.
  /v1/seasons/{season_id}/games.csv:
    get:
      operationId: export_season_games
      tags:
      - Seasons
      summary: A season's games, for a spreadsheet
      description: Written as the standings are, with a line for each game. `winner` is a name, and `status` may
        be `paused`.
      parameters:
      - in: path
        name: season_id
        schema:
          type: string
        required: true
      responses:
        '200':
          description: OK
          headers:
            Content-Disposition:
              description: The file's name.
              required: true
              schema:
                type: string
          content:
            text/csv:
              schema:
                type: string
              example: "round,id,status,player_1,score_1,points_1,player_2,score_2,points_2,player_3,score_3,points_3,winner,note_1,note_2,note_3\r\n1,k3v9x2mq7d,finished,ann,31,2,bo,20,1,cy,14,0,ann,,,\r\n"
        '401':
          description: '`unauthenticated`: The token is missing, wrong or revoked.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Unauthorized
                status: 401
                code: unauthenticated
                detail: The token is missing, wrong or revoked.
        '404':
          description: '`not_found`: There is no such thing, or it is not yours.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Not Found
                status: 404
                code: not_found
                detail: There is no such thing, or it is not yours.
        '429':
          description: '`rate_limited`: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Too Many Requests
                status: 429
                code: rate_limited
                detail: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.
        '503':
          description: '`unavailable`: The database cannot be used just now. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Service Unavailable
                status: 503
                code: unavailable
                detail: The database cannot be used just now. Try again after `Retry-After` seconds.
  /v1/seasons/{season_id}/end:
    post:
      operationId: end_season
      tags:
      - Seasons
      summary: End a season early
      description: Only the organiser may. No more rounds start. Games that are under way go on, but do not count
        for the season.
      parameters:
      - in: path
        name: season_id
        schema:
          type: string
        required: true
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Season'
              example:
                id: w5n8c1tq4h
                name: Winter
                status: finished
                rated: false
                round: 1
                planned_rounds: 1
                created_at: '2030-01-01T09:00:00Z'
                finished_at: '2030-01-09T18:30:00Z'
                club:
                  id: d6r2y8b4m0
                  name: Tuesday club
                rules:
                  climb: any_higher
                  bonus: most_cards
                  empty_hand: leaves
                  giving: left
                  finish: at_once
                  target: 30
                turn_seconds: 259200
                round_seconds: 1209600
                next_round_by: null
                ended_by_organiser: false
                left: []
                sitting_out: []
                you:
                  organises: true
                  plays: true
                  sits_out: false
                rounds:
                - number: 1
                  games:
                  - id: k3v9x2mq7d
                    players:
                    - ann
                    - bo
                    - cy
                    status: finished
                    paused: false
                    scores:
                    - 31
                    - 20
                    - 14
                    winner: 0
                    points:
                    - 2
                    - 1
                    - 0
                    your_seat: 0
                    places:
                    - 1
                    - 2
                    - 3
                    resigned:
                    - false
                    - false
                    - false
                    stand_in:
                    - false
                    - false
                    - false
                    dropped: false
                    to_act: []
                standings:
                - place: 1
                  name: ann
                  player: a7d2k9m4x1c6v3b8
                  points: 2
                  played: 1
                  wins: 1
                  score: 31
                - place: 2
                  name: bo
                  player: b4h8n2r6t0w5y9e3
                  points: 1
                  played: 1
                  wins: 0
                  score: 20
                - place: 3
                  name: cy
                  player: c1f5j9p3s7z2g6q0
                  points: 0
                  played: 1
                  wins: 0
                  score: 14
        '401':
          description: '`unauthenticated`: The token is missing, wrong or revoked.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Unauthorized
                status: 401
                code: unauthenticated
                detail: The token is missing, wrong or revoked.
        '403':
          description: '`not_organiser`: Only the club''s organiser may do this.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Forbidden
                status: 403
                code: not_organiser
                detail: Only the club's organiser may do this.
        '404':
          description: '`not_found`: There is no such thing, or it is not yours.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Not Found
                status: 404
                code: not_found
                detail: There is no such thing, or it is not yours.
        '409':
          description: '`season_over`: The season has ended.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Conflict
                status: 409
                code: season_over
                detail: The season has ended.
        '429':
          description: '`rate_limited`: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Too Many Requests
                status: 429
                code: rate_limited
                detail: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.
        '503':
          description: '`unavailable`: The database cannot be used just now. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Service Unavailable
                status: 503
                code: unavailable
                detail: The database cannot be used just now. Try again after `Retry-After` seconds.
  /v1/seasons/{season_id}/sit-out:
    put:
      operationId: sit_out_rounds
      tags:
      - Seasons
      summary: Sit out a season's remaining rounds
      description: Games that are dealt go on, and I keep my row in the standings.
      parameters:
      - in: path
        name: season_id
        schema:
          type: string
        required: true
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Season'
              example:
                id: w5n8c1tq4h
                name: Winter
                status: finished
                rated: false
                round: 1
                planned_rounds: 1
                created_at: '2030-01-01T09:00:00Z'
                finished_at: '2030-01-09T18:30:00Z'
                club:
                  id: d6r2y8b4m0
                  name: Tuesday club
                rules:
                  climb: any_higher
                  bonus: most_cards
                  empty_hand: leaves
                  giving: left
                  finish: at_once
                  target: 30
                turn_seconds: 259200
                round_seconds: 1209600
                next_round_by: null
                ended_by_organiser: false
                left: []
                sitting_out: []
                you:
                  organises: true
                  plays: true
                  sits_out: false
                rounds:
                - number: 1
                  games:
                  - id: k3v9x2mq7d
                    players:
                    - ann
                    - bo
                    - cy
                    status: finished
                    paused: false
                    scores:
                    - 31
                    - 20
                    - 14
                    winner: 0
                    points:
                    - 2
                    - 1
                    - 0
                    your_seat: 0
                    places:
                    - 1
                    - 2
                    - 3
                    resigned:
                    - false
                    - false
                    - false
                    stand_in:
                    - false
                    - false
                    - false
                    dropped: false
                    to_act: []
                standings:
                - place: 1
                  name: ann
                  player: a7d2k9m4x1c6v3b8
                  points: 2
                  played: 1
                  wins: 1
                  score: 31
                - place: 2
                  name: bo
                  player: b4h8n2r6t0w5y9e3
                  points: 1
                  played: 1
                  wins: 0
                  score: 20
                - place: 3
                  name: cy
                  player: c1f5j9p3s7z2g6q0
                  points: 0
                  played: 1
                  wins: 0
                  score: 14
        '401':
          description: '`unauthenticated`: The token is missing, wrong or revoked.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Unauthorized
                status: 401
                code: unauthenticated
                detail: The token is missing, wrong or revoked.
        '404':
          description: '`not_found`: There is no such thing, or it is not yours.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Not Found
                status: 404
                code: not_found
                detail: There is no such thing, or it is not yours.
        '409':
          description: '`not_seated`: Only a player who has taken their seat may do this. `season_over`: The season
            has ended.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Conflict
                status: 409
                code: not_seated
                detail: Only a player who has taken their seat may do this.
        '429':
          description: '`rate_limited`: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Too Many Requests
                status: 429
                code: rate_limited
                detail: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.
        '503':
          description: '`unavailable`: The database cannot be used just now. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Service Unavailable
                status: 503
                code: unavailable
                detail: The database cannot be used just now. Try again after `Retry-After` seconds.
    delete:
      operationId: rejoin_rounds
      tags:
      - Seasons
      summary: Be seated again in a season's remaining rounds
      parameters:
      - in: path
        name: season_id
        schema:
          type: string
        required: true
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Season'
              example:
                id: w5n8c1tq4h
                name: Winter
                status: finished
                rated: false
                round: 1
                planned_rounds: 1
                created_at: '2030-01-01T09:00:00Z'
                finished_at: '2030-01-09T18:30:00Z'
                club:
                  id: d6r2y8b4m0
                  name: Tuesday club
                rules:
                  climb: any_higher
                  bonus: most_cards
                  empty_hand: leaves
                  giving: left
                  finish: at_once
                  target: 30
                turn_seconds: 259200
                round_seconds: 1209600
                next_round_by: null
                ended_by_organiser: false
                left: []
                sitting_out: []
                you:
                  organises: true
                  plays: true
                  sits_out: false
                rounds:
                - number: 1
                  games:
                  - id: k3v9x2mq7d
                    players:
                    - ann
                    - bo
                    - cy
                    status: finished
                    paused: false
                    scores:
                    - 31
                    - 20
                    - 14
                    winner: 0
                    points:
                    - 2
                    - 1
                    - 0
                    your_seat: 0
                    places:
                    - 1
                    - 2
                    - 3
                    resigned:
                    - false
                    - false
                    - false
                    stand_in:
                    - false
                    - false
                    - false
                    dropped: false
                    to_act: []
                standings:
                - place: 1
                  name: ann
                  player: a7d2k9m4x1c6v3b8
                  points: 2
                  played: 1
                  wins: 1
                  score: 31
                - place: 2
                  name: bo
                  player: b4h8n2r6t0w5y9e3
                  points: 1
                  played: 1
                  wins: 0
                  score: 20
                - place: 3
                  name: cy
                  player: c1f5j9p3s7z2g6q0
                  points: 0
                  played: 1
                  wins: 0
                  score: 14
        '401':
          description: '`unauthenticated`: The token is missing, wrong or revoked.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Unauthorized
                status: 401
                code: unauthenticated
                detail: The token is missing, wrong or revoked.
        '404':
          description: '`not_found`: There is no such thing, or it is not yours.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Not Found
                status: 404
                code: not_found
                detail: There is no such thing, or it is not yours.
        '409':
          description: '`not_seated`: Only a player who has taken their seat may do this. `season_over`: The season
            has ended.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Conflict
                status: 409
                code: not_seated
                detail: Only a player who has taken their seat may do this.
        '429':
          description: '`rate_limited`: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Too Many Requests
                status: 429
                code: rate_limited
                detail: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.
        '503':
          description: '`unavailable`: The database cannot be used just now. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Service Unavailable
                status: 503
                code: unavailable
                detail: The database cannot be used just now. Try again after `Retry-After` seconds.
  /v1/push-key:
    get:
      operationId: get_push_key
      tags:
      - Notifications
      summary: The server's VAPID key, for a browser's `applicationServerKey`
      security: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PushKey'
              example:
                key: BP4z9KsN6nGRTbVYI_c7VJSPQTBtkgcy27mlmlMoZIIgDll6e3vCYLocInmYWAmS6TlzAC8wEqKK6PBru3jl7A8
        '429':
          description: '`rate_limited`: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Too Many Requests
                status: 429
                code: rate_limited
                detail: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.
        '503':
          description: '`unavailable`: The database cannot be used just now. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Service Unavailable
                status: 503
                code: unavailable
                detail: The database cannot be used just now. Try again after `Retry-After` seconds.
  /v1/me/push:
    post:
      operationId: subscribe_to_push
      tags:
      - Notifications
      summary: Have a browser told of my turns, invitations and results
      description: A repeat returns the same subscription. It ends when this token is revoked, when the push service
        says that it is gone, or when another player sends the same endpoint with the same keys.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewPushSubscription'
            example:
              endpoint: https://push.example.net/push/JzLQ3raZJfFBR0aqvOMsLrt54w4rJUsV
              expirationTime: null
              keys:
                p256dh: BCVxsr7N_eNgVRqvHtD0zTZsEc6-VV-JvLexhqUzORcxaOzi6-AYWXvTBHm4bjyPjs7Vd8pZGH6SRpkNtoIAiw4
                auth: BTBZMqHH6r4Tts7J_aSIgg
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PushSubscription'
              example:
                id: h6s2r0x9k3d7m4pa
                service: push.example.net
                label: browser (Firefox, Android)
                created_at: '2030-01-01T08:41:00Z'
                current: true
                error: null
          links:
            remove_push_subscription:
              operationId: remove_push_subscription
              parameters:
                subscription_id: $response.body#/id
        '400':
          description: '`malformed`: The request cannot be read: the body is not JSON, or is nested absurdly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Bad Request
                status: 400
                code: malformed
                detail: 'The request cannot be read: the body is not JSON, or is nested absurdly.'
        '401':
          description: '`unauthenticated`: The token is missing, wrong or revoked.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Unauthorized
                status: 401
                code: unauthenticated
                detail: The token is missing, wrong or revoked.
        '409':
          description: '`too_many`: There are as many of these as there may be; `detail` says what to do.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Conflict
                status: 409
                code: too_many
                detail: There are as many of these as there may be; `detail` says what to do.
        '413':
          description: '`too_large`: The body is over 64 KiB.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Request Entity Too Large
                status: 413
                code: too_large
                detail: The body is over 64 KiB.
        '422':
          description: '`invalid`: A field is missing, unknown or wrong; `errors` says which.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Unprocessable Entity
                status: 422
                code: invalid
                detail: A field is missing, unknown or wrong; `errors` says which.
        '429':
          description: '`rate_limited`: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Too Many Requests
                status: 429
                code: rate_limited
                detail: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.
        '503':
          description: '`unavailable`: The database cannot be used just now. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Service Unavailable
                status: 503
                code: unavailable
                detail: The database cannot be used just now. Try again after `Retry-After` seconds.
    get:
      operationId: list_push_subscriptions
      tags:
      - Notifications
      summary: My push subscriptions, oldest first
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PushSubscriptions'
              example:
                subscriptions:
                - id: h6s2r0x9k3d7m4pa
                  service: push.example.net
                  label: browser (Firefox, Android)
                  created_at: '2030-01-01T08:41:00Z'
                  current: true
                  error: null
        '401':
          description: '`unauthenticated`: The token is missing, wrong or revoked.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Unauthorized
                status: 401
                code: unauthenticated
                detail: The token is missing, wrong or revoked.
        '429':
          description: '`rate_limited`: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Too Many Requests
                status: 429
                code: rate_limited
                detail: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.
        '503':
          description: '`unavailable`: The database cannot be used just now. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Service Unavailable
                status: 503
                code: unavailable
                detail: The database cannot be used just now. Try again after `Retry-After` seconds.
  /v1/me/push/{subscription_id}:
    delete:
      operationId: remove_push_subscription
      tags:
      - Notifications
      summary: Remove a push subscription
      parameters:
      - in: path
        name: subscription_id
        schema:
          type: string
        required: true
      responses:
        '204':
          description: No Content
        '401':
          description: '`unauthenticated`: The token is missing, wrong or revoked.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Unauthorized
                status: 401
                code: unauthenticated
                detail: The token is missing, wrong or revoked.
        '404':
          description: '`not_found`: There is no such thing, or it is not yours.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Not Found
                status: 404
                code: not_found
                detail: There is no such thing, or it is not yours.
        '429':
          description: '`rate_limited`: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Too Many Requests
                status: 429
                code: rate_limited
                detail: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.
        '503':
          description: '`unavailable`: The database cannot be used just now. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Service Unavailable
                status: 503
                code: unavailable
                detail: The database cannot be used just now. Try again after `Retry-After` seconds.
  /healthz:
    get:
      operationId: check_health
      tags:
      - Server
      summary: Whether the server can serve
      security: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Note'
              example:
                detail: Done.
        '429':
          description: '`rate_limited`: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Too Many Requests
                status: 429
                code: rate_limited
                detail: A limit is reached; `detail` says which. Try again after `Retry-After` seconds.
        '503':
          description: '`unavailable`: The database cannot be used just now. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                title: Service Unavailable
                status: 503
                code: unavailable
                detail: The database cannot be used just now. Try again after `Retry-After` seconds.
components:
  schemas:
    AcceptAction:
      type: object
      properties:
        turn:
          type: string
          description: The id from `you.turn`.
          pattern: ^[^\x00]*$
        type:
          type: string
          enum:
          - accept
      required:
      - turn
      - type
      additionalProperties: false
    DeclineAction:
      type: object
      properties:
        turn:
          type: string
          description: The id from `you.turn`.
          pattern: ^[^\x00]*$
        type:
          type: string
          enum:
          - decline
      required:
      - turn
      - type
      additionalProperties: false
    GiveAction:
      type: object
      properties:
        turn:
          type: string
          description: The id from `you.turn`.
          pattern: ^[^\x00]*$
        type:
          type: string
          enum:
          - give
        cards:
          type: array
          minItems: 3
          maxItems: 3
          uniqueItems: true
          items:
            type: string
            description: Lower case is taken too.
            enum:
            - 9C
            - 10C
            - JC
            - QC
            - KC
            - AC
            - 9D
            - 10D
            - JD
            - QD
            - KD
            - AD
            - 9H
            - 10H
            - JH
            - QH
            - KH
            - AH
            - 9S
            - 10S
            - JS
            - QS
            - KS
            - AS
      required:
      - cards
      - turn
      - type
      additionalProperties: false
    PlayAction:
      type: object
      properties:
        turn:
          type: string
          description: The id from `you.turn`.
          pattern: ^[^\x00]*$
        then:
          type:
          - array
          - 'null'
          description: 'A standing order: at each of my later turns in this parcel, play the first of these that
            fits, else pass.'
          uniqueItems: true
          items:
            type: string
            description: Lower case is taken too.
            enum:
            - 9C
            - 10C
            - JC
            - QC
            - KC
            - AC
            - 9D
            - 10D
            - JD
            - QD
            - KD
            - AD
            - 9H
            - 10H
            - JH
            - QH
            - KH
            - AH
            - 9S
            - 10S
            - JS
            - QS
            - KS
            - AS
        take:
          type: boolean
          description: 'Only with `then`: the order passes whenever that takes the parcel.'
        type:
          type: string
          enum:
          - play
        card:
          type: string
          description: Rank then suit, in any letter case.
          pattern: ^(9|10|[JQKAjqka])[CDHScdhs]$
      required:
      - card
      - turn
      - type
      additionalProperties: false
    PassAction:
      type: object
      properties:
        turn:
          type: string
          description: The id from `you.turn`.
          pattern: ^[^\x00]*$
        then:
          type:
          - array
          - 'null'
          description: 'A standing order: at each of my later turns in this parcel, play the first of these that
            fits, else pass.'
          uniqueItems: true
          items:
            type: string
            description: Lower case is taken too.
            enum:
            - 9C
            - 10C
            - JC
            - QC
            - KC
            - AC
            - 9D
            - 10D
            - JD
            - QD
            - KD
            - AD
            - 9H
            - 10H
            - JH
            - QH
            - KH
            - AH
            - 9S
            - 10S
            - JS
            - QS
            - KS
            - AS
        take:
          type: boolean
          description: 'Only with `then`: the order passes whenever that takes the parcel.'
        type:
          type: string
          enum:
          - pass
      required:
      - turn
      - type
      additionalProperties: false
    ResignAction:
      type: object
      properties:
        type:
          type: string
          enum:
          - resign
      required:
      - type
      additionalProperties: false
    ReturnAction:
      type: object
      properties:
        type:
          type: string
          enum:
          - return
      required:
      - type
      additionalProperties: false
    CancelOrderAction:
      type: object
      properties:
        type:
          type: string
          enum:
          - cancel_order
      required:
      - type
      additionalProperties: false
    NewPlayer:
      type: object
      properties:
        name:
          type: string
          description: 1 to 32 letters, digits, `_`, `-`, `.`, inner spaces or apostrophes. Unique, ignoring case
            and Unicode form.
          pattern: ^[\s\x1c-\x1f\x85]*[^\x00-\x1f!-&(-,/:-@\[-^`{-\x9f'’\s][^\x00-\x1f!-&(-,/:-@\[-^`{-\x9f]{0,31}[\s\x1c-\x1f\x85]*$
        email:
          type:
          - string
          - 'null'
          description: Gets a code to confirm it, and from then on your turns.
          format: email
          maxLength: 254
        kind:
          type: string
          default: human
          enum:
          - human
          - bot
          description: Sets the defaults of `auto_accept` and `auto_pass`.
        signup_code:
          type:
          - string
          - 'null'
          description: Needed if the host has set one. The token of a table's link with a free seat does too.
          pattern: ^[^\x00]*$
        language:
          type: string
          description: A language's code or name. The default is the best in `Accept-Language`.
      required:
      - name
      additionalProperties: false
    Player:
      type: object
      properties:
        id:
          type: string
          description: It outlasts a change of name, and is the `player` of your seats.
        name:
          type: string
          description: What the others see.
        kind:
          type: string
          enum:
          - human
          - bot
          description: As given at sign-up.
        email:
          type:
          - string
          - 'null'
          description: Never shown to others.
        email_confirmed:
          type: boolean
          description: Turns are mailed only to a confirmed address.
        previous_email:
          type:
          - string
          - 'null'
          description: While a new `email` is unconfirmed, the confirmed one. It still logs in and gets the mail.
        email_bounced:
          type: boolean
          description: Mail to it failed for good. Give it again, or another, and confirm that.
        email_stopped:
          type: boolean
          description: You unsubscribed. Set `notify_email`, and confirm the code that it sends.
        notify_email:
          type: boolean
          description: Invitations, turns and results are mailed.
        away_until:
          type:
          - string
          - 'null'
          format: date-time
          description: Your deadlines are held until then.
        webhook_url:
          type:
          - string
          - 'null'
          description: Told of turns and results.
        webhook_off:
          type:
          - string
          - 'null'
          description: Why it was switched off. Set `webhook_url` to switch it on.
        webhook_secret:
          type: string
          description: Signs deliveries. Only in the answer that sets the URL.
        auto_accept:
          type: boolean
          description: Invitations are accepted at once, except to rated games.
        auto_pass:
          type: boolean
          description: You pass at once when no card fits.
        language:
          type: string
          description: The code of the language of your pages, mail and notifications.
        time_zone:
          type:
          - string
          - 'null'
          description: In which mail gives times. Null is UTC.
        webhook_format:
          type: string
          description: '`standard`, `discord`, `slack` or `ntfy`.'
      required:
      - auto_accept
      - auto_pass
      - away_until
      - email
      - email_bounced
      - email_confirmed
      - email_stopped
      - id
      - kind
      - language
      - name
      - notify_email
      - previous_email
      - time_zone
      - webhook_format
      - webhook_off
      - webhook_url
      additionalProperties: true
    Credentials:
      type: object
      properties:
        player:
          $ref: '#/components/schemas/Player'
        token:
          type: string
          description: 'Shown only now. Send it as `Authorization: Bearer TOKEN`.'
      required:
      - player
      - token
      additionalProperties: true
    Problem:
      type: object
      properties:
        title:
          type: string
          description: The status in words.
        status:
          type: integer
          description: The HTTP status.
        code:
          type: string
          description: 'Stable: for programs to act on.'
        detail:
          type: string
          description: For a person to act on.
        errors:
          type: object
          description: 'With `invalid`: by field.'
          additionalProperties:
            type: array
            items:
              type: string
      required:
      - code
      - detail
      - status
      - title
      additionalProperties: true
    PlayerChanges:
      type: object
      properties:
        auto_accept:
          type: boolean
          description: Accept invitations at once, except to rated games.
        auto_pass:
          type: boolean
          description: Pass at once when no card fits. It is logged like any pass, but its speed can tell the others
            that nothing fitted.
        language:
          type: string
          description: A language's code or name, for my pages, mail and notifications. The API follows `Accept-Language`.
        time_zone:
          type:
          - string
          - 'null'
          description: An IANA name. Mail gives times in it.
        webhook_format:
          type: string
          enum:
          - standard
          - discord
          - slack
          - ntfy
          description: '`standard` is signed JSON with the game. The others are a line of chat.'
        name:
          type: string
          description: 1 to 32 letters, digits, `_`, `-`, `.`, inner spaces or apostrophes. Unique, ignoring case
            and Unicode form.
          pattern: ^[\s\x1c-\x1f\x85]*[^\x00-\x1f!-&(-,/:-@\[-^`{-\x9f'’\s][^\x00-\x1f!-&(-,/:-@\[-^`{-\x9f]{0,31}[\s\x1c-\x1f\x85]*$
        email:
          type:
          - string
          - 'null'
          description: A new, unconfirmed or bounced address is sent a code. Until that is confirmed, my confirmed
            address goes on working, and giving it again calls the change off. Null removes both.
          format: email
          maxLength: 254
        notify_email:
          type: boolean
          description: Mail invitations, turns and results.
        away_until:
          type:
          - string
          - 'null'
          description: Hold my deadlines until then, at most 30 days ahead. A turn's first absence gives it its
            whole time again; a later one only pauses it. Invitations are not held. A rated game or a season's is
            held for 30 days in all.
          format: date-time
        webhook_url:
          type:
          - string
          - 'null'
          description: Told of turns and results. Setting it makes a new secret. Null removes it.
          pattern: ^ *[hH]
      additionalProperties: false
    MailedCode:
      type: object
      properties:
        code:
          type: string
          description: 'From the line `Code: …`. It lasts 30 minutes and works once.'
          pattern: ^[^\x00]*$
      required:
      - code
      additionalProperties: false
    Login:
      type: object
      properties:
        email:
          type: string
          description: A player's confirmed address.
          format: email
          maxLength: 254
      required:
      - email
      additionalProperties: false
    LoginAsked:
      type: object
      properties:
        detail:
          type: string
          description: What happened, in words.
        limited:
          type: boolean
          description: No code was sent, because too many have been asked for with this address.
      required:
      - detail
      - limited
      additionalProperties: true
    LoginCode:
      type: object
      properties:
        code:
          type: string
          description: 'From the line `Code: …`. It lasts 30 minutes and works once.'
          pattern: ^[^\x00]*$
        join:
          type: boolean
          default: false
          description: Send a guest's token too. The guest's games go to the player who logs in, and the guest's
            tokens end.
      required:
      - code
      additionalProperties: false
    CodeOwner:
      type: object
      properties:
        id:
          type: string
          description: The player's id.
        name:
          type: string
          description: The player's name.
      required:
      - id
      - name
      additionalProperties: true
    Token:
      type: object
      properties:
        id:
          type: string
          description: For revoking it.
        label:
          type:
          - string
          - 'null'
          description: What it is for.
        created_at:
          type: string
          format: date-time
          description: When it was made.
        current:
          type: boolean
          description: This request was made with it.
      required:
      - created_at
      - current
      - id
      - label
      additionalProperties: true
    Tokens:
      type: object
      properties:
        tokens:
          type: array
          items:
            $ref: '#/components/schemas/Token'
      required:
      - tokens
      additionalProperties: true
    NewToken:
      type: object
      properties:
        label:
          type:
          - string
          - 'null'
          maxLength: 64
          description: To tell tokens apart.
          pattern: ^[^\x00]*$
      additionalProperties: false
    IssuedToken:
      type: object
      properties:
        id:
          type: string
          description: For revoking it.
        label:
          type:
          - string
          - 'null'
          description: What it is for.
        created_at:
          type: string
          format: date-time
          description: When it was made.
        current:
          type: boolean
          description: This request was made with it.
        token:
          type: string
          description: Shown only now.
      required:
      - created_at
      - current
      - id
      - label
      - token
      additionalProperties: true
    Note:
      type: object
      properties:
        detail:
          type: string
          description: What happened, in words.
      required:
      - detail
      additionalProperties: true
    Delivery:
      type: object
      properties:
        id:
          type: string
          description: Its `webhook-id` is this with `msg_` in front.
        type:
          type: string
          description: '`turn`, `game_over` or `test`.'
        game_id:
          type:
          - string
          - 'null'
          description: The game that it tells of.
        created_at:
          type: string
          format: date-time
          description: When it was queued.
        state:
          type: string
          description: '`pending`, `sent`, `dropped` (it lost its point), `refused` or `set_aside`.'
        attempts:
          type: integer
          description: Tries so far.
        error:
          type:
          - string
          - 'null'
          description: Why the last try failed.
      required:
      - attempts
      - created_at
      - error
      - game_id
      - id
      - state
      - type
      additionalProperties: true
    Deliveries:
      type: object
      properties:
        deliveries:
          type: array
          items:
            $ref: '#/components/schemas/Delivery'
      required:
      - deliveries
      additionalProperties: true
    RuleChanges:
      type: object
      properties:
        climb:
          type: string
          enum:
          - any_higher
          - next_higher
          description: Which ranks fit on the top card.
        bonus:
          type: string
          enum:
          - most_cards
          - most_parcels
          - largest_parcel
          description: Who gets a deal's bonus.
        empty_hand:
          type: string
          enum:
          - leaves
          - passes
          description: Whether a seat with no cards can still take a parcel.
        giving:
          type: string
          enum:
          - left
          - alternate
          description: Where the three cards go.
        finish:
          type: string
          enum:
          - at_once
          - end_of_deal
          description: When the winner is looked for.
        target:
          type: integer
          minimum: 1
          maximum: 500
          description: The score that wins.
      additionalProperties: false
    PracticeSetup:
      type: object
      properties:
        first_dealer:
          type: integer
          minimum: 0
          maximum: 2
          description: Drawn by lot if left out.
        decks:
          type: array
          description: 'One a deal: six cards for each seat in order, then the reserve, top first.'
          items:
            type: array
            minItems: 24
            maxItems: 24
            uniqueItems: true
            items:
              type: string
              description: Lower case is taken too.
              enum:
              - 9C
              - 10C
              - JC
              - QC
              - KC
              - AC
              - 9D
              - 10D
              - JD
              - QD
              - KD
              - AD
              - 9H
              - 10H
              - JH
              - QH
              - KH
              - AH
              - 9S
              - 10S
              - JS
              - QS
              - KS
              - AS
      additionalProperties: false
    NewGame:
      type: object
      properties:
        opponents:
          type: array
          minItems: 2
          maxItems: 2
          description: Seats 1 and 2, each a player's name, an address, `invite:link` (for whoever has `invite_url`),
            `open` (for anyone, in the lobby), `house:easy`, `house:medium`, `house:hard` or `house:master`.
          items:
            type: string
            minLength: 1
            maxLength: 320
            description: An opponent.
            pattern: ^[^\x00]*$
        on_decline:
          type: string
          default: abandon
          enum:
          - abandon
          - reopen
          description: '`abandon` ends the game. With `reopen` the seat becomes empty, and I am asked to fill it.'
        preset:
          type: string
          default: standard
          enum:
          - standard
          - shields
          description: The rules to start from.
        rules:
          $ref: '#/components/schemas/RuleChanges'
        turn_seconds:
          type:
          - integer
          - 'null'
          default: 259200
          minimum: 1
          maximum: 2592000
          description: The time for each turn, or null for no clock.
        rated:
          type: boolean
          default: false
          description: Whether its result changes its players' ratings. That needs a target of at least 12, a `turn_seconds`
            of at least 60, and no `setup`.
        setup:
          $ref: '#/components/schemas/PracticeSetup'
        title:
          type:
          - string
          - 'null'
          description: A name for the game. Invitations and the lobby show it without its links. It is kept as one
            line, without control characters or those that change the text's direction.
          minLength: 1
          maxLength: 60
          pattern: ^[^\x00]*$
        note:
          type:
          - string
          - 'null'
          description: My first message, which the invitations show without its links. It is kept as one line, without
            control characters or those that change the text's direction.
          minLength: 1
          maxLength: 500
          pattern: ^[^\x00]*$
      required:
      - opponents
      additionalProperties: false
    Rules:
      type: object
      properties:
        climb:
          type: string
          enum:
          - any_higher
          - next_higher
          description: Which ranks fit on the top card.
        bonus:
          type: string
          enum:
          - most_cards
          - most_parcels
          - largest_parcel
          description: Who gets a deal's bonus.
        empty_hand:
          type: string
          enum:
          - leaves
          - passes
          description: Whether a seat with no cards can still take a parcel.
        giving:
          type: string
          enum:
          - left
          - alternate
          description: Where the three cards go.
        finish:
          type: string
          enum:
          - at_once
          - end_of_deal
          description: When the winner is looked for.
        target:
          type: integer
          minimum: 1
          maximum: 500
          description: The score that wins.
      required:
      - bonus
      - climb
      - empty_hand
      - finish
      - giving
      - target
      additionalProperties: true
    Invitation:
      type: object
      properties:
        to:
          type: string
          description: The name or address, as it was typed.
        state:
          type: string
          enum:
          - sent
          - undelivered
          - declined
          description: '`undelivered` is an address that has bounced or stopped our mail.'
        limited:
          type: boolean
          description: 'There only if true: it was past a daily limit on invitations to that name or address, so
            it brought no mail, push or webhook. A player still finds it among their turns.'
      required:
      - state
      - to
      additionalProperties: true
    RatingChange:
      type: object
      properties:
        before:
          type: integer
          description: The player's rating as the game ended.
        after:
          type: integer
          description: Their rating with this game counted.
        provisional:
          type: boolean
          description: That rating is not yet sure.
      required:
      - after
      - before
      - provisional
      additionalProperties: true
    Seat:
      type: object
      properties:
        seat:
          type: integer
          description: 0, 1 or 2, clockwise.
        name:
          type:
          - string
          - 'null'
          description: A player's or a house bot's. Null while empty or offered to an address.
        player:
          type:
          - string
          - 'null'
          description: An id that outlasts a change of name. Null with no name, and for the house.
        kind:
          type:
          - string
          - 'null'
          description: '`human`, `bot` or `house`.'
        accepted:
          type: boolean
          description: The seat is taken.
        score:
          type: integer
          description: The running total.
        cards_held:
          type: integer
          description: Cards in hand.
        cards_taken:
          type: integer
          description: In this deal.
        parcels_taken:
          type: integer
          description: In this deal.
        largest_parcel:
          type: integer
          description: Its number of cards, in this deal.
        stand_in:
          type: boolean
          description: The house plays this seat for its player.
        resigned:
          type: boolean
          description: It does so for good.
        open:
          type: boolean
          description: Anyone may take this seat.
        by_link:
          type: boolean
          description: Whoever has the creator's link may take it.
        declined:
          type: boolean
          description: It was turned down or given up, and has gone to nobody else.
        invitation:
          description: For the creator only, until the seat is taken.
          anyOf:
          - $ref: '#/components/schemas/Invitation'
          - type: 'null'
        away_until:
          type:
          - string
          - 'null'
          format: date-time
          description: The player is away until then. That holds their deadlines, as far as `absence_left` allows.
        deadline:
          type:
          - string
          - 'null'
          format: date-time
          description: When this seat must have moved, if it is to move.
        absence_left:
          type:
          - integer
          - 'null'
          description: In a rated game or a season's, the seconds for which absences may still hold this seat's
            clocks, beyond any hold in its `deadline`. Null where there is no limit.
        rating_change:
          description: For a player's seat, once a rated game has counted. Onlookers get null.
          anyOf:
          - $ref: '#/components/schemas/RatingChange'
          - type: 'null'
      required:
      - absence_left
      - accepted
      - away_until
      - by_link
      - cards_held
      - cards_taken
      - deadline
      - declined
      - invitation
      - kind
      - largest_parcel
      - name
      - open
      - parcels_taken
      - player
      - rating_change
      - resigned
      - score
      - seat
      - stand_in
      additionalProperties: true
    Deal:
      type: object
      properties:
        number:
          type: integer
          description: From 1.
        dealer:
          type: integer
          description: A seat.
        phase:
          type: string
          enum:
          - giving
          - playing
          description: What the seats are doing.
        reserve:
          type: integer
          description: Cards left face down.
        parcel:
          type: array
          description: The face-up pile, ending with the top card.
          items:
            type: string
            pattern: ^(9C|10C|JC|QC|KC|AC|9D|10D|JD|QD|KD|AD|9H|10H|JH|QH|KH|AH|9S|10S|JS|QS|KS|AS)$
        worth:
          type: integer
          description: What the parcel would score.
        top_by:
          type:
          - integer
          - 'null'
          description: The seat that played or turned up the top card.
        passed:
          type: array
          description: The seats that have passed since, in order.
          items:
            type: integer
        gives_to:
          type: string
          enum:
          - left
          - right
          description: Where the three cards go in this deal.
        seen:
          type: array
          description: Every card shown face up in this deal.
          items:
            type: string
            pattern: ^(9C|10C|JC|QC|KC|AC|9D|10D|JD|QD|KD|AD|9H|10H|JH|QH|KH|AH|9S|10S|JS|QS|KS|AS)$
      required:
      - dealer
      - gives_to
      - number
      - parcel
      - passed
      - phase
      - reserve
      - seen
      - top_by
      - worth
      additionalProperties: true
    AnyAction:
      oneOf:
      - $ref: '#/components/schemas/AcceptAction'
      - $ref: '#/components/schemas/DeclineAction'
      - $ref: '#/components/schemas/GiveAction'
      - $ref: '#/components/schemas/PlayAction'
      - $ref: '#/components/schemas/PassAction'
      - $ref: '#/components/schemas/ResignAction'
      - $ref: '#/components/schemas/ReturnAction'
      - $ref: '#/components/schemas/CancelOrderAction'
      discriminator:
        propertyName: type
        mapping:
          accept: '#/components/schemas/AcceptAction'
          decline: '#/components/schemas/DeclineAction'
          give: '#/components/schemas/GiveAction'
          play: '#/components/schemas/PlayAction'
          pass: '#/components/schemas/PassAction'
          resign: '#/components/schemas/ResignAction'
          return: '#/components/schemas/ReturnAction'
          cancel_order: '#/components/schemas/CancelOrderAction'
    Turn:
      type: object
      properties:
        id:
          type: string
          description: Send it as `turn`. Its form may change.
        deadline:
          type:
          - string
          - 'null'
          format: date-time
          description: Null in a game with no clock.
        pass_takes:
          type: boolean
          description: Passing now takes the parcel for you.
        actions:
          type: array
          description: Every legal answer, ready to post back.
          items:
            $ref: '#/components/schemas/AnyAction'
      required:
      - actions
      - deadline
      - id
      - pass_takes
      additionalProperties: true
    You:
      type: object
      properties:
        seat:
          type: integer
          description: Your seat.
        hand:
          type: array
          description: By suit, then rank.
          items:
            type: string
            pattern: ^(9C|10C|JC|QC|KC|AC|9D|10D|JD|QD|KD|AD|9H|10H|JH|QH|KH|AH|9S|10S|JS|QS|KS|AS)$
        gave:
          type: array
          description: In this deal.
          items:
            type: string
            pattern: ^(9C|10C|JC|QC|KC|AC|9D|10D|JD|QD|KD|AD|9H|10H|JH|QH|KH|AH|9S|10S|JS|QS|KS|AS)$
        received:
          type: array
          description: In this deal; empty until all three have given.
          items:
            type: string
            pattern: ^(9C|10C|JC|QC|KC|AC|9D|10D|JD|QD|KD|AD|9H|10H|JH|QH|KH|AH|9S|10S|JS|QS|KS|AS)$
        last_move:
          type: integer
          description: The `seq` of the last action that you chose yourself, or 0.
        order:
          type:
          - array
          - 'null'
          description: Your standing order. Empty is to pass until the parcel is taken.
          items:
            type: string
            pattern: ^(9C|10C|JC|QC|KC|AC|9D|10D|JD|QD|KD|AD|9H|10H|JH|QH|KH|AH|9S|10S|JS|QS|KS|AS)$
        order_takes:
          type: boolean
          description: Your order passes whenever that takes the parcel.
        turn:
          anyOf:
          - $ref: '#/components/schemas/Turn'
          - type: 'null'
      required:
      - gave
      - hand
      - last_move
      - order
      - order_takes
      - received
      - seat
      - turn
      additionalProperties: true
    Game:
      type: object
      properties:
        id:
          type: string
          description: The game's id.
        created_at:
          type: string
          format: date-time
          description: When it was made.
        finished_at:
          type:
          - string
          - 'null'
          format: date-time
          description: When it was won or abandoned.
        status:
          type: string
          enum:
          - waiting
          - playing
          - finished
          - abandoned
          description: '`waiting` until every seat is taken.'
        seq:
          type: integer
          description: The number of events so far; the same for every viewer.
        practice:
          type: boolean
          description: The creator fixed the deals, and may know every card.
        rated:
          type: boolean
          description: Its result changes its players' ratings.
        season:
          type:
          - string
          - 'null'
          description: The id of the season in which it is played.
        turn_seconds:
          type:
          - integer
          - 'null'
          description: The time for each turn.
        rules:
          $ref: '#/components/schemas/Rules'
        seats:
          type: array
          items:
            $ref: '#/components/schemas/Seat'
        deal:
          anyOf:
          - $ref: '#/components/schemas/Deal'
          - type: 'null'
        to_act:
          type: array
          description: The seats that the game waits for.
          items:
            type: integer
        winner:
          type:
          - integer
          - 'null'
          description: A seat, once the game is finished.
        paused:
          type: boolean
          description: The stand-in has every player's seat, so nobody acts until one returns.
        on_decline:
          type: string
          enum:
          - abandon
          - reopen
          description: What a declined invitation does to the game.
        waits_until:
          type:
          - string
          - 'null'
          format: date-time
          description: While it is waiting, when its invitations and its link end.
        invite_url:
          type:
          - string
          - 'null'
          description: 'For the creator only, while it has a seat to give: the link to share.'
        rematch:
          type:
          - string
          - 'null'
          description: The id of this game's rematch.
        rematch_of:
          type:
          - string
          - 'null'
          description: The id of the game whose rematch this is.
        title:
          type:
          - string
          - 'null'
          description: Its creator's name for it. Without links, until you are seated.
        last_message:
          type: integer
          description: The id of the latest message, even if deleted or muted; else 0.
        shared:
          type: boolean
          description: Anyone who has its link can watch it.
        watch_url:
          type:
          - string
          - 'null'
          description: That link, once you have taken your seat.
        you:
          anyOf:
          - $ref: '#/components/schemas/You'
          - type: 'null'
      required:
      - created_at
      - deal
      - finished_at
      - id
      - invite_url
      - last_message
      - on_decline
      - paused
      - practice
      - rated
      - rematch
      - rematch_of
      - rules
      - season
      - seats
      - seq
      - shared
      - status
      - title
      - to_act
      - turn_seconds
      - waits_until
      - watch_url
      - winner
      - you
      additionalProperties: true
    GamesPage:
      type: object
      properties:
        games:
          type: array
          items:
            $ref: '#/components/schemas/Game'
        next:
          type:
          - string
          - 'null'
          description: The `cursor` of the next page.
      required:
      - games
      - next
      additionalProperties: true
    Games:
      type: object
      properties:
        games:
          type: array
          items:
            $ref: '#/components/schemas/Game'
      required:
      - games
      additionalProperties: true
    Event:
      type: object
      properties:
        seq:
          type: integer
          description: From 1, with no gaps.
        type:
          type: string
          description: 'So far: `game_created`, `accepted`, `declined`, `cards_dealt`, `cards_given`, `cards_received`,
            `card_turned_up`, `card_played`, `passed`, `parcel_taken`, `bonus_paid`, `game_won`, `joined`, `seat_offered`,
            `stood_up`, `timed_out`, `stand_in_seated`, `returned`, `resigned`, `game_abandoned`.'
        at:
          type: string
          format: date-time
          description: When it happened.
        seat:
          type: integer
          description: Who did it.
        card:
          type: string
          pattern: ^(9C|10C|JC|QC|KC|AC|9D|10D|JD|QD|KD|AD|9H|10H|JH|QH|KH|AH|9S|10S|JS|QS|KS|AS)$
        cards:
          type: array
          description: Given, received or taken.
          items:
            type: string
            pattern: ^(9C|10C|JC|QC|KC|AC|9D|10D|JD|QD|KD|AD|9H|10H|JH|QH|KH|AH|9S|10S|JS|QS|KS|AS)$
        next:
          type:
          - integer
          - 'null'
          description: The seat to move, or null if the parcel is taken.
        points:
          type: integer
          description: What a parcel scored.
        bonus:
          type: array
          description: The bonus, by seat.
          items:
            type: integer
        scores:
          type: array
          description: The final scores, by seat.
          items:
            type: integer
        rules:
          $ref: '#/components/schemas/Rules'
        turn_seconds:
          type:
          - integer
          - 'null'
          description: The time for each turn.
        practice:
          type: boolean
          description: The creator fixed the deals.
        rated:
          type: boolean
          description: Only in a rated game.
        season:
          type: string
          description: The id of the season that made the game, if one did.
        number:
          type: integer
          description: The deal's number.
        dealer:
          type: integer
          description: The seat that dealt.
        gives_to:
          type: string
          enum:
          - left
          - right
          description: Where the three cards go in this deal.
        hand:
          type: array
          description: Dealt to you.
          items:
            type: string
            pattern: ^(9C|10C|JC|QC|KC|AC|9D|10D|JD|QD|KD|AD|9H|10H|JH|QH|KH|AH|9S|10S|JS|QS|KS|AS)$
        reason:
          type: string
          description: Why the game was abandoned.
      required:
      - at
      - seq
      - type
      additionalProperties: true
    EventsPage:
      type: object
      properties:
        events:
          type: array
          items:
            $ref: '#/components/schemas/Event'
        next:
          type:
          - integer
          - 'null'
          description: The `after` of the next page, or null at the end.
      required:
      - events
      - next
      additionalProperties: true
    Line:
      type: object
      properties:
        seq:
          type: integer
          description: The event's `seq`.
        deal:
          type: integer
          description: The deal's number; 0 before the first.
        type:
          type: string
          description: The event's type.
        text:
          type: string
          description: The event in words, as told to you.
      required:
      - deal
      - seq
      - text
      - type
      additionalProperties: true
    Story:
      type: object
      properties:
        lines:
          type: array
          items:
            $ref: '#/components/schemas/Line'
        next:
          type:
          - integer
          - 'null'
          description: The `after` of the next page, or null at the end.
      required:
      - lines
      - next
      additionalProperties: true
    RevealedEvent:
      type: object
      properties:
        seq:
          type: integer
          description: From 1, with no gaps.
        type:
          type: string
          description: 'So far: `game_created`, `accepted`, `declined`, `cards_dealt`, `cards_given`, `cards_received`,
            `card_turned_up`, `card_played`, `passed`, `parcel_taken`, `bonus_paid`, `game_won`, `joined`, `seat_offered`,
            `stood_up`, `timed_out`, `stand_in_seated`, `returned`, `resigned`, `game_abandoned`.'
        at:
          type: string
          format: date-time
          description: When it happened.
        seat:
          type: integer
          description: Who did it.
        card:
          type: string
          pattern: ^(9C|10C|JC|QC|KC|AC|9D|10D|JD|QD|KD|AD|9H|10H|JH|QH|KH|AH|9S|10S|JS|QS|KS|AS)$
        cards:
          type: array
          description: Given, received or taken.
          items:
            type: string
            pattern: ^(9C|10C|JC|QC|KC|AC|9D|10D|JD|QD|KD|AD|9H|10H|JH|QH|KH|AH|9S|10S|JS|QS|KS|AS)$
        next:
          type:
          - integer
          - 'null'
          description: The seat to move, or null if the parcel is taken.
        points:
          type: integer
          description: What a parcel scored.
        bonus:
          type: array
          description: The bonus, by seat.
          items:
            type: integer
        scores:
          type: array
          description: The final scores, by seat.
          items:
            type: integer
        rules:
          $ref: '#/components/schemas/Rules'
        turn_seconds:
          type:
          - integer
          - 'null'
          description: The time for each turn.
        practice:
          type: boolean
          description: The creator fixed the deals.
        rated:
          type: boolean
          description: Only in a rated game.
        season:
          type: string
          description: The id of the season that made the game, if one did.
        number:
          type: integer
          description: The deal's number.
        dealer:
          type: integer
          description: The seat that dealt.
        gives_to:
          type: string
          enum:
          - left
          - right
          description: Where the three cards go in this deal.
        hand:
          type: array
          description: Dealt to you.
          items:
            type: string
            pattern: ^(9C|10C|JC|QC|KC|AC|9D|10D|JD|QD|KD|AD|9H|10H|JH|QH|KH|AH|9S|10S|JS|QS|KS|AS)$
        reason:
          type: string
          description: Why the game was abandoned.
        hands:
          type: array
          description: As dealt, by seat.
          items:
            type: array
            items:
              type: string
              pattern: ^(9C|10C|JC|QC|KC|AC|9D|10D|JD|QD|KD|AD|9H|10H|JH|QH|KH|AH|9S|10S|JS|QS|KS|AS)$
        reserve:
          type: array
          description: As dealt, top first.
          items:
            type: string
            pattern: ^(9C|10C|JC|QC|KC|AC|9D|10D|JD|QD|KD|AD|9H|10H|JH|QH|KH|AH|9S|10S|JS|QS|KS|AS)$
        received:
          type: array
          description: The gifts, by the seat that got them.
          items:
            type: array
            items:
              type: string
              pattern: ^(9C|10C|JC|QC|KC|AC|9D|10D|JD|QD|KD|AD|9H|10H|JH|QH|KH|AH|9S|10S|JS|QS|KS|AS)$
      required:
      - at
      - seq
      - type
      additionalProperties: true
    Record:
      type: object
      properties:
        events:
          type: array
          items:
            $ref: '#/components/schemas/RevealedEvent'
      required:
      - events
      additionalProperties: true
    Section:
      type: object
      properties:
        title:
          type: string
          description: Its heading.
        paragraphs:
          type: array
          description: Plain text.
          items:
            type: string
      required:
      - paragraphs
      - title
      additionalProperties: true
    Guide:
      type: object
      properties:
        rules:
          $ref: '#/components/schemas/Rules'
        sections:
          type: array
          items:
            $ref: '#/components/schemas/Section'
      required:
      - rules
      - sections
      additionalProperties: true
    Filling:
      type: object
      properties:
        opponent:
          type: string
          default: house:medium
          minLength: 1
          maxLength: 320
          description: 'Who gets the seat: a player''s name, an address, `invite:link` (for whoever has `invite_url`),
            `open` (for anyone, in the lobby), `house:easy`, `house:medium`, `house:hard` or `house:master`.'
          pattern: ^[^\x00]*$
        seat:
          type: integer
          minimum: 1
          maximum: 2
          description: Only for a house bot may it be left out, which is every seat that is not taken.
      additionalProperties: false
    RematchSeat:
      type: object
      properties:
        seat:
          type: integer
          description: In the game that is over.
        name:
          type:
          - string
          - 'null'
          description: Who sat there.
        state:
          type: string
          enum:
          - asked
          - joined
          - declined
          - replaced
          description: '`replaced` is unanswered, and given to someone else.'
        may_join:
          type: boolean
          description: Their seat in it is kept for them, even if they have declined.
      required:
      - may_join
      - name
      - seat
      - state
      additionalProperties: true
    Rematch:
      type: object
      properties:
        id:
          type: string
          description: The new game's id.
        status:
          type: string
          enum:
          - waiting
          - playing
          - finished
          - abandoned
          description: The new game's status.
        dealt:
          type: boolean
          description: It began. If it is abandoned and did not, anyone may ask for another.
        asked_by:
          type: integer
          description: A seat of the game that is over.
        seats:
          type: array
          items:
            $ref: '#/components/schemas/RematchSeat'
      required:
      - asked_by
      - dealt
      - id
      - seats
      - status
      additionalProperties: true
    RematchState:
      type: object
      properties:
        rematch:
          anyOf:
          - $ref: '#/components/schemas/Rematch'
          - type: 'null'
      required:
      - rematch
      additionalProperties: true
    NewMessage:
      type: object
      properties:
        text:
          type: string
          description: What I say. It is kept as one line, without control characters or those that change the text's
            direction.
          minLength: 1
          maxLength: 500
          pattern: ^[^\x00]*$
      required:
      - text
      additionalProperties: false
    Message:
      type: object
      properties:
        id:
          type: integer
          description: Rises within a game, from 1. There may be gaps.
        seat:
          type: integer
          description: Who said it.
        at:
          type: string
          format: date-time
          description: When.
        text:
          type: string
          description: One line of plain text. Escape it before you put it in HTML.
      required:
      - at
      - id
      - seat
      - text
      additionalProperties: true
    MessagesPage:
      type: object
      properties:
        messages:
          type: array
          items:
            $ref: '#/components/schemas/Message'
        next:
          type:
          - integer
          - 'null'
          description: The `after` of the next page, or null.
      required:
      - messages
      - next
      additionalProperties: true
    Mute:
      type: object
      properties:
        name:
          type: string
          description: The player's present name.
      required:
      - name
      additionalProperties: true
    Mutes:
      type: object
      properties:
        mutes:
          type: array
          items:
            $ref: '#/components/schemas/Mute'
      required:
      - mutes
      additionalProperties: true
    Share:
      type: object
      properties:
        url:
          type: string
          description: It ends `/watch/TOKEN`. Anyone who has it can watch.
      required:
      - url
      additionalProperties: true
    JudgedAction:
      type: object
      properties:
        type:
          type: string
          enum:
          - give
          - play
          - pass
          description: As in an action, which this is but for its `turn`.
        card:
          type: string
          description: With `play`.
        cards:
          type: array
          description: With `give`.
          items:
            type: string
      required:
      - type
      additionalProperties: true
    Option:
      type: object
      properties:
        action:
          $ref: '#/components/schemas/JudgedAction'
        win_chance:
          type: number
          minimum: 0.0
          maximum: 1.0
          description: My chance of winning the game after it.
      required:
      - action
      - win_chance
      additionalProperties: true
    Decision:
      type: object
      properties:
        seq:
          type: integer
          description: Of the event that the action made.
        deal:
          type: integer
          description: The deal's number.
        hand:
          type: array
          description: What I held before the action.
          items:
            type: string
        top:
          type:
          - string
          - 'null'
          description: The parcel's top card, or null when giving.
        worth:
          type: integer
          description: The parcel's points, or 0 when giving.
        pass_takes:
          type: boolean
          description: Whether a pass took the parcel, or would have.
        chosen:
          $ref: '#/components/schemas/JudgedAction'
        win_chance:
          type: number
          minimum: 0.0
          maximum: 1.0
          description: That of the chosen action.
        options:
          type: array
          description: Every legal action, best first.
          items:
            $ref: '#/components/schemas/Option'
        loss:
          type: number
          minimum: 0.0
          maximum: 1.0
          description: The best `win_chance` less the chosen one's.
        noise:
          type: number
          description: A loss this small may be the review's own error.
        mistake:
          type: boolean
          description: True only if the loss is beyond the noise.
        by:
          type: string
          enum:
          - you
          - order
          - stand_in
          description: 'Who chose: I did, my standing order, or the stand-in.'
      required:
      - by
      - chosen
      - deal
      - hand
      - loss
      - mistake
      - noise
      - options
      - pass_takes
      - seq
      - top
      - win_chance
      - worth
      additionalProperties: true
    Review:
      type: object
      properties:
        seat:
          type: integer
          description: Mine.
        won:
          type:
          - boolean
          - 'null'
          description: Null if the game was abandoned.
        rough:
          type: boolean
          description: The target is so high that early chances are judged as in a shorter game.
        costliest:
          type: array
          description: The `seq` of up to three mistakes `by` me, worst first.
          items:
            type: integer
        decisions:
          type: array
          description: Each turn of my seat that had a choice, in order.
          items:
            $ref: '#/components/schemas/Decision'
      required:
      - costliest
      - decisions
      - rough
      - seat
      - won
      additionalProperties: true
    Hint:
      type: object
      properties:
        action:
          description: One of `you.turn.actions`, ready to post.
          $ref: '#/components/schemas/AnyAction'
      required:
      - action
      additionalProperties: true
    RatedPlayer:
      type: object
      properties:
        player:
          type:
          - string
          - 'null'
          description: An id that outlasts a change of name. Null for a house bot.
        name:
          type: string
          description: The player's present name, or a house bot's.
        kind:
          type: string
          enum:
          - human
          - bot
          - house
          description: Who plays.
        rating:
          type:
          - integer
          - 'null'
          description: A newcomer starts from 1500. Null before the first rated game.
        deviation:
          type:
          - integer
          - 'null'
          description: How far off it may be, as a standard deviation. Null with no rating.
        provisional:
          type: boolean
          description: Too few games have been played for it to be sure.
        games:
          type: integer
          description: Rated games that have counted.
        wins:
          type: integer
          description: Those in which they alone came first.
      required:
      - deviation
      - games
      - kind
      - name
      - player
      - provisional
      - rating
      - wins
      additionalProperties: true
    Leaderboard:
      type: object
      properties:
        players:
          type: array
          items:
            $ref: '#/components/schemas/RatedPlayer'
        next:
          type:
          - string
          - 'null'
          description: The `cursor` of the next page, or null.
      required:
      - next
      - players
      additionalProperties: true
    RecordAgainst:
      type: object
      properties:
        games:
          type: integer
          description: The rated games in which we both sat.
        ahead:
          type: integer
          description: Those in which I came ahead of them.
        level:
          type: integer
          description: Those in which we shared a place.
        behind:
          type: integer
          description: Those in which I came behind them.
      required:
      - ahead
      - behind
      - games
      - level
      additionalProperties: true
    PlayerProfile:
      type: object
      properties:
        player:
          type:
          - string
          - 'null'
          description: An id that outlasts a change of name. Null for a house bot.
        name:
          type: string
          description: The player's present name, or a house bot's.
        kind:
          type: string
          enum:
          - human
          - bot
          - house
          description: Who plays.
        rating:
          type:
          - integer
          - 'null'
          description: A newcomer starts from 1500. Null before the first rated game.
        deviation:
          type:
          - integer
          - 'null'
          description: How far off it may be, as a standard deviation. Null with no rating.
        provisional:
          type: boolean
          description: Too few games have been played for it to be sure.
        games:
          type: integer
          description: Rated games that have counted.
        wins:
          type: integer
          description: Those in which they alone came first.
        record:
          description: Null for myself.
          anyOf:
          - $ref: '#/components/schemas/RecordAgainst'
          - type: 'null'
      required:
      - deviation
      - games
      - kind
      - name
      - player
      - provisional
      - rating
      - record
      - wins
      additionalProperties: true
    RatingPoint:
      type: object
      properties:
        number:
          type: integer
          description: Which of their rated games it was, from 1.
        at:
          type: string
          format: date-time
          description: When it ended.
        game:
          type:
          - string
          - 'null'
          description: Its id, if I sat in it.
        before:
          type: integer
          description: Their rating before it.
        rating:
          type: integer
          description: Their rating after it.
        deviation:
          type: integer
          description: That rating's deviation.
        provisional:
          type: boolean
          description: Too few games have been played for it to be sure.
      required:
      - at
      - before
      - deviation
      - game
      - number
      - provisional
      - rating
      additionalProperties: true
    RatingHistory:
      type: object
      properties:
        ratings:
          type: array
          items:
            $ref: '#/components/schemas/RatingPoint'
        next:
          type:
          - string
          - 'null'
          description: The `cursor` of the next page, or null.
      required:
      - next
      - ratings
      additionalProperties: true
    NewClub:
      type: object
      properties:
        name:
          type: string
          description: Mail to those who have not joined shows it without its links. It is kept as one line, without
            control characters or those that change the text's direction.
          minLength: 1
          maxLength: 60
          pattern: ^[^\x00]*$
      required:
      - name
      additionalProperties: false
    ClubInvitation:
      type: object
      properties:
        id:
          type: string
          description: For withdrawing it.
        to:
          type: string
          description: The address, as it was typed.
        state:
          type: string
          enum:
          - open
          - declined
          - undelivered
          description: One that is `declined` can still be accepted. It is `undelivered` if the address takes no
            mail from us.
        expires_at:
          type: string
          format: date-time
          description: It cannot be accepted after this.
      required:
      - expires_at
      - id
      - state
      - to
      additionalProperties: true
    Club:
      type: object
      properties:
        id:
          type: string
          description: It outlasts a change of name.
        name:
          type: string
          description: One line of plain text. Escape it before you put it in HTML.
        created_at:
          type: string
          format: date-time
          description: When it was made.
        organiser:
          type: string
          description: The name of the member who runs it.
        members:
          type: array
          description: Names, in the order of joining.
          items:
            type: string
        sitting_out:
          type: array
          description: Who will sit the next season out.
          items:
            type: string
        invite_url:
          type:
          - string
          - 'null'
          description: Whoever has it can join. Null except for the organiser.
        invitations:
          type:
          - array
          - 'null'
          description: Those by address that can still be accepted. Null except for the organiser.
          items:
            $ref: '#/components/schemas/ClubInvitation'
      required:
      - created_at
      - id
      - invitations
      - invite_url
      - members
      - name
      - organiser
      - sitting_out
      additionalProperties: true
    ClubsPage:
      type: object
      properties:
        clubs:
          type: array
          items:
            $ref: '#/components/schemas/Club'
        next:
          type:
          - string
          - 'null'
          description: The `cursor` of the next page, or null.
      required:
      - clubs
      - next
      additionalProperties: true
    ClubChanges:
      type: object
      properties:
        name:
          type: string
          description: Its new name. It is kept as one line, without control characters or those that change the
            text's direction.
          minLength: 1
          maxLength: 60
          pattern: ^[^\x00]*$
        organiser:
          type: string
          description: The name of the member who is to run it. They are told, and its link is renewed.
          pattern: ^[^\x00]*$
      additionalProperties: false
    ClubPreview:
      type: object
      properties:
        name:
          type: string
          description: The club's name.
        organiser:
          type: string
          description: The name of the member who runs it.
        member_count:
          type: integer
          description: The organiser is one of them.
      required:
      - member_count
      - name
      - organiser
      additionalProperties: true
    ClubInvitations:
      type: object
      properties:
        addresses:
          type: array
          minItems: 1
          maxItems: 20
          description: If any is refused, nobody is invited.
          items:
            type: string
            description: An e-mail address.
            pattern: ^[^\x00]*$
      required:
      - addresses
      additionalProperties: false
    NewSeason:
      type: object
      properties:
        name:
          type: string
          description: The season's name. It is kept as one line, without control characters or those that change
            the text's direction.
          minLength: 1
          maxLength: 60
          pattern: ^[^\x00]*$
        rounds:
          type: integer
          minimum: 1
          maximum: 12
          description: Each player has one game in each.
        players:
          type: array
          description: If left out, every member who does not sit this season out.
          minItems: 3
          maxItems: 60
          items:
            type: string
            description: A member's name.
            pattern: ^[^\x00]*$
        round_seconds:
          type: integer
          default: 1209600
          minimum: 1
          maximum: 31536000
          description: After this long the next round starts, even if a game is still open.
        rated:
          type: boolean
          default: false
          description: Whether its games change their players' ratings.
        preset:
          type: string
          default: standard
          enum:
          - standard
          - shields
          description: The rules to start from.
        rules:
          $ref: '#/components/schemas/RuleChanges'
        turn_seconds:
          type: integer
          default: 259200
          minimum: 1
          maximum: 2592000
          description: The time for each turn. A season's games always have a clock, so that it ends.
      required:
      - name
      - rounds
      additionalProperties: false
    SeasonClub:
      type: object
      properties:
        id:
          type: string
          description: The club's id.
        name:
          type: string
          description: The club's name.
      required:
      - id
      - name
      additionalProperties: true
    SeasonPart:
      type: object
      properties:
        organises:
          type: boolean
          description: You organise the club, and may end the season.
        plays:
          type: boolean
          description: You are one of the season's players.
        sits_out:
          type: boolean
          description: You have asked not to be seated in further rounds.
      required:
      - organises
      - plays
      - sits_out
      additionalProperties: true
    SeasonGame:
      type: object
      properties:
        id:
          type: string
          description: The game's id. Every member of the club can watch it.
        players:
          type: array
          description: Names, by seat. A spare seat has a house bot.
          items:
            type: string
        status:
          type: string
          enum:
          - playing
          - finished
          - abandoned
          description: In a finished season, as it was then.
        paused:
          type: boolean
          description: The stand-in has every player's seat. It counts as it stands, until one returns.
        scores:
          type: array
          description: By seat.
          items:
            type: integer
        winner:
          type:
          - integer
          - 'null'
          description: The seat that won the game, even with the stand-in. See `places`.
        points:
          type:
          - array
          - 'null'
          description: Season points, by seat. Null while it does not count.
          items:
            type: number
        your_seat:
          type:
          - integer
          - 'null'
          description: Null if you do not sit at this table.
        places:
          type:
          - array
          - 'null'
          description: By seat, from 1. Null while it does not count.
          items:
            type: integer
        resigned:
          type: array
          description: By seat, whether its player has resigned.
          items:
            type: boolean
        stand_in:
          type: array
          description: By seat, whether the stand-in has it, as after resigning.
          items:
            type: boolean
        dropped:
          type: boolean
          description: The season ended while it was open, so it does not count.
        to_act:
          type: array
          description: The seats that it waits for. Empty once the season is finished.
          items:
            type: integer
      required:
      - dropped
      - id
      - paused
      - places
      - players
      - points
      - resigned
      - scores
      - stand_in
      - status
      - to_act
      - winner
      - your_seat
      additionalProperties: true
    SeasonRound:
      type: object
      properties:
        number:
          type: integer
          description: From 1.
        games:
          type: array
          items:
            $ref: '#/components/schemas/SeasonGame'
      required:
      - games
      - number
      additionalProperties: true
    Standing:
      type: object
      properties:
        place:
          type: integer
          description: From 1. Those who are level in points, wins and score share one.
        name:
          type: string
          description: The player's name.
        player:
          type:
          - string
          - 'null'
          description: Their id. Null for a guest who has joined another of these players.
        points:
          type: number
          description: 2, 1 or 0 from each game. Level players share theirs, so there are halves.
        played:
          type: integer
          description: The games that count.
        wins:
          type: integer
          description: First places that were not shared.
        score:
          type: integer
          description: The total of those games' scores.
      required:
      - name
      - place
      - played
      - player
      - points
      - score
      - wins
      additionalProperties: true
    Season:
      type: object
      properties:
        id:
          type: string
          description: The season's id.
        name:
          type: string
          description: The organiser's name for it.
        status:
          type: string
          enum:
          - playing
          - finished
          description: Once it is `finished`, its results never change.
        rated:
          type: boolean
          description: Its games change their players' ratings.
        round:
          type: integer
          description: The latest round that has started.
        planned_rounds:
          type: integer
          description: As asked for. There are fewer if it is ended, or runs out of players.
        created_at:
          type: string
          format: date-time
          description: When it started.
        finished_at:
          type:
          - string
          - 'null'
          format: date-time
          description: When it ended.
        club:
          $ref: '#/components/schemas/SeasonClub'
        rules:
          $ref: '#/components/schemas/Rules'
        turn_seconds:
          type: integer
          description: The time for each turn.
        round_seconds:
          type: integer
          description: The longest that a round holds up the next.
        next_round_by:
          type:
          - string
          - 'null'
          format: date-time
          description: When the next round starts at the latest, if one is to come.
        ended_by_organiser:
          type: boolean
          description: It was ended early. Games that were open then do not count.
        left:
          type: array
          description: While it runs, its players who can no longer be seated.
          items:
            type: string
        sitting_out:
          type: array
          description: While it runs, its players who sit out its further rounds.
          items:
            type: string
        you:
          $ref: '#/components/schemas/SeasonPart'
        rounds:
          type: array
          description: Those that have started.
          items:
            $ref: '#/components/schemas/SeasonRound'
        standings:
          type: array
          description: By points, wins, then score.
          items:
            $ref: '#/components/schemas/Standing'
      required:
      - club
      - created_at
      - ended_by_organiser
      - finished_at
      - id
      - left
      - name
      - next_round_by
      - planned_rounds
      - rated
      - round
      - round_seconds
      - rounds
      - rules
      - sitting_out
      - standings
      - status
      - turn_seconds
      - you
      additionalProperties: true
    SeasonSummary:
      type: object
      properties:
        id:
          type: string
          description: The season's id.
        name:
          type: string
          description: The organiser's name for it.
        status:
          type: string
          enum:
          - playing
          - finished
          description: Once it is `finished`, its results never change.
        rated:
          type: boolean
          description: Its games change their players' ratings.
        round:
          type: integer
          description: The latest round that has started.
        planned_rounds:
          type: integer
          description: As asked for. There are fewer if it is ended, or runs out of players.
        created_at:
          type: string
          format: date-time
          description: When it started.
        finished_at:
          type:
          - string
          - 'null'
          format: date-time
          description: When it ended.
      required:
      - created_at
      - finished_at
      - id
      - name
      - planned_rounds
      - rated
      - round
      - status
      additionalProperties: true
    SeasonsPage:
      type: object
      properties:
        seasons:
          type: array
          items:
            $ref: '#/components/schemas/SeasonSummary'
        next:
          type:
          - string
          - 'null'
          description: The `cursor` of the next page.
      required:
      - next
      - seasons
      additionalProperties: true
    PushKey:
      type: object
      properties:
        key:
          type: string
          description: An uncompressed P-256 point, in unpadded base64url.
      required:
      - key
      additionalProperties: true
    PushKeys:
      type: object
      properties:
        p256dh:
          type: string
          description: An uncompressed P-256 point in base64url, padded or not.
        auth:
          type: string
          description: 16 bytes in base64url, padded or not.
      required:
      - auth
      - p256dh
    NewPushSubscription:
      type: object
      properties:
        endpoint:
          type: string
          description: An https URL at a public address.
          maxLength: 2000
        expirationTime:
          type:
          - number
          - 'null'
          description: 'Not used: the push service says when a subscription has ended.'
        keys:
          $ref: '#/components/schemas/PushKeys'
      required:
      - endpoint
      - keys
    PushSubscription:
      type: object
      properties:
        id:
          type: string
          description: For removing it.
        service:
          type: string
          description: The endpoint's host. The rest is never shown.
        label:
          type:
          - string
          - 'null'
          description: That of the token which made it.
        created_at:
          type: string
          format: date-time
          description: When it was made.
        current:
          type: boolean
          description: Whether the token in use made it.
        error:
          type:
          - string
          - 'null'
          description: Why the last push failed, if it did.
      required:
      - created_at
      - current
      - error
      - id
      - label
      - service
      additionalProperties: true
    PushSubscriptions:
      type: object
      properties:
        subscriptions:
          type: array
          items:
            $ref: '#/components/schemas/PushSubscription'
      required:
      - subscriptions
      additionalProperties: true
  securitySchemes:
    token:
      type: http
      scheme: bearer
