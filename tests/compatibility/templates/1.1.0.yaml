AWSTemplateFormatVersion: "2010-09-09"
Transform: AWS::Serverless-2016-10-31
Description: Hegemon, an asynchronous conquest game. `hegemon serve` runs this same template locally.

Metadata:
  # This rule does not know that SAM takes AutoPublishAliasAllProperties in Globals.
  cfn-lint: {config: {ignore_checks: [E3724]}}

Parameters:
  Stage:
    Type: String
    Default: prod
    AllowedPattern: "[a-z][a-z0-9-]{0,19}"
    Description: Tells this stack's metrics, alarms and dashboard from another's in the same account.
  NewAccountTier:
    Type: String
    Default: free
    AllowedValues: [free, premium]
    Description: The tier that a new account gets.
  Signup:
    Type: String
    Default: open
    AllowedValues: [open, invite, closed]
    Description: Who can get an account, as a member or as a guest.
  ApnsApplication:
    Type: String
    Default: ""
    AllowedPattern: "(arn:[^/]+:app/APNS(_SANDBOX)?/.+)?"
    Description: The ARN of an SNS platform application for an iOS app. Empty sends it no pushes.
  FcmApplication:
    Type: String
    Default: ""
    AllowedPattern: "(arn:[^/]+:app/GCM/.+)?"
    Description: The ARN of an SNS platform application for an Android app. Empty sends it no pushes.
  MailSender:
    Type: String
    Default: ""
    AllowedPattern: "([^@ <>]+@[^@ <>]+)?"
    Description: An address verified in SES that mail is sent from. Empty sends no mail.
  AlarmAddress:
    Type: String
    Default: ""
    Description: A mail address that is told of every alarm, once it has confirmed.
  SiteUrl:
    Type: String
    Default: ""
    AllowedPattern: "(https://[a-z0-9-]+([.][a-z0-9-]+)+)?"
    Description: Where you host the browser client yourself. Empty serves it from CloudFront.
  FunctionMemory:
    Type: String
    Default: full
    AllowedValues: [full, small]
    Description: Small gives every function 512 MB, which is all that some new accounts may have.
  Tracing:
    Type: String
    Default: PassThrough
    AllowedValues: [Active, PassThrough]
    Description: Active has X-Ray sample the functions' invocations.
  LogRetentionDays:
    Type: Number
    Default: 30
    AllowedValues: [7, 14, 30, 90, 180, 365]
    Description: How long logs are kept.
  HistoryClass:
    Type: String
    Default: STANDARD
    AllowedValues: [STANDARD, STANDARD_INFREQUENT_ACCESS]
    Description: The class of the table of games' logs. The second is cheaper once most are old.
  RequestsPerSecond:
    Type: Number
    Default: 200
    MinValue: 10
    Description: The most that one route takes from all callers together, which bounds the bill.

Mappings:
  Account:
    # Who an account is and what it may do, then its mailed codes and its devices, which lie in the
    # same partition. Nothing that plays a game may write these.
    Guarded:
      Attributes: [operator, tier, "*suspended*", "*email*", "*sessions", sign_outs, signed_out_at, given_code, key_hash, owner_id, bots, guest_until, leaving,
        digest, earlier, guesses, address, secrets]

Conditions:
  HasCloudFront: !Equals [!Ref SiteUrl, ""]
  HasFullMemory: !Equals [!Ref FunctionMemory, full]
  HasAlarmAddress: !Not [!Equals [!Ref AlarmAddress, ""]]
  HasMail: !Not [!Equals [!Ref MailSender, ""]]

Globals:
  LayerVersion:
    PublishLambdaVersion: true
  Function:
    # SAM sees no change in a parameter's value, so `make deploy` also adds a new Description here.
    AutoPublishAlias: live
    AutoPublishAliasAllProperties: true
    VersionDeletionPolicy: Delete # once an update can no longer roll back
    Runtime: python3.13
    CodeUri: functions/
    MemorySize: !If [HasFullMemory, 1024, 512]
    Timeout: 25 # outlasts the retries of a call to AWS, and ends before the gateway's 30 seconds
    Layers: [!Ref EngineLayer, !Ref ServiceLayer]
    Tracing: !Ref Tracing
    # At WARN, Lambda adds its own lines only to an invocation that fails.
    LoggingConfig: {LogGroup: !Ref FunctionLogs, LogFormat: JSON, ApplicationLogLevel: INFO, SystemLogLevel: WARN}
    Environment:
      Variables:
        POWERTOOLS_SERVICE_NAME: !Sub "hegemon-${Stage}" # the one dimension of every metric
        PYDANTIC_DISABLE_PLUGINS: __all__ # spares a cold start the search for them
        GAMES_TABLE: !Ref GamesTable
        LOG_TABLE: !Ref LogTable
        SITE_TABLE: !Ref SiteTable
        TALK_TABLE: !Ref TalkTable
        ROLLOVER_QUEUE: !Ref RolloverQueue
        MASA_QUEUE: !Ref MasaQueue
        BOTS_QUEUE: !Ref BotsQueue
        PUSH_QUEUE: !Ref PushQueue
        NOTIFY_QUEUE: !Ref NotifyQueue
        MAIL_QUEUE: !Ref MailQueue
        CODES_QUEUE: !Ref CodesQueue
        DEVICES_QUEUE: !Ref DevicesQueue
        SEASON_QUEUE: !Ref SeasonQueue
        ADDRESS_KEY: !Ref AddressKey
        RATE_LIMITS: "on"

Resources:
  # ---- Code --------------------------------------------------------------------------------------

  EngineLayer:
    Type: AWS::Serverless::LayerVersion
    Metadata: {BuildMethod: makefile}
    Properties:
      Description: The rules
      ContentUri: layers/engine/
      CompatibleRuntimes: [python3.13]
      RetentionPolicy: Delete

  ServiceLayer:
    Type: AWS::Serverless::LayerVersion
    Metadata: {BuildMethod: makefile}
    Properties:
      Description: Use cases, storage, the HTTP edge and their dependencies
      ContentUri: layers/service/
      CompatibleRuntimes: [python3.13]
      RetentionPolicy: Delete

  CartographyLayer:
    Type: AWS::Serverless::LayerVersion
    Metadata: {BuildMethod: makefile}
    Properties:
      Description: Reads and draws the pictures of maps
      ContentUri: layers/cartography/
      CompatibleRuntimes: [python3.13]
      RetentionPolicy: Delete

  # ---- Data --------------------------------------------------------------------------------------

  # One item for each game. Both indexes are sparse, and an ordinary command touches neither.
  GamesTable:
    Type: AWS::DynamoDB::Table
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    Properties:
      BillingMode: PAY_PER_REQUEST
      PointInTimeRecoverySpecification: {PointInTimeRecoveryEnabled: true}
      AttributeDefinitions:
        - {AttributeName: id, AttributeType: "S"}
        - {AttributeName: due_shard, AttributeType: "N"}
        - {AttributeName: due_at, AttributeType: "N"}
        - {AttributeName: listing, AttributeType: "S"}
        - {AttributeName: created_at, AttributeType: "N"}
      KeySchema:
        - {AttributeName: id, KeyType: HASH}
      GlobalSecondaryIndexes:
        - IndexName: due
          KeySchema:
            - {AttributeName: due_shard, KeyType: HASH}
            - {AttributeName: due_at, KeyType: RANGE}
          Projection: {ProjectionType: KEYS_ONLY}
        - IndexName: listed
          KeySchema:
            - {AttributeName: listing, KeyType: HASH}
            - {AttributeName: created_at, KeyType: RANGE}
          Projection: {ProjectionType: KEYS_ONLY}
      StreamSpecification: {StreamViewType: NEW_AND_OLD_IMAGES}
      TimeToLiveSpecification: {AttributeName: expires, Enabled: true}

  # One item for each version of a game.
  LogTable:
    Type: AWS::DynamoDB::Table
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    Properties:
      BillingMode: PAY_PER_REQUEST
      PointInTimeRecoverySpecification: {PointInTimeRecoveryEnabled: true}
      TableClass: !Ref HistoryClass
      AttributeDefinitions:
        - {AttributeName: game, AttributeType: "S"}
        - {AttributeName: version, AttributeType: "N"}
      KeySchema:
        - {AttributeName: game, KeyType: HASH}
        - {AttributeName: version, KeyType: RANGE}

  # Accounts, ratings, receipts, maps, and all else that has no side effect.
  SiteTable:
    Type: AWS::DynamoDB::Table
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    Properties:
      BillingMode: PAY_PER_REQUEST
      PointInTimeRecoverySpecification: {PointInTimeRecoveryEnabled: true}
      AttributeDefinitions:
        - {AttributeName: pk, AttributeType: "S"}
        - {AttributeName: sk, AttributeType: "S"}
        - {AttributeName: ranking, AttributeType: "S"}
        - {AttributeName: points, AttributeType: "N"}
      KeySchema:
        - {AttributeName: pk, KeyType: HASH}
        - {AttributeName: sk, KeyType: RANGE}
      GlobalSecondaryIndexes:
        - IndexName: rankings
          KeySchema:
            - {AttributeName: ranking, KeyType: HASH}
            - {AttributeName: points, KeyType: RANGE}
          Projection: {ProjectionType: KEYS_ONLY}
      TimeToLiveSpecification: {AttributeName: expires, Enabled: true}

  # Chatter, chat, private messages and notifications.
  TalkTable:
    Type: AWS::DynamoDB::Table
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    Properties:
      BillingMode: PAY_PER_REQUEST
      PointInTimeRecoverySpecification: {PointInTimeRecoveryEnabled: true}
      AttributeDefinitions:
        - {AttributeName: pk, AttributeType: "S"}
        - {AttributeName: sk, AttributeType: "S"}
      KeySchema:
        - {AttributeName: pk, KeyType: HASH}
        - {AttributeName: sk, KeyType: RANGE}
      StreamSpecification: {StreamViewType: NEW_IMAGE}
      TimeToLiveSpecification: {AttributeName: expires, Enabled: true}

  # Exports too long for one Lambda answer.
  ExportsBucket:
    Type: AWS::S3::Bucket
    Properties:
      PublicAccessBlockConfiguration:
        BlockPublicAcls: true
        BlockPublicPolicy: true
        IgnorePublicAcls: true
        RestrictPublicBuckets: true
      LifecycleConfiguration:
        Rules:
          - {Status: Enabled, ExpirationInDays: 1}
      # A browser that follows a redirect to here sends "Origin: null". The link is the only key.
      CorsConfiguration:
        CorsRules:
          - {AllowedOrigins: ["*"], AllowedMethods: [GET], AllowedHeaders: ["*"]}

  # Maps' pictures and outlines. Only the maps' function serves them, since some are private.
  MapsBucket:
    Type: AWS::S3::Bucket
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    Properties:
      PublicAccessBlockConfiguration:
        BlockPublicAcls: true
        BlockPublicPolicy: true
        IgnorePublicAcls: true
        RestrictPublicBuckets: true
      LifecycleConfiguration:
        Rules:
          - {Status: Enabled, Prefix: derived/, ExpirationInDays: 30}

  # Stream records that the dispatcher gave up on.
  StreamFailuresBucket:
    Type: AWS::S3::Bucket
    Properties:
      PublicAccessBlockConfiguration:
        BlockPublicAcls: true
        BlockPublicPolicy: true
        IgnorePublicAcls: true
        RestrictPublicBuckets: true
      LifecycleConfiguration:
        Rules:
          - {Status: Enabled, ExpirationInDays: 30}

  AddressKey:
    # checkov:skip=CKV_AWS_149:AWS's own key encrypts it, and no other account reads it.
    Type: AWS::SecretsManager::Secret
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    Properties:
      Description: Keys the hashes behind IP addresses, operators' codes, unsubscribe links and Web Push.
      GenerateSecretString: {PasswordLength: 48, ExcludePunctuation: true}

  # ---- The HTTP API ------------------------------------------------------------------------------

  # Holds passwords and issues tokens, and nothing else: its usernames are opaque account ids.
  UserPool:
    Type: AWS::Cognito::UserPool
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    Properties:
      UserPoolTier: LITE
      AdminCreateUserConfig: {AllowAdminCreateUserOnly: true}
      AccountRecoverySetting:
        RecoveryMechanisms:
          - {Name: admin_only, Priority: 1}
      Policies:
        PasswordPolicy:
          MinimumLength: 8
          RequireLowercase: false
          RequireNumbers: false
          RequireSymbols: false
          RequireUppercase: false

  UserPoolClient:
    Type: AWS::Cognito::UserPoolClient
    Properties:
      UserPoolId: !Ref UserPool
      ExplicitAuthFlows: [ALLOW_ADMIN_USER_PASSWORD_AUTH, ALLOW_REFRESH_TOKEN_AUTH]
      PreventUserExistenceErrors: ENABLED
      EnableTokenRevocation: true # gives tokens their `origin_jti`, by which a sign-in is known
      # An access token also works on Cognito's own API. By default it could set a mail address
      # there, and have Cognito send codes to it. An empty list would mean that default.
      WriteAttributes: [locale]

  Api:
    Type: AWS::Serverless::HttpApi
    Properties:
      Auth:
        DefaultAuthorizer: Cognito
        Authorizers:
          Cognito:
            IdentitySource: $request.header.Authorization
            JwtConfiguration:
              issuer: !GetAtt UserPool.ProviderURL
              audience: [!Ref UserPoolClient]
      CorsConfiguration:
        AllowOrigins: ["*"]
        AllowMethods: [GET, POST, PUT, PATCH, DELETE]
        AllowHeaders: [authorization, content-type, idempotency-key, if-match, if-none-match, socket-id]
        ExposeHeaders: [etag, retry-after]
        MaxAge: 86400
      # No address, path or query: those would hold names, and the keys of unsubscribe links.
      AccessLogSettings:
        DestinationArn: !GetAtt AccessLogs.Arn
        Format: >-
          {"correlation_id": "$context.requestId", "route": "$context.routeKey",
          "status": "$context.status", "function_status": "$context.integration.status",
          "ms": "$context.responseLatency", "error": "$context.error.responseType"}
      DefaultRouteSettings:
        ThrottlingRateLimit: !Ref RequestsPerSecond
        ThrottlingBurstLimit: !Ref RequestsPerSecond
      # These take no token, and cost either a share of Cognito's quota or a lot of processor time.
      RouteSettings:
        "POST /v1/accounts": {ThrottlingRateLimit: 10, ThrottlingBurstLimit: 20}
        "POST /v1/tokens": {ThrottlingRateLimit: 50, ThrottlingBurstLimit: 100}
        "POST /v1/password-resets": {ThrottlingRateLimit: 5, ThrottlingBurstLimit: 10}
        "GET /v1/odds": {ThrottlingRateLimit: 50, ThrottlingBurstLimit: 100}
        "GET /v1/maps": {ThrottlingRateLimit: 50, ThrottlingBurstLimit: 100}
      DefinitionBody:
        openapi: "3.0.1"
        info: {title: !Ref AWS::StackName, version: "1.0"}
        # BEGIN written by `make openapi`, from the handlers. A route needs a token unless it says NONE.
        paths:
          "/v1/accounts":
            post: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/AccountsFunction"}, responses: {}, security: [{NONE: []}]}
          "/v1/admin/announcements":
            post: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/OperatorsFunction"}, responses: {}}
          "/v1/admin/audit":
            get: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/OperatorsFunction"}, responses: {}}
          "/v1/admin/boards/{board_id}":
            parameters: [{name: board_id, in: path, required: true}]
            put: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/OperatorsFunction"}, responses: {}}
          "/v1/admin/chat/{post_id}":
            parameters: [{name: post_id, in: path, required: true}]
            delete: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/OperatorsFunction"}, responses: {}}
          "/v1/admin/imports":
            post: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/OperatorsFunction"}, responses: {}}
          "/v1/admin/invitations":
            post: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/OperatorsFunction"}, responses: {}}
          "/v1/admin/maps/{map_id}":
            parameters: [{name: map_id, in: path, required: true}]
            delete: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/OperatorsFunction"}, responses: {}}
          "/v1/admin/motd":
            put: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/OperatorsFunction"}, responses: {}}
          "/v1/admin/players":
            get: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/OperatorsFunction"}, responses: {}}
          "/v1/admin/players/{name}/reset-code":
            parameters: [{name: name, in: path, required: true}]
            post: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/OperatorsFunction"}, responses: {}}
          "/v1/admin/players/{name}/suspension":
            parameters: [{name: name, in: path, required: true}]
            put: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/OperatorsFunction"}, responses: {}}
          "/v1/admin/players/{name}/tier":
            parameters: [{name: name, in: path, required: true}]
            put: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/OperatorsFunction"}, responses: {}}
          "/v1/admin/posts/{post_id}":
            parameters: [{name: post_id, in: path, required: true}]
            delete: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/OperatorsFunction"}, responses: {}}
          "/v1/admin/reports":
            get: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/OperatorsFunction"}, responses: {}}
          "/v1/admin/reports/{report_id}":
            parameters: [{name: report_id, in: path, required: true}]
            delete: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/OperatorsFunction"}, responses: {}}
          "/v1/admin/suspensions":
            get: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/OperatorsFunction"}, responses: {}}
          "/v1/admin/threads/{thread_id}":
            parameters: [{name: thread_id, in: path, required: true}]
            patch: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/OperatorsFunction"}, responses: {}}
          "/v1/admin/upgrade-codes":
            post: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/OperatorsFunction"}, responses: {}}
          "/v1/boards":
            get: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/CommunityFunction"}, responses: {}}
          "/v1/boards/{board_id}/threads":
            parameters: [{name: board_id, in: path, required: true}]
            get: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/CommunityFunction"}, responses: {}}
            post: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/CommunityFunction"}, responses: {}}
          "/v1/chat":
            get: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/CommunityFunction"}, responses: {}}
            post: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/CommunityFunction"}, responses: {}}
          "/v1/games":
            get: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/GamesFunction"}, responses: {}}
            post: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/GamesFunction"}, responses: {}}
          "/v1/games/{game_id}":
            parameters: [{name: game_id, in: path, required: true}]
            get: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/GamesFunction"}, responses: {}}
          "/v1/games/{game_id}/add-bot":
            parameters: [{name: game_id, in: path, required: true}]
            post: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/AddBotFunction"}, responses: {}}
          "/v1/games/{game_id}/allocate":
            parameters: [{name: game_id, in: path, required: true}]
            post: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/AllocateFunction"}, responses: {}}
          "/v1/games/{game_id}/attack":
            parameters: [{name: game_id, in: path, required: true}]
            post: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/AttackFunction"}, responses: {}}
          "/v1/games/{game_id}/begin":
            parameters: [{name: game_id, in: path, required: true}]
            post: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/BeginFunction"}, responses: {}}
          "/v1/games/{game_id}/chatter":
            parameters: [{name: game_id, in: path, required: true}]
            get: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/GamesFunction"}, responses: {}}
            post: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/GamesFunction"}, responses: {}}
          "/v1/games/{game_id}/decline":
            parameters: [{name: game_id, in: path, required: true}]
            post: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/GamesFunction"}, responses: {}}
          "/v1/games/{game_id}/deploy":
            parameters: [{name: game_id, in: path, required: true}]
            post: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/DeployFunction"}, responses: {}}
          "/v1/games/{game_id}/end-attack":
            parameters: [{name: game_id, in: path, required: true}]
            post: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/EndAttackFunction"}, responses: {}}
          "/v1/games/{game_id}/end-turn":
            parameters: [{name: game_id, in: path, required: true}]
            post: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/EndTurnFunction"}, responses: {}}
          "/v1/games/{game_id}/enter":
            parameters: [{name: game_id, in: path, required: true}]
            post: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/EnterFunction"}, responses: {}}
          "/v1/games/{game_id}/export":
            parameters: [{name: game_id, in: path, required: true}]
            get: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/ExportFunction"}, responses: {}}
          "/v1/games/{game_id}/forfeit":
            parameters: [{name: game_id, in: path, required: true}]
            post: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/ForfeitFunction"}, responses: {}}
          "/v1/games/{game_id}/fortify":
            parameters: [{name: game_id, in: path, required: true}]
            post: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/FortifyFunction"}, responses: {}}
          "/v1/games/{game_id}/hint":
            parameters: [{name: game_id, in: path, required: true}]
            get: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/ExportFunction"}, responses: {}}
          "/v1/games/{game_id}/invitation":
            parameters: [{name: game_id, in: path, required: true}]
            get: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/GamesFunction"}, responses: {}, security: [{NONE: []}]}
          "/v1/games/{game_id}/invite":
            parameters: [{name: game_id, in: path, required: true}]
            post: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/GamesFunction"}, responses: {}}
          "/v1/games/{game_id}/join":
            parameters: [{name: game_id, in: path, required: true}]
            post: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/JoinFunction"}, responses: {}}
          "/v1/games/{game_id}/kick":
            parameters: [{name: game_id, in: path, required: true}]
            post: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/KickFunction"}, responses: {}}
          "/v1/games/{game_id}/leave":
            parameters: [{name: game_id, in: path, required: true}]
            post: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/LeaveFunction"}, responses: {}}
          "/v1/games/{game_id}/log":
            parameters: [{name: game_id, in: path, required: true}]
            get: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/GamesFunction"}, responses: {}}
          "/v1/games/{game_id}/luck":
            parameters: [{name: game_id, in: path, required: true}]
            get: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/ExportFunction"}, responses: {}}
          "/v1/games/{game_id}/occupy":
            parameters: [{name: game_id, in: path, required: true}]
            post: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/OccupyFunction"}, responses: {}}
          "/v1/games/{game_id}/orders":
            parameters: [{name: game_id, in: path, required: true}]
            post: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/OrdersFunction"}, responses: {}}
          "/v1/games/{game_id}/overview":
            parameters: [{name: game_id, in: path, required: true}]
            get: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/GamesFunction"}, responses: {}}
          "/v1/games/{game_id}/recap":
            parameters: [{name: game_id, in: path, required: true}]
            get: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/GamesFunction"}, responses: {}}
          "/v1/games/{game_id}/recruit":
            parameters: [{name: game_id, in: path, required: true}]
            post: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/RecruitFunction"}, responses: {}}
          "/v1/games/{game_id}/rematch":
            parameters: [{name: game_id, in: path, required: true}]
            post: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/GamesFunction"}, responses: {}}
          "/v1/games/{game_id}/review":
            parameters: [{name: game_id, in: path, required: true}]
            get: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/ExportFunction"}, responses: {}}
          "/v1/games/{game_id}/timeline":
            parameters: [{name: game_id, in: path, required: true}]
            get: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/ExportFunction"}, responses: {}}
          "/v1/games/{game_id}/trade":
            parameters: [{name: game_id, in: path, required: true}]
            post: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/TradeFunction"}, responses: {}}
          "/v1/games/{game_id}/vote":
            parameters: [{name: game_id, in: path, required: true}]
            post: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/VoteFunction"}, responses: {}}
          "/v1/games/{game_id}/watch":
            parameters: [{name: game_id, in: path, required: true}]
            put: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/GamesFunction"}, responses: {}}
          "/v1/guests":
            post: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/GuestsFunction"}, responses: {}, security: [{NONE: []}]}
          "/v1/map-drafts":
            post: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/MapsFunction"}, responses: {}}
          "/v1/maps":
            get: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/MapsFunction"}, responses: {}, security: [{NONE: []}]}
            post: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/MapsFunction"}, responses: {}}
          "/v1/maps/{map_id}":
            parameters: [{name: map_id, in: path, required: true}]
            get: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/MapsFunction"}, responses: {}, security: [{NONE: []}]}
          "/v1/maps/{map_id}/drawing":
            parameters: [{name: map_id, in: path, required: true}]
            get: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/MapsFunction"}, responses: {}, security: [{NONE: []}]}
          "/v1/maps/{map_id}/listing":
            parameters: [{name: map_id, in: path, required: true}]
            get: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/MapsFunction"}, responses: {}, security: [{NONE: []}]}
          "/v1/maps/{map_id}/picture":
            parameters: [{name: map_id, in: path, required: true}]
            get: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/MapsFunction"}, responses: {}, security: [{NONE: []}]}
          "/v1/maps/{map_id}/publish":
            parameters: [{name: map_id, in: path, required: true}]
            post: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/MapsFunction"}, responses: {}}
          "/v1/maps/{map_id}/retire":
            parameters: [{name: map_id, in: path, required: true}]
            post: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/MapsFunction"}, responses: {}}
          "/v1/maps/{map_id}/thumbnail":
            parameters: [{name: map_id, in: path, required: true}]
            get: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/MapsFunction"}, responses: {}, security: [{NONE: []}]}
          "/v1/me":
            delete: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/AccountDeletionFunction"}, responses: {}}
            get: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/CommunityFunction"}, responses: {}}
            patch: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/CommunityFunction"}, responses: {}}
          "/v1/me/apps":
            post: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/AccountsFunction"}, responses: {}}
          "/v1/me/blocks":
            get: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/CommunityFunction"}, responses: {}}
          "/v1/me/blocks/{name}":
            parameters: [{name: name, in: path, required: true}]
            delete: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/CommunityFunction"}, responses: {}}
            put: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/CommunityFunction"}, responses: {}}
          "/v1/me/bots":
            get: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/AccountsFunction"}, responses: {}}
            post: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/AccountsFunction"}, responses: {}}
          "/v1/me/bots/{name}":
            parameters: [{name: name, in: path, required: true}]
            delete: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/AccountDeletionFunction"}, responses: {}}
          "/v1/me/bots/{name}/key":
            parameters: [{name: name, in: path, required: true}]
            delete: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/AccountsFunction"}, responses: {}}
            post: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/AccountsFunction"}, responses: {}}
          "/v1/me/browsers":
            post: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/AccountsFunction"}, responses: {}}
          "/v1/me/credentials":
            put: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/AccountsFunction"}, responses: {}}
          "/v1/me/data":
            get: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/ExportFunction"}, responses: {}}
          "/v1/me/devices":
            get: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/AccountsFunction"}, responses: {}}
          "/v1/me/devices/{device_id}":
            parameters: [{name: device_id, in: path, required: true}]
            delete: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/AccountsFunction"}, responses: {}}
          "/v1/me/email":
            delete: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/AccountsFunction"}, responses: {}}
            put: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/AccountsFunction"}, responses: {}}
          "/v1/me/email/confirmation":
            post: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/AccountsFunction"}, responses: {}}
          "/v1/me/games":
            get: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/GamesFunction"}, responses: {}}
          "/v1/me/holiday":
            get: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/GamesFunction"}, responses: {}}
            put: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/GamesFunction"}, responses: {}}
          "/v1/me/invitations":
            get: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/GamesFunction"}, responses: {}}
          "/v1/me/ladder":
            delete: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/CompetitionFunction"}, responses: {}}
            get: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/CompetitionFunction"}, responses: {}}
            put: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/CompetitionFunction"}, responses: {}}
          "/v1/me/live-search":
            delete: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/CompetitionFunction"}, responses: {}}
            get: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/CompetitionFunction"}, responses: {}}
            put: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/CompetitionFunction"}, responses: {}}
          "/v1/me/maps":
            get: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/MapsFunction"}, responses: {}}
          "/v1/me/notification-settings":
            get: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/CommunityFunction"}, responses: {}}
            patch: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/CommunityFunction"}, responses: {}}
          "/v1/me/notifications":
            get: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/CommunityFunction"}, responses: {}}
          "/v1/me/overview":
            get: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/GamesFunction"}, responses: {}}
          "/v1/me/password":
            put: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/AccountsFunction"}, responses: {}}
          "/v1/me/rank":
            get: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/CommunityFunction"}, responses: {}}
          "/v1/me/read-messages":
            post: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/CommunityFunction"}, responses: {}}
          "/v1/me/read-notifications":
            post: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/CommunityFunction"}, responses: {}}
          "/v1/me/read-posts/{post_id}":
            parameters: [{name: post_id, in: path, required: true}]
            put: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/CommunityFunction"}, responses: {}}
          "/v1/me/sent-messages":
            get: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/CommunityFunction"}, responses: {}}
          "/v1/me/tournaments":
            get: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/CompetitionFunction"}, responses: {}}
          "/v1/me/upgrade":
            post: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/CommunityFunction"}, responses: {}}
          "/v1/messages":
            get: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/CommunityFunction"}, responses: {}}
            post: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/CommunityFunction"}, responses: {}}
          "/v1/messages/{message_id}":
            parameters: [{name: message_id, in: path, required: true}]
            delete: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/CommunityFunction"}, responses: {}}
          "/v1/motd":
            get: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/CommunityFunction"}, responses: {}}
          "/v1/odds":
            get: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/ReferenceFunction"}, responses: {}, security: [{NONE: []}]}
          "/v1/odds/table":
            get: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/ReferenceFunction"}, responses: {}, security: [{NONE: []}]}
          "/v1/openapi-lenient.json":
            get: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/ReferenceFunction"}, responses: {}, security: [{NONE: []}]}
          "/v1/openapi.json":
            get: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/ReferenceFunction"}, responses: {}, security: [{NONE: []}]}
          "/v1/options":
            get: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/ReferenceFunction"}, responses: {}, security: [{NONE: []}]}
          "/v1/password-resets":
            post: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/AccountsFunction"}, responses: {}, security: [{NONE: []}]}
          "/v1/players":
            get: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/CommunityFunction"}, responses: {}}
          "/v1/players/{name}":
            parameters: [{name: name, in: path, required: true}]
            get: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/CommunityFunction"}, responses: {}}
          "/v1/players/{name}/head-to-head":
            parameters: [{name: name, in: path, required: true}]
            get: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/CommunityFunction"}, responses: {}}
          "/v1/players/{name}/ratings":
            parameters: [{name: name, in: path, required: true}]
            get: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/CommunityFunction"}, responses: {}}
          "/v1/posts/{post_id}":
            parameters: [{name: post_id, in: path, required: true}]
            delete: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/CommunityFunction"}, responses: {}}
          "/v1/push-services":
            get: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/AccountsFunction"}, responses: {}}
          "/v1/push-tickets":
            post: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/CommunityFunction"}, responses: {}}
          "/v1/rankings":
            get: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/CommunityFunction"}, responses: {}, security: [{NONE: []}]}
          "/v1/reports":
            post: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/CommunityFunction"}, responses: {}}
          "/v1/site":
            get: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/ReferenceFunction"}, responses: {}, security: [{NONE: []}]}
          "/v1/threads/{thread_id}":
            parameters: [{name: thread_id, in: path, required: true}]
            get: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/CommunityFunction"}, responses: {}}
          "/v1/threads/{thread_id}/posts":
            parameters: [{name: thread_id, in: path, required: true}]
            get: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/CommunityFunction"}, responses: {}}
            post: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/CommunityFunction"}, responses: {}}
          "/v1/tokens":
            delete: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/AccountsFunction"}, responses: {}}
            post: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/AccountsFunction"}, responses: {}, security: [{NONE: []}]}
          "/v1/tokens/current":
            delete: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/AccountsFunction"}, responses: {}}
          "/v1/tournaments":
            get: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/CompetitionFunction"}, responses: {}}
            post: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/CompetitionFunction"}, responses: {}}
          "/v1/tournaments/{tournament_id}":
            parameters: [{name: tournament_id, in: path, required: true}]
            get: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/CompetitionFunction"}, responses: {}}
          "/v1/tournaments/{tournament_id}/cancel":
            parameters: [{name: tournament_id, in: path, required: true}]
            post: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/CompetitionFunction"}, responses: {}}
          "/v1/tournaments/{tournament_id}/join":
            parameters: [{name: tournament_id, in: path, required: true}]
            post: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/CompetitionFunction"}, responses: {}}
          "/v1/tournaments/{tournament_id}/remove":
            parameters: [{name: tournament_id, in: path, required: true}]
            post: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/CompetitionFunction"}, responses: {}}
          "/v1/tournaments/{tournament_id}/settle":
            parameters: [{name: tournament_id, in: path, required: true}]
            post: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/CompetitionFunction"}, responses: {}}
          "/v1/tournaments/{tournament_id}/start":
            parameters: [{name: tournament_id, in: path, required: true}]
            post: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/CompetitionFunction"}, responses: {}}
          "/v1/tournaments/{tournament_id}/withdraw":
            parameters: [{name: tournament_id, in: path, required: true}]
            post: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/CompetitionFunction"}, responses: {}}
          "/v1/unsubscribe":
            get: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/AccountsFunction"}, responses: {}, security: [{NONE: []}]}
            post: {x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/AccountsFunction"}, responses: {}, security: [{NONE: []}]}
        components:
          x-amazon-apigateway-integrations:
            AccountDeletionFunction:
              {type: aws_proxy, httpMethod: POST, payloadFormatVersion: "2.0", credentials: !GetAtt GatewayRole.Arn, uri: !Sub ["arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${Alias}/invocations", {Alias: !Ref AccountDeletionFunction.Alias}]}
            AccountsFunction:
              {type: aws_proxy, httpMethod: POST, payloadFormatVersion: "2.0", credentials: !GetAtt GatewayRole.Arn, uri: !Sub ["arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${Alias}/invocations", {Alias: !Ref AccountsFunction.Alias}]}
            AddBotFunction:
              {type: aws_proxy, httpMethod: POST, payloadFormatVersion: "2.0", credentials: !GetAtt GatewayRole.Arn, uri: !Sub ["arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${Alias}/invocations", {Alias: !Ref AddBotFunction.Alias}]}
            AllocateFunction:
              {type: aws_proxy, httpMethod: POST, payloadFormatVersion: "2.0", credentials: !GetAtt GatewayRole.Arn, uri: !Sub ["arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${Alias}/invocations", {Alias: !Ref AllocateFunction.Alias}]}
            AttackFunction:
              {type: aws_proxy, httpMethod: POST, payloadFormatVersion: "2.0", credentials: !GetAtt GatewayRole.Arn, uri: !Sub ["arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${Alias}/invocations", {Alias: !Ref AttackFunction.Alias}]}
            BeginFunction:
              {type: aws_proxy, httpMethod: POST, payloadFormatVersion: "2.0", credentials: !GetAtt GatewayRole.Arn, uri: !Sub ["arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${Alias}/invocations", {Alias: !Ref BeginFunction.Alias}]}
            CommunityFunction:
              {type: aws_proxy, httpMethod: POST, payloadFormatVersion: "2.0", credentials: !GetAtt GatewayRole.Arn, uri: !Sub ["arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${Alias}/invocations", {Alias: !Ref CommunityFunction.Alias}]}
            CompetitionFunction:
              {type: aws_proxy, httpMethod: POST, payloadFormatVersion: "2.0", credentials: !GetAtt GatewayRole.Arn, uri: !Sub ["arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${Alias}/invocations", {Alias: !Ref CompetitionFunction.Alias}]}
            DeployFunction:
              {type: aws_proxy, httpMethod: POST, payloadFormatVersion: "2.0", credentials: !GetAtt GatewayRole.Arn, uri: !Sub ["arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${Alias}/invocations", {Alias: !Ref DeployFunction.Alias}]}
            EndAttackFunction:
              {type: aws_proxy, httpMethod: POST, payloadFormatVersion: "2.0", credentials: !GetAtt GatewayRole.Arn, uri: !Sub ["arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${Alias}/invocations", {Alias: !Ref EndAttackFunction.Alias}]}
            EndTurnFunction:
              {type: aws_proxy, httpMethod: POST, payloadFormatVersion: "2.0", credentials: !GetAtt GatewayRole.Arn, uri: !Sub ["arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${Alias}/invocations", {Alias: !Ref EndTurnFunction.Alias}]}
            EnterFunction:
              {type: aws_proxy, httpMethod: POST, payloadFormatVersion: "2.0", credentials: !GetAtt GatewayRole.Arn, uri: !Sub ["arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${Alias}/invocations", {Alias: !Ref EnterFunction.Alias}]}
            ExportFunction:
              {type: aws_proxy, httpMethod: POST, payloadFormatVersion: "2.0", credentials: !GetAtt GatewayRole.Arn, uri: !Sub ["arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${Alias}/invocations", {Alias: !Ref ExportFunction.Alias}]}
            ForfeitFunction:
              {type: aws_proxy, httpMethod: POST, payloadFormatVersion: "2.0", credentials: !GetAtt GatewayRole.Arn, uri: !Sub ["arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${Alias}/invocations", {Alias: !Ref ForfeitFunction.Alias}]}
            FortifyFunction:
              {type: aws_proxy, httpMethod: POST, payloadFormatVersion: "2.0", credentials: !GetAtt GatewayRole.Arn, uri: !Sub ["arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${Alias}/invocations", {Alias: !Ref FortifyFunction.Alias}]}
            GamesFunction:
              {type: aws_proxy, httpMethod: POST, payloadFormatVersion: "2.0", credentials: !GetAtt GatewayRole.Arn, uri: !Sub ["arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${Alias}/invocations", {Alias: !Ref GamesFunction.Alias}]}
            GuestsFunction:
              {type: aws_proxy, httpMethod: POST, payloadFormatVersion: "2.0", credentials: !GetAtt GatewayRole.Arn, uri: !Sub ["arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${Alias}/invocations", {Alias: !Ref GuestsFunction.Alias}]}
            JoinFunction:
              {type: aws_proxy, httpMethod: POST, payloadFormatVersion: "2.0", credentials: !GetAtt GatewayRole.Arn, uri: !Sub ["arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${Alias}/invocations", {Alias: !Ref JoinFunction.Alias}]}
            KickFunction:
              {type: aws_proxy, httpMethod: POST, payloadFormatVersion: "2.0", credentials: !GetAtt GatewayRole.Arn, uri: !Sub ["arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${Alias}/invocations", {Alias: !Ref KickFunction.Alias}]}
            LeaveFunction:
              {type: aws_proxy, httpMethod: POST, payloadFormatVersion: "2.0", credentials: !GetAtt GatewayRole.Arn, uri: !Sub ["arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${Alias}/invocations", {Alias: !Ref LeaveFunction.Alias}]}
            MapsFunction:
              {type: aws_proxy, httpMethod: POST, payloadFormatVersion: "2.0", credentials: !GetAtt GatewayRole.Arn, uri: !Sub ["arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${Alias}/invocations", {Alias: !Ref MapsFunction.Alias}]}
            OccupyFunction:
              {type: aws_proxy, httpMethod: POST, payloadFormatVersion: "2.0", credentials: !GetAtt GatewayRole.Arn, uri: !Sub ["arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${Alias}/invocations", {Alias: !Ref OccupyFunction.Alias}]}
            OperatorsFunction:
              {type: aws_proxy, httpMethod: POST, payloadFormatVersion: "2.0", credentials: !GetAtt GatewayRole.Arn, uri: !Sub ["arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${Alias}/invocations", {Alias: !Ref OperatorsFunction.Alias}]}
            OrdersFunction:
              {type: aws_proxy, httpMethod: POST, payloadFormatVersion: "2.0", credentials: !GetAtt GatewayRole.Arn, uri: !Sub ["arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${Alias}/invocations", {Alias: !Ref OrdersFunction.Alias}]}
            RecruitFunction:
              {type: aws_proxy, httpMethod: POST, payloadFormatVersion: "2.0", credentials: !GetAtt GatewayRole.Arn, uri: !Sub ["arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${Alias}/invocations", {Alias: !Ref RecruitFunction.Alias}]}
            ReferenceFunction:
              {type: aws_proxy, httpMethod: POST, payloadFormatVersion: "2.0", credentials: !GetAtt GatewayRole.Arn, uri: !Sub ["arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${Alias}/invocations", {Alias: !Ref ReferenceFunction.Alias}]}
            TradeFunction:
              {type: aws_proxy, httpMethod: POST, payloadFormatVersion: "2.0", credentials: !GetAtt GatewayRole.Arn, uri: !Sub ["arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${Alias}/invocations", {Alias: !Ref TradeFunction.Alias}]}
            VoteFunction:
              {type: aws_proxy, httpMethod: POST, payloadFormatVersion: "2.0", credentials: !GetAtt GatewayRole.Arn, uri: !Sub ["arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${Alias}/invocations", {Alias: !Ref VoteFunction.Alias}]}

  # The gateway's one permission, whatever the number of routes.
  GatewayRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action: [sts:AssumeRole]
            Principal: {Service: apigateway.amazonaws.com}
      Policies:
        - PolicyName: Invoke
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action: [lambda:InvokeFunction]
                Resource:
                  - !Ref AccountDeletionFunction.Alias
                  - !Ref AccountsFunction.Alias
                  - !Ref AddBotFunction.Alias
                  - !Ref AllocateFunction.Alias
                  - !Ref AttackFunction.Alias
                  - !Ref BeginFunction.Alias
                  - !Ref CommunityFunction.Alias
                  - !Ref CompetitionFunction.Alias
                  - !Ref DeployFunction.Alias
                  - !Ref EndAttackFunction.Alias
                  - !Ref EndTurnFunction.Alias
                  - !Ref EnterFunction.Alias
                  - !Ref ExportFunction.Alias
                  - !Ref ForfeitFunction.Alias
                  - !Ref FortifyFunction.Alias
                  - !Ref GamesFunction.Alias
                  - !Ref GuestsFunction.Alias
                  - !Ref JoinFunction.Alias
                  - !Ref KickFunction.Alias
                  - !Ref LeaveFunction.Alias
                  - !Ref MapsFunction.Alias
                  - !Ref OccupyFunction.Alias
                  - !Ref OperatorsFunction.Alias
                  - !Ref OrdersFunction.Alias
                  - !Ref RecruitFunction.Alias
                  - !Ref ReferenceFunction.Alias
                  - !Ref TradeFunction.Alias
                  - !Ref VoteFunction.Alias
  # END written by `make openapi`

  # Whoever touches a game may find a deadline passed, and a deadline can end the game and move
  # points, so all of them need the whole of a commit.
  CommitPolicy:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action: [dynamodb:BatchGetItem, dynamodb:PutItem]
            Resource: !GetAtt GamesTable.Arn
          - Effect: Allow
            Action: [dynamodb:PutItem]
            Resource: [!GetAtt LogTable.Arn, !GetAtt TalkTable.Arn]
          - Effect: Allow
            Action: [dynamodb:BatchGetItem, dynamodb:ConditionCheckItem, dynamodb:GetItem]
            Resource: !GetAtt SiteTable.Arn
          # Seats and ratings lie in their account's partition, and IAM cannot see a sort key.
          - Effect: Allow
            Action: [dynamodb:DeleteItem, dynamodb:PutItem, dynamodb:UpdateItem]
            Resource: !GetAtt SiteTable.Arn
            Condition:
              ForAllValues:StringLike:
                dynamodb:LeadingKeys: ["account#*", "receipt#*", "watchers#*", map-plays]
              ForAllValues:StringNotLike:
                dynamodb:Attributes: !FindInMap [Account, Guarded, Attributes]

  # Reads a game's past: for a player, or to find its own commit after a lost answer.
  HistoryPolicy:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - {Effect: Allow, Action: [dynamodb:Query], Resource: !GetAtt LogTable.Arn}

  # ---- Game actions ------------------------------------------------------------------------------

  JoinFunction:
    Type: AWS::Serverless::Function
    Properties:
      Handler: actions.join.handler
      Policies:
        - !Ref CommitPolicy
        - !Ref HistoryPolicy
        - Statement:
            - Effect: Allow # for a player's reliability
              Action: [dynamodb:Query]
              Resource: !GetAtt SiteTable.Arn
            - Effect: Allow
              Action: [secretsmanager:GetSecretValue]
              Resource: !Ref AddressKey

  AddBotFunction:
    Type: AWS::Serverless::Function
    Properties:
      Handler: actions.add_bot.handler
      Policies: [!Ref CommitPolicy, !Ref HistoryPolicy]

  KickFunction:
    Type: AWS::Serverless::Function
    Properties:
      Handler: actions.kick.handler
      Policies: [!Ref CommitPolicy, !Ref HistoryPolicy]

  ForfeitFunction:
    Type: AWS::Serverless::Function
    Properties:
      Handler: actions.forfeit.handler
      Policies: [!Ref CommitPolicy, !Ref HistoryPolicy]

  EnterFunction:
    Type: AWS::Serverless::Function
    Properties:
      Handler: actions.enter.handler
      Policies: [!Ref CommitPolicy, !Ref HistoryPolicy]

  LeaveFunction:
    Type: AWS::Serverless::Function
    Properties:
      Handler: actions.leave.handler
      Policies: [!Ref CommitPolicy, !Ref HistoryPolicy]

  VoteFunction:
    Type: AWS::Serverless::Function
    Properties:
      Handler: actions.vote.handler
      Policies: [!Ref CommitPolicy, !Ref HistoryPolicy]

  AllocateFunction:
    Type: AWS::Serverless::Function
    Properties:
      Handler: actions.allocate.handler
      Policies: [!Ref CommitPolicy, !Ref HistoryPolicy]

  BeginFunction:
    Type: AWS::Serverless::Function
    Properties:
      Handler: actions.begin.handler
      Policies: [!Ref CommitPolicy, !Ref HistoryPolicy]

  TradeFunction:
    Type: AWS::Serverless::Function
    Properties:
      Handler: actions.trade.handler
      Policies: [!Ref CommitPolicy, !Ref HistoryPolicy]

  DeployFunction:
    Type: AWS::Serverless::Function
    Properties:
      Handler: actions.deploy.handler
      Policies: [!Ref CommitPolicy, !Ref HistoryPolicy]

  AttackFunction:
    Type: AWS::Serverless::Function
    Properties:
      Handler: actions.attack.handler
      Policies: [!Ref CommitPolicy, !Ref HistoryPolicy]

  OccupyFunction:
    Type: AWS::Serverless::Function
    Properties:
      Handler: actions.occupy.handler
      Policies: [!Ref CommitPolicy, !Ref HistoryPolicy]

  EndAttackFunction:
    Type: AWS::Serverless::Function
    Properties:
      Handler: actions.end_attack.handler
      Policies: [!Ref CommitPolicy, !Ref HistoryPolicy]

  FortifyFunction:
    Type: AWS::Serverless::Function
    Properties:
      Handler: actions.fortify.handler
      Policies: [!Ref CommitPolicy, !Ref HistoryPolicy]

  RecruitFunction:
    Type: AWS::Serverless::Function
    Properties:
      Handler: actions.recruit.handler
      Policies: [!Ref CommitPolicy, !Ref HistoryPolicy]

  EndTurnFunction:
    Type: AWS::Serverless::Function
    Properties:
      Handler: actions.end_turn.handler
      Policies: [!Ref CommitPolicy, !Ref HistoryPolicy]

  OrdersFunction:
    Type: AWS::Serverless::Function
    Properties:
      Handler: actions.orders.handler
      Policies: [!Ref CommitPolicy, !Ref HistoryPolicy]

  # ---- Other routes, grouped by what they may touch ----------------------------------------------

  GamesFunction:
    Type: AWS::Serverless::Function
    Properties:
      Handler: groups.games.handler
      Policies:
        - !Ref CommitPolicy
        - !Ref HistoryPolicy
        - Statement:
            - Effect: Allow # one transaction may hold these and a commit's
              Action: [dynamodb:PutItem, dynamodb:UpdateItem]
              Resource: !GetAtt SiteTable.Arn
              Condition:
                ForAllValues:StringLike:
                  dynamodb:LeadingKeys: ["rematch#*", "watchers#*", "limit#*", "account#*", "receipt#*", map-plays]
                ForAllValues:StringNotLike:
                  dynamodb:Attributes: !FindInMap [Account, Guarded, Attributes]
            - Effect: Allow # to tell a game that it has a watcher
              Action: [dynamodb:UpdateItem]
              Resource: !GetAtt GamesTable.Arn
            - Effect: Allow
              Action: [dynamodb:Query]
              Resource:
                - !GetAtt SiteTable.Arn
                - !GetAtt TalkTable.Arn
                - !Sub "${GamesTable.Arn}/index/listed"
            - Effect: Allow
              Action: [secretsmanager:GetSecretValue]
              Resource: !Ref AddressKey

  CompetitionFunction:
    Type: AWS::Serverless::Function
    Properties:
      Handler: groups.competition.handler
      Policies:
        - !Ref CommitPolicy
        - !Ref HistoryPolicy
        - Statement:
            - Effect: Allow # one transaction may hold these and a commit's
              Action: [dynamodb:DeleteItem, dynamodb:PutItem, dynamodb:UpdateItem]
              Resource: !GetAtt SiteTable.Arn
              Condition:
                ForAllValues:StringLike:
                  dynamodb:LeadingKeys: ["tournament*", audit, "limit#*", "account#*", "receipt#*", map-plays]
                ForAllValues:StringNotLike:
                  dynamodb:Attributes: !FindInMap [Account, Guarded, Attributes]
            - Effect: Allow
              Action: [dynamodb:Query]
              Resource: !GetAtt SiteTable.Arn
            - Effect: Allow
              Action: [secretsmanager:GetSecretValue]
              Resource: !Ref AddressKey
            - Effect: Allow
              Action: [sqs:SendMessage]
              Resource: !GetAtt SeasonQueue.Arn

  ExportFunction:
    Type: AWS::Serverless::Function
    Properties:
      Handler: groups.export.handler
      MemorySize: !If [HasFullMemory, 1769, 512] # for a whole core
      Timeout: 28
      Environment:
        Variables:
          EXPORTS_BUCKET: !Ref ExportsBucket
      Policies:
        - !Ref CommitPolicy
        - !Ref HistoryPolicy
        - Statement:
            - Effect: Allow
              Action: [dynamodb:PutItem, dynamodb:UpdateItem]
              Resource: !GetAtt SiteTable.Arn
              Condition:
                ForAllValues:StringLike:
                  dynamodb:LeadingKeys: ["luck#*", "limit#*", audit]
            - Effect: Allow
              Action: [dynamodb:Query]
              Resource: [!GetAtt SiteTable.Arn, !GetAtt TalkTable.Arn]
            - Effect: Allow
              Action: [s3:GetObject, s3:PutObject]
              Resource: !Sub "${ExportsBucket.Arn}/*"

  ReferenceFunction:
    Type: AWS::Serverless::Function
    Properties:
      Handler: groups.reference.handler
      MemorySize: !If [HasFullMemory, 1769, 512] # a whole core, for the odds
      Environment:
        Variables:
          SIGNUP: !Ref Signup

  AccountsFunction:
    Type: AWS::Serverless::Function
    Properties:
      Handler: groups.accounts.handler
      Environment:
        Variables:
          SIGNUP: !Ref Signup
          APNS_APPLICATION: !Ref ApnsApplication
          FCM_APPLICATION: !Ref FcmApplication
          USER_POOL: !Ref UserPool
          USER_POOL_CLIENT: !Ref UserPoolClient
          NEW_ACCOUNT_TIER: !Ref NewAccountTier
          MAIL_SENDER: !Ref MailSender
      Policies:
        - Statement:
            - Effect: Allow
              Action:
                - dynamodb:BatchGetItem
                - dynamodb:ConditionCheckItem
                - dynamodb:DeleteItem
                - dynamodb:GetItem
                - dynamodb:PutItem
                - dynamodb:Query
                - dynamodb:UpdateItem
              Resource: !GetAtt SiteTable.Arn
            - Effect: Allow
              Action:
                - cognito-idp:AdminCreateUser
                - cognito-idp:AdminDeleteUser
                - cognito-idp:AdminInitiateAuth
                - cognito-idp:AdminSetUserPassword
                - cognito-idp:AdminUserGlobalSignOut
              Resource: !GetAtt UserPool.Arn
            - Effect: Allow
              Action: [secretsmanager:GetSecretValue]
              Resource: !Ref AddressKey
            - Effect: Allow
              Action: [sqs:SendMessage]
              Resource: [!GetAtt CodesQueue.Arn, !GetAtt PushQueue.Arn]

  AccountDeletionFunction:
    Type: AWS::Serverless::Function
    Properties:
      Handler: api.account_deletion.handler
      Timeout: 28
      Environment:
        Variables:
          MAPS_BUCKET: !Ref MapsBucket
          USER_POOL: !Ref UserPool
      Policies:
        - !Ref CommitPolicy
        - !Ref HistoryPolicy
        - Statement:
            - Effect: Allow # it manages accounts
              Action: [dynamodb:DeleteItem, dynamodb:PutItem, dynamodb:UpdateItem]
              Resource: !GetAtt SiteTable.Arn
            - Effect: Allow
              Action: [dynamodb:Query]
              Resource: !GetAtt SiteTable.Arn
            - Effect: Allow
              Action: [dynamodb:DeleteItem, dynamodb:Query]
              Resource: !GetAtt TalkTable.Arn
            - Effect: Allow
              Action: [cognito-idp:AdminDeleteUser]
              Resource: !GetAtt UserPool.Arn
            - Effect: Allow
              Action: [s3:DeleteObject]
              Resource: !Sub "${MapsBucket.Arn}/uploaded/*"

  GuestsFunction:
    Type: AWS::Serverless::Function
    Properties:
      Handler: api.guests.handler
      Environment:
        Variables:
          SIGNUP: !Ref Signup
          USER_POOL: !Ref UserPool
          USER_POOL_CLIENT: !Ref UserPoolClient
      Policies:
        - Statement:
            - Effect: Allow
              Action: [dynamodb:PutItem]
              Resource: [!GetAtt GamesTable.Arn, !GetAtt LogTable.Arn]
            - Effect: Allow # to find its own game after a lost answer
              Action: [dynamodb:BatchGetItem]
              Resource: !GetAtt GamesTable.Arn
            - Effect: Allow
              Action:
                - dynamodb:BatchGetItem
                - dynamodb:ConditionCheckItem
                - dynamodb:DeleteItem
                - dynamodb:GetItem
                - dynamodb:PutItem
                - dynamodb:UpdateItem
              Resource: !GetAtt SiteTable.Arn
            - Effect: Allow
              Action:
                - cognito-idp:AdminCreateUser
                - cognito-idp:AdminInitiateAuth
                - cognito-idp:AdminSetUserPassword
              Resource: !GetAtt UserPool.Arn
            - Effect: Allow
              Action: [secretsmanager:GetSecretValue]
              Resource: !Ref AddressKey

  GuestExpiryFunction:
    Type: AWS::Serverless::Function
    Properties:
      Handler: workers.guest_expiry.handler
      Timeout: 600
      EventInvokeConfig: {MaximumRetryAttempts: 0, MaximumEventAgeInSeconds: 600} # the next will do
      Environment:
        Variables:
          USER_POOL: !Ref UserPool
      Policies:
        - !Ref CommitPolicy
        - !Ref HistoryPolicy
        - Statement:
            - Effect: Allow # it manages accounts
              Action: [dynamodb:DeleteItem, dynamodb:PutItem, dynamodb:UpdateItem]
              Resource: !GetAtt SiteTable.Arn
            - Effect: Allow
              Action: [dynamodb:Query]
              Resource: !GetAtt SiteTable.Arn
            - Effect: Allow
              Action: [dynamodb:DeleteItem, dynamodb:Query]
              Resource: !GetAtt TalkTable.Arn
            - Effect: Allow
              Action: [cognito-idp:AdminDeleteUser]
              Resource: !GetAtt UserPool.Arn
      Events:
        EveryHour:
          Type: Schedule
          Properties: {Schedule: "cron(17 * * * ? *)"}

  CommunityFunction:
    Type: AWS::Serverless::Function
    Properties:
      Handler: groups.community.handler
      Environment:
        Variables:
          SOCKET_URL: !Sub "wss://${SocketApi}.execute-api.${AWS::Region}.${AWS::URLSuffix}/live"
      Policies:
        - Statement:
            - Effect: Allow
              Action: [dynamodb:BatchGetItem]
              Resource: !GetAtt GamesTable.Arn
            - Effect: Allow
              Action:
                - dynamodb:BatchGetItem
                - dynamodb:ConditionCheckItem
                - dynamodb:DeleteItem
                - dynamodb:GetItem
                - dynamodb:PutItem
                - dynamodb:Query
                - dynamodb:UpdateItem
              Resource: !GetAtt SiteTable.Arn
            - Effect: Allow
              Action: [dynamodb:Query]
              Resource: !Sub "${SiteTable.Arn}/index/rankings"
            - Effect: Allow
              Action:
                - dynamodb:BatchGetItem
                - dynamodb:DeleteItem
                - dynamodb:PutItem
                - dynamodb:Query
                - dynamodb:UpdateItem
              Resource: !GetAtt TalkTable.Arn

  MapsFunction:
    Type: AWS::Serverless::Function
    Properties:
      Handler: api.maps.handler
      Layers: [!Ref CartographyLayer] # SAM adds it to those of Globals
      MemorySize: !If [HasFullMemory, 1769, 512] # a whole core, for the pictures
      Timeout: 28
      Environment:
        Variables:
          MAPS_BUCKET: !Ref MapsBucket
          USER_POOL: !Ref UserPool
          USER_POOL_CLIENT: !Ref UserPoolClient
      Policies:
        - Statement:
            - Effect: Allow
              Action:
                - dynamodb:BatchGetItem
                - dynamodb:ConditionCheckItem
                - dynamodb:DeleteItem
                - dynamodb:GetItem
                - dynamodb:PutItem
                - dynamodb:Query
                - dynamodb:UpdateItem
              Resource: !GetAtt SiteTable.Arn
            - Effect: Allow
              Action: [s3:GetObject, s3:PutObject]
              Resource: !Sub "${MapsBucket.Arn}/*"

  OperatorsFunction:
    Type: AWS::Serverless::Function
    Properties:
      Handler: groups.operators.handler
      Timeout: 28 # for a club's whole roster
      Environment:
        Variables:
          MAPS_BUCKET: !Ref MapsBucket
          NEW_ACCOUNT_TIER: !Ref NewAccountTier
      Policies:
        - Statement:
            - Effect: Allow
              Action: [dynamodb:BatchGetItem]
              Resource: !GetAtt GamesTable.Arn
            - Effect: Allow
              Action:
                - dynamodb:BatchGetItem
                - dynamodb:ConditionCheckItem
                - dynamodb:DeleteItem
                - dynamodb:GetItem
                - dynamodb:PutItem
                - dynamodb:Query
                - dynamodb:UpdateItem
              Resource: !GetAtt SiteTable.Arn
            - Effect: Allow
              Action: [dynamodb:Query]
              Resource: !Sub "${SiteTable.Arn}/index/rankings"
            - Effect: Allow
              Action: [dynamodb:DeleteItem, dynamodb:PutItem]
              Resource: !GetAtt TalkTable.Arn
            - Effect: Allow
              Action: [secretsmanager:GetSecretValue]
              Resource: !Ref AddressKey
            - Effect: Allow
              Action: [s3:DeleteObject]
              Resource: !Sub "${MapsBucket.Arn}/uploaded/*"

  # ---- Side effects ------------------------------------------------------------------------------

  # The streams' one reader. It only enqueues, since a record that fails blocks its shard.
  DispatchFunction:
    Type: AWS::Serverless::Function
    Properties:
      Handler: workers.dispatch.handler
      Policies:
        - Statement:
            - Effect: Allow
              Action: [sqs:SendMessage]
              Resource: !GetAtt MasaQueue.Arn
            - Effect: Allow
              Action: [sqs:SendMessage]
              Resource: !GetAtt BotsQueue.Arn
            - Effect: Allow
              Action: [sqs:SendMessage]
              Resource: !GetAtt PushQueue.Arn
            - Effect: Allow
              Action: [sqs:SendMessage]
              Resource: [!GetAtt NotifyQueue.Arn, !GetAtt MailQueue.Arn, !GetAtt DevicesQueue.Arn]
            - Effect: Allow
              Action: [sqs:SendMessage]
              Resource: [!GetAtt RolloverQueue.Arn, !GetAtt SeasonQueue.Arn]
      Events:
        Games:
          Type: DynamoDB
          Properties:
            Stream: !GetAtt GamesTable.StreamArn
            # A write says whether it concerns anybody. One by release 1.0.0 does not, and passes.
            FilterCriteria:
              Filters:
                - Pattern: '{"dynamodb": {"NewImage": {"news": {"BOOL": [true]}}}}'
                - Pattern: '{"dynamodb": {"NewImage": {"id": {"S": [{"exists": true}]}, "news": {"BOOL": [{"exists": false}]}}}}'
            StartingPosition: TRIM_HORIZON
            BatchSize: 100
            MaximumRetryAttempts: 10
            BisectBatchOnFunctionError: true
            FunctionResponseTypes: [ReportBatchItemFailures]
            DestinationConfig:
              OnFailure: {Type: S3, Destination: !GetAtt StreamFailuresBucket.Arn}
        Talk:
          Type: DynamoDB
          Properties:
            Stream: !GetAtt TalkTable.StreamArn
            FilterCriteria: # leaves out what is deleted or expires
              Filters:
                - Pattern: '{"dynamodb": {"NewImage": {"pk": {"S": [{"exists": true}]}}}}'
            StartingPosition: TRIM_HORIZON
            BatchSize: 100
            MaximumRetryAttempts: 10
            BisectBatchOnFunctionError: true
            FunctionResponseTypes: [ReportBatchItemFailures]
            DestinationConfig:
              OnFailure: {Type: S3, Destination: !GetAtt StreamFailuresBucket.Arn}

  # Each queue's visibility time-out is six times its function's time-out, as AWS advises. Each
  # reader's concurrency is capped, so that a midnight's backlog leaves Lambda room for players.
  PushQueue:
    Type: AWS::SQS::Queue
    Properties:
      SqsManagedSseEnabled: true
      VisibilityTimeout: 90
      RedrivePolicy: {deadLetterTargetArn: !GetAtt PushDeadLetters.Arn, maxReceiveCount: 5}

  PushDeadLetters:
    Type: AWS::SQS::Queue
    Properties: {SqsManagedSseEnabled: true, MessageRetentionPeriod: 1209600}

  NotifyQueue:
    Type: AWS::SQS::Queue
    Properties:
      SqsManagedSseEnabled: true
      VisibilityTimeout: 360
      RedrivePolicy: {deadLetterTargetArn: !GetAtt NotifyDeadLetters.Arn, maxReceiveCount: 5}

  NotifyDeadLetters:
    Type: AWS::SQS::Queue
    Properties: {SqsManagedSseEnabled: true, MessageRetentionPeriod: 1209600}

  DevicesQueue:
    Type: AWS::SQS::Queue
    Properties:
      SqsManagedSseEnabled: true
      VisibilityTimeout: 360
      RedrivePolicy: {deadLetterTargetArn: !GetAtt DevicesDeadLetters.Arn, maxReceiveCount: 5}

  DevicesDeadLetters:
    Type: AWS::SQS::Queue
    Properties: {SqsManagedSseEnabled: true, MessageRetentionPeriod: 1209600}

  MailQueue:
    Type: AWS::SQS::Queue
    Properties:
      SqsManagedSseEnabled: true
      VisibilityTimeout: 90
      RedrivePolicy: {deadLetterTargetArn: !GetAtt MailDeadLetters.Arn, maxReceiveCount: 5}

  MailDeadLetters:
    Type: AWS::SQS::Queue
    Properties: {SqsManagedSseEnabled: true, MessageRetentionPeriod: 1209600}

  # Apart from other mail, so that no reset waits for midnight's.
  CodesQueue:
    Type: AWS::SQS::Queue
    Properties:
      SqsManagedSseEnabled: true
      VisibilityTimeout: 90
      RedrivePolicy: {deadLetterTargetArn: !GetAtt CodesDeadLetters.Arn, maxReceiveCount: 5}

  CodesDeadLetters:
    Type: AWS::SQS::Queue
    Properties: {SqsManagedSseEnabled: true, MessageRetentionPeriod: 1209600}

  BotsQueue:
    Type: AWS::SQS::Queue
    Properties:
      SqsManagedSseEnabled: true
      VisibilityTimeout: 360
      RedrivePolicy: {deadLetterTargetArn: !GetAtt BotsDeadLetters.Arn, maxReceiveCount: 5}

  BotsDeadLetters:
    Type: AWS::SQS::Queue
    Properties: {SqsManagedSseEnabled: true, MessageRetentionPeriod: 1209600}

  BotsFunction:
    Type: AWS::Serverless::Function
    Properties:
      Handler: workers.bots.handler
      Timeout: 60
      Policies: [!Ref CommitPolicy, !Ref HistoryPolicy]
      Events:
        Queue:
          Type: SQS
          Properties:
            Queue: !GetAtt BotsQueue.Arn
            BatchSize: 1
            ScalingConfig: {MaximumConcurrency: 50}
            FunctionResponseTypes: [ReportBatchItemFailures]

  # ---- Clocks ------------------------------------------------------------------------------------

  SweepFunction:
    Type: AWS::Serverless::Function
    Properties:
      Handler: workers.sweep.handler
      MemorySize: !If [HasFullMemory, 1769, 512]
      Timeout: 58
      EventInvokeConfig: {MaximumRetryAttempts: 0, MaximumEventAgeInSeconds: 60} # the next is due
      Policies:
        - Statement:
            - Effect: Allow
              Action: [dynamodb:Query]
              Resource: [!Sub "${GamesTable.Arn}/index/due", !Sub "${GamesTable.Arn}/index/listed"]
            - Effect: Allow # for tournaments that are due, and those who wait on the ladder
              Action: [dynamodb:Query]
              Resource: !Sub "${SiteTable.Arn}/index/rankings"
            - Effect: Allow # its pulse
              Action: [dynamodb:GetItem, dynamodb:PutItem]
              Resource: !GetAtt SiteTable.Arn
            - Effect: Allow
              Action: [sqs:GetQueueAttributes, sqs:SendMessage]
              Resource: !GetAtt RolloverQueue.Arn
            - Effect: Allow
              Action: [sqs:SendMessage]
              Resource: [!GetAtt MasaQueue.Arn, !GetAtt SeasonQueue.Arn]
      Events:
        EveryMinute:
          Type: Schedule
          Properties: {Schedule: "cron(* * * * ? *)"}

  RolloverQueue:
    Type: AWS::SQS::Queue
    Properties:
      SqsManagedSseEnabled: true
      VisibilityTimeout: 90
      RedrivePolicy: {deadLetterTargetArn: !GetAtt RolloverDeadLetters.Arn, maxReceiveCount: 5}

  RolloverDeadLetters:
    Type: AWS::SQS::Queue
    Properties: {SqsManagedSseEnabled: true, MessageRetentionPeriod: 1209600}

  RolloverFunction:
    Type: AWS::Serverless::Function
    Properties:
      Handler: workers.rollover.handler
      Timeout: 15
      Policies:
        - !Ref CommitPolicy
        - Statement:
            - Effect: Allow
              Action: [dynamodb:UpdateItem]
              Resource: !GetAtt GamesTable.Arn
            - Effect: Allow
              Action: [sqs:SendMessage]
              Resource: !GetAtt MasaQueue.Arn
            - Effect: Allow
              Action: [sqs:SendMessage]
              Resource: !GetAtt BotsQueue.Arn
            - Effect: Allow
              Action: [sqs:SendMessage]
              Resource: !GetAtt NotifyQueue.Arn
      Events:
        Queue:
          Type: SQS
          Properties:
            Queue: !GetAtt RolloverQueue.Arn
            BatchSize: 10
            ScalingConfig: {MaximumConcurrency: 100}
            FunctionResponseTypes: [ReportBatchItemFailures]

  # ---- Tournaments and the ladder ----------------------------------------------------------------

  SeasonQueue:
    Type: AWS::SQS::Queue
    Properties:
      SqsManagedSseEnabled: true
      VisibilityTimeout: 360
      RedrivePolicy: {deadLetterTargetArn: !GetAtt SeasonDeadLetters.Arn, maxReceiveCount: 5}

  SeasonDeadLetters:
    Type: AWS::SQS::Queue
    Properties: {SqsManagedSseEnabled: true, MessageRetentionPeriod: 1209600}

  SeasonFunction:
    Type: AWS::Serverless::Function
    Properties:
      Handler: workers.season.handler
      Timeout: 60
      Policies:
        - !Ref CommitPolicy
        - !Ref HistoryPolicy
        - Statement:
            - Effect: Allow # one transaction may hold these and a commit's
              Action: [dynamodb:DeleteItem, dynamodb:PutItem, dynamodb:UpdateItem]
              Resource: !GetAtt SiteTable.Arn
              Condition:
                ForAllValues:StringLike:
                  dynamodb:LeadingKeys: ["tournament*", "account#*", map-plays]
                ForAllValues:StringNotLike:
                  dynamodb:Attributes: !FindInMap [Account, Guarded, Attributes]
            - Effect: Allow
              Action: [dynamodb:Query]
              Resource: [!GetAtt SiteTable.Arn, !Sub "${SiteTable.Arn}/index/rankings"]
      Events:
        Queue:
          Type: SQS
          Properties:
            Queue: !GetAtt SeasonQueue.Arn
            BatchSize: 1 # one message can make a whole round
            ScalingConfig: {MaximumConcurrency: 10}
            FunctionResponseTypes: [ReportBatchItemFailures]

  # ---- The blind opening (MASA) ------------------------------------------------------------------

  MasaQueue:
    Type: AWS::SQS::Queue
    Properties:
      SqsManagedSseEnabled: true
      VisibilityTimeout: 90
      RedrivePolicy: {deadLetterTargetArn: !GetAtt MasaDeadLetters.Arn, maxReceiveCount: 5}

  MasaDeadLetters:
    Type: AWS::SQS::Queue
    Properties: {SqsManagedSseEnabled: true, MessageRetentionPeriod: 1209600}

  MasaWakeFunction:
    Type: AWS::Serverless::Function
    Properties:
      Handler: workers.masa_wake.handler
      Timeout: 15
      Environment:
        Variables:
          MASA_STATE_MACHINE: !Ref MasaStateMachine
      Policies:
        - Statement:
            - Effect: Allow
              Action: [dynamodb:BatchGetItem]
              Resource: !GetAtt GamesTable.Arn
            - Effect: Allow
              Action: [dynamodb:GetItem, dynamodb:UpdateItem]
              Resource: !GetAtt SiteTable.Arn
            - Effect: Allow
              Action: [states:StartExecution]
              Resource: !Ref MasaStateMachine
            - Effect: Allow
              Action: [states:SendTaskSuccess]
              Resource: "*"
      Events:
        Queue:
          Type: SQS
          Properties:
            Queue: !GetAtt MasaQueue.Arn
            BatchSize: 10
            ScalingConfig: {MaximumConcurrency: 10}
            FunctionResponseTypes: [ReportBatchItemFailures]

  MasaStateMachine:
    Type: AWS::Serverless::StateMachine
    Properties:
      DefinitionUri: statemachines/masa.asl.json
      DefinitionSubstitutions:
        CheckFunction: !Ref MasaCheckFunction.Alias
        WaitFunction: !Ref MasaWaitFunction.Alias
        RemindFunction: !Ref MasaRemindFunction.Alias
        OpenFunction: !Ref MasaOpenFunction.Alias
      Policies:
        - Statement:
            - Effect: Allow
              Action: [lambda:InvokeFunction]
              Resource:
                - !Ref MasaCheckFunction.Alias
                - !Ref MasaWaitFunction.Alias
                - !Ref MasaRemindFunction.Alias
                - !Ref MasaOpenFunction.Alias
                # An execution keeps the definition that it began with, and 1.0.0's names no alias.
                - !GetAtt MasaCheckFunction.Arn
                - !GetAtt MasaWaitFunction.Arn
                - !GetAtt MasaRemindFunction.Arn
                - !GetAtt MasaOpenFunction.Arn

  MasaCheckFunction:
    Type: AWS::Serverless::Function
    Properties:
      Handler: workers.masa_tasks.check
      Policies:
        - Statement:
            - Effect: Allow
              Action: [dynamodb:BatchGetItem]
              Resource: !GetAtt GamesTable.Arn
            - Effect: Allow
              Action: [dynamodb:GetItem]
              Resource: !GetAtt SiteTable.Arn

  MasaWaitFunction:
    Type: AWS::Serverless::Function
    Properties:
      Handler: workers.masa_tasks.wait
      Policies:
        - Statement:
            - Effect: Allow
              Action: [dynamodb:BatchGetItem]
              Resource: !GetAtt GamesTable.Arn
            - Effect: Allow
              Action: [dynamodb:GetItem, dynamodb:UpdateItem]
              Resource: !GetAtt SiteTable.Arn
            - Effect: Allow
              Action: [states:SendTaskSuccess]
              Resource: "*"

  MasaRemindFunction:
    Type: AWS::Serverless::Function
    Properties:
      Handler: workers.masa_tasks.remind
      Policies:
        - Statement:
            - Effect: Allow
              Action: [dynamodb:BatchGetItem]
              Resource: !GetAtt GamesTable.Arn
            - Effect: Allow
              Action: [dynamodb:GetItem, dynamodb:UpdateItem]
              Resource: !GetAtt SiteTable.Arn
            - Effect: Allow
              Action: [dynamodb:PutItem]
              Resource: !GetAtt TalkTable.Arn
            - Effect: Allow
              Action: [sqs:SendMessage]
              Resource: !GetAtt NotifyQueue.Arn

  MasaOpenFunction:
    Type: AWS::Serverless::Function
    Properties:
      Handler: workers.masa_tasks.open_board
      Policies: [!Ref CommitPolicy, !Ref HistoryPolicy]

  # ---- Live updates ------------------------------------------------------------------------------

  SocketApi:
    Type: AWS::ApiGatewayV2::Api
    Properties:
      Name: !Sub "${AWS::StackName}-sockets"
      ProtocolType: WEBSOCKET
      RouteSelectionExpression: $request.body.type

  SocketStage:
    # checkov:skip=CKV_AWS_95:That takes a role for the whole account, which is not ours to set.
    Type: AWS::ApiGatewayV2::Stage
    DependsOn: # a route has to exist before its settings
      [SocketConnectRoute, SocketDefaultRoute, SocketProbeRoute, SocketEnterChatRoute, SocketLeaveChatRoute]
    Properties:
      ApiId: !Ref SocketApi
      StageName: live
      AutoDeploy: true
      # AWS does not say whether pushes count against the default. So it is as high as the smallest
      # region's quota, and each route that a client can call at will has a throttle of its own.
      DefaultRouteSettings: {ThrottlingRateLimit: 2500, ThrottlingBurstLimit: 1250}
      RouteSettings:
        $connect: {ThrottlingRateLimit: !Ref RequestsPerSecond, ThrottlingBurstLimit: !Ref RequestsPerSecond}
        $default: {ThrottlingRateLimit: !Ref RequestsPerSecond, ThrottlingBurstLimit: !Ref RequestsPerSecond}
        probe: {ThrottlingRateLimit: !Ref RequestsPerSecond, ThrottlingBurstLimit: !Ref RequestsPerSecond}
        enter_chat: {ThrottlingRateLimit: !Ref RequestsPerSecond, ThrottlingBurstLimit: !Ref RequestsPerSecond}
        leave_chat: {ThrottlingRateLimit: !Ref RequestsPerSecond, ThrottlingBurstLimit: !Ref RequestsPerSecond}

  SocketIntegration:
    Type: AWS::ApiGatewayV2::Integration
    DependsOn: SocketPermission
    Properties:
      ApiId: !Ref SocketApi
      IntegrationType: AWS_PROXY
      IntegrationUri: !Sub
        - "arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${Alias}/invocations"
        - {Alias: !Ref SocketsFunction.Alias}

  SocketConnectRoute:
    Type: AWS::ApiGatewayV2::Route
    Properties:
      ApiId: !Ref SocketApi
      RouteKey: $connect
      Target: !Sub "integrations/${SocketIntegration}"

  SocketDisconnectRoute:
    Type: AWS::ApiGatewayV2::Route
    Properties:
      ApiId: !Ref SocketApi
      RouteKey: $disconnect
      Target: !Sub "integrations/${SocketIntegration}"

  SocketDefaultRoute:
    Type: AWS::ApiGatewayV2::Route
    Properties:
      ApiId: !Ref SocketApi
      RouteKey: $default
      Target: !Sub "integrations/${SocketIntegration}"

  # A browser cannot send the protocol's own pings.
  SocketProbeRoute:
    Type: AWS::ApiGatewayV2::Route
    Properties:
      ApiId: !Ref SocketApi
      RouteKey: probe
      RouteResponseSelectionExpression: $default
      Target: !Sub "integrations/${SocketIntegration}"

  SocketProbeResponse:
    Type: AWS::ApiGatewayV2::RouteResponse
    Properties:
      ApiId: !Ref SocketApi
      RouteId: !Ref SocketProbeRoute
      RouteResponseKey: $default

  SocketEnterChatRoute:
    Type: AWS::ApiGatewayV2::Route
    Properties:
      ApiId: !Ref SocketApi
      RouteKey: enter_chat
      RouteResponseSelectionExpression: $default
      Target: !Sub "integrations/${SocketIntegration}"

  SocketEnterChatResponse:
    Type: AWS::ApiGatewayV2::RouteResponse
    Properties:
      ApiId: !Ref SocketApi
      RouteId: !Ref SocketEnterChatRoute
      RouteResponseKey: $default

  SocketLeaveChatRoute:
    Type: AWS::ApiGatewayV2::Route
    Properties:
      ApiId: !Ref SocketApi
      RouteKey: leave_chat
      Target: !Sub "integrations/${SocketIntegration}"

  SocketPermission:
    Type: AWS::Lambda::Permission
    Properties:
      Action: lambda:InvokeFunction
      FunctionName: !Ref SocketsFunction.Alias
      Principal: apigateway.amazonaws.com
      SourceArn: !Sub "arn:${AWS::Partition}:execute-api:${AWS::Region}:${AWS::AccountId}:${SocketApi}/*"

  SocketsFunction:
    Type: AWS::Serverless::Function
    Properties:
      Handler: api.sockets.handler
      Policies:
        - Statement:
            - Effect: Allow # to tell a player's games who listens
              Action: [dynamodb:UpdateItem]
              Resource: !GetAtt GamesTable.Arn
            - Effect: Allow
              Action:
                - dynamodb:ConditionCheckItem
                - dynamodb:DeleteItem
                - dynamodb:GetItem
                - dynamodb:PutItem
                - dynamodb:UpdateItem
              Resource: !GetAtt SiteTable.Arn

  PushFunction:
    Type: AWS::Serverless::Function
    Properties:
      Handler: workers.push.handler
      Timeout: 15
      Environment:
        Variables:
          SOCKET_ENDPOINT: !Sub "https://${SocketApi}.execute-api.${AWS::Region}.${AWS::URLSuffix}/live"
      Policies:
        - Statement:
            - Effect: Allow
              Action: [dynamodb:BatchGetItem, dynamodb:UpdateItem]
              Resource: !GetAtt GamesTable.Arn
            - Effect: Allow
              Action:
                - dynamodb:BatchGetItem
                - dynamodb:DeleteItem
                - dynamodb:GetItem
                - dynamodb:Query
                - dynamodb:UpdateItem
              Resource: !GetAtt SiteTable.Arn
            - Effect: Allow
              Action: [execute-api:ManageConnections]
              Resource: !Sub "arn:${AWS::Partition}:execute-api:${AWS::Region}:${AWS::AccountId}:${SocketApi}/*"
      Events:
        Queue:
          Type: SQS
          Properties:
            Queue: !GetAtt PushQueue.Arn
            BatchSize: 10
            ScalingConfig: {MaximumConcurrency: 100}
            FunctionResponseTypes: [ReportBatchItemFailures]

  # ---- Notifications and operators ---------------------------------------------------------------

  NotifyFunction:
    Type: AWS::Serverless::Function
    Properties:
      Handler: workers.notify.handler
      Timeout: 60 # to list every member, for a message to them all
      Policies:
        - Statement:
            - Effect: Allow
              Action: [dynamodb:BatchGetItem]
              Resource: !GetAtt GamesTable.Arn
            - Effect: Allow
              Action:
                - dynamodb:BatchGetItem
                - dynamodb:ConditionCheckItem
                - dynamodb:GetItem
                - dynamodb:PutItem
                - dynamodb:Query
                - dynamodb:UpdateItem
              Resource: !GetAtt SiteTable.Arn
            - Effect: Allow
              Action: [dynamodb:Query]
              Resource: !Sub "${SiteTable.Arn}/index/rankings"
            - Effect: Allow
              Action: [dynamodb:GetItem, dynamodb:PutItem]
              Resource: !GetAtt TalkTable.Arn
            - Effect: Allow
              Action: [sqs:SendMessage]
              Resource: !GetAtt NotifyQueue.Arn
      Events:
        Queue:
          Type: SQS
          Properties:
            Queue: !GetAtt NotifyQueue.Arn
            BatchSize: 10
            ScalingConfig: {MaximumConcurrency: 20}
            FunctionResponseTypes: [ReportBatchItemFailures]

  QuietHoursFunction:
    Type: AWS::Serverless::Function
    Properties:
      Handler: workers.quiet_hours.handler
      Timeout: 840
      EventInvokeConfig: {MaximumRetryAttempts: 0, MaximumEventAgeInSeconds: 600} # the next will do
      Policies:
        - Statement:
            - Effect: Allow
              Action: [dynamodb:BatchGetItem, dynamodb:DeleteItem, dynamodb:GetItem, dynamodb:Query]
              Resource: !GetAtt SiteTable.Arn
            - Effect: Allow
              Action: [dynamodb:GetItem]
              Resource: !GetAtt TalkTable.Arn
            - Effect: Allow
              Action: [sqs:SendMessage]
              Resource: [!GetAtt MailQueue.Arn, !GetAtt DevicesQueue.Arn]
      Events:
        EveryQuarter:
          Type: Schedule
          Properties: {Schedule: "cron(0/15 * * * ? *)"}

  DevicesFunction:
    Type: AWS::Serverless::Function
    Properties:
      Handler: workers.devices.handler
      Timeout: 60 # for a batch of which every push times out
      Environment:
        Variables:
          PUSH_CONTACT: !If [HasCloudFront, !Sub "https://${WebDistribution.DomainName}", !Ref SiteUrl]
          APNS_APPLICATION: !Ref ApnsApplication
          FCM_APPLICATION: !Ref FcmApplication
      Policies:
        - Statement:
            - Effect: Allow
              Action: [dynamodb:BatchGetItem]
              Resource: !GetAtt GamesTable.Arn
            - Effect: Allow
              Action: [dynamodb:DeleteItem, dynamodb:GetItem]
              Resource: !GetAtt SiteTable.Arn
            - Effect: Allow
              Action: [dynamodb:GetItem, dynamodb:UpdateItem]
              Resource: !GetAtt TalkTable.Arn
            - Effect: Allow
              Action: [secretsmanager:GetSecretValue]
              Resource: !Ref AddressKey
            - Effect: Allow # IAM has no type of resource for SNS's applications and endpoints
              Action:
                - sns:CreatePlatformEndpoint
                - sns:DeleteEndpoint
                - sns:GetEndpointAttributes
                - sns:Publish
                - sns:SetEndpointAttributes
              Resource: "*"
      Events:
        Queue:
          Type: SQS
          Properties:
            Queue: !GetAtt DevicesQueue.Arn
            BatchSize: 10
            ScalingConfig: {MaximumConcurrency: 38}
            FunctionResponseTypes: [ReportBatchItemFailures]

  MailFunction:
    Type: AWS::Serverless::Function
    Properties:
      Handler: workers.mail.handler
      Timeout: 15
      Environment:
        Variables:
          MAIL_CONFIGURATION: !If [HasMail, !Ref MailConfiguration, ""]
          MAILS_A_SECOND: "6" # for each reader of MailQueue; SES starts at 14, and codes get the rest
          API_URL: !Sub "https://${Api}.execute-api.${AWS::Region}.${AWS::URLSuffix}/v1"
          MAIL_SENDER: !Ref MailSender
          SITE_URL: !If [HasCloudFront, !Sub "https://${WebDistribution.DomainName}", !Ref SiteUrl]
      Policies:
        - Statement:
            - Effect: Allow
              Action: [dynamodb:BatchGetItem]
              Resource: !GetAtt GamesTable.Arn
            - Effect: Allow
              Action:
                - dynamodb:BatchGetItem
                - dynamodb:ConditionCheckItem
                - dynamodb:GetItem
                - dynamodb:PutItem
                - dynamodb:Query
                - dynamodb:UpdateItem
              Resource: !GetAtt SiteTable.Arn
            - Effect: Allow
              Action: [dynamodb:GetItem, dynamodb:UpdateItem]
              Resource: !GetAtt TalkTable.Arn
            - Effect: Allow
              Action: [sqs:SendMessage]
              Resource: !GetAtt NotifyQueue.Arn
            - Effect: Allow
              Action: [secretsmanager:GetSecretValue]
              Resource: !Ref AddressKey
            - Effect: Allow
              Action: [ses:SendEmail]
              # The identity may be the address or its domain.
              Resource:
                - !Sub "arn:${AWS::Partition}:ses:${AWS::Region}:${AWS::AccountId}:identity/*"
                - !Sub "arn:${AWS::Partition}:ses:${AWS::Region}:${AWS::AccountId}:configuration-set/*"
              Condition:
                StringEquals: {"ses:FromAddress": !Ref MailSender}
      Events:
        Queue:
          Type: SQS
          Properties:
            Queue: !GetAtt MailQueue.Arn
            BatchSize: 10
            ScalingConfig: {MaximumConcurrency: 2}
            FunctionResponseTypes: [ReportBatchItemFailures]
        Codes:
          Type: SQS
          Properties:
            Queue: !GetAtt CodesQueue.Arn
            BatchSize: 10
            ScalingConfig: {MaximumConcurrency: 2}
            FunctionResponseTypes: [ReportBatchItemFailures]

  # SES pauses a sender who keeps writing to addresses that bounce or complain.
  MailConfiguration:
    Type: AWS::SES::ConfigurationSet
    Condition: HasMail
    Properties:
      SuppressionOptions: {SuppressedReasons: [BOUNCE, COMPLAINT]}

  MailFeedback:
    Type: AWS::SES::ConfigurationSetEventDestination
    Condition: HasMail
    Properties:
      ConfigurationSetName: !Ref MailConfiguration
      EventDestination:
        Enabled: true
        MatchingEventTypes: [bounce, complaint]
        EventBridgeDestination:
          EventBusArn: !Sub "arn:${AWS::Partition}:events:${AWS::Region}:${AWS::AccountId}:event-bus/default"

  # It passes on the mail's tag alone, so that no address lies in a queue.
  UnwantedMail:
    Type: AWS::Events::Rule
    Condition: HasMail
    Properties:
      EventPattern:
        source: [aws.ses]
        detail:
          mail: {tags: {"ses:configuration-set": [!Ref MailConfiguration]}}
          $or:
            - {eventType: [Complaint]}
            - {bounce: {bounceType: [Permanent]}}
      Targets:
        - Id: MailQueue
          Arn: !GetAtt MailQueue.Arn
          InputTransformer:
            InputPathsMap: {reader: "$.detail.mail.tags.reader[0]"}
            InputTemplate: '{"unwanted_by": "<reader>"}'

  UnwantedMailPermission:
    Type: AWS::SQS::QueuePolicy
    Condition: HasMail
    Properties:
      Queues: [!Ref MailQueue]
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Principal: {Service: events.amazonaws.com}
            Action: [sqs:SendMessage]
            Resource: !GetAtt MailQueue.Arn
            Condition:
              ArnEquals: {"aws:SourceArn": !GetAtt UnwantedMail.Arn}

  # Invoked by `hegemon admin`, and by no route.
  AdminFunction:
    Type: AWS::Serverless::Function
    Properties:
      Handler: workers.admin.handler
      Environment:
        Variables:
          MAPS_BUCKET: !Ref MapsBucket
          BOTS_DEAD_LETTERS: !Ref BotsDeadLetters
          CODES_DEAD_LETTERS: !Ref CodesDeadLetters
          DEVICES_DEAD_LETTERS: !Ref DevicesDeadLetters
          NOTIFY_DEAD_LETTERS: !Ref NotifyDeadLetters
          NEW_ACCOUNT_TIER: !Ref NewAccountTier
          MAIL_DEAD_LETTERS: !Ref MailDeadLetters
          MASA_DEAD_LETTERS: !Ref MasaDeadLetters
          PUSH_DEAD_LETTERS: !Ref PushDeadLetters
          ROLLOVER_DEAD_LETTERS: !Ref RolloverDeadLetters
          SEASON_DEAD_LETTERS: !Ref SeasonDeadLetters
      Policies:
        - !Ref CommitPolicy
        - !Ref HistoryPolicy
        - Statement:
            - Effect: Allow # it manages accounts
              Action: [dynamodb:DeleteItem, dynamodb:PutItem, dynamodb:UpdateItem]
              Resource: !GetAtt SiteTable.Arn
            - Effect: Allow
              Action: [dynamodb:Query]
              Resource: [!GetAtt SiteTable.Arn, !Sub "${SiteTable.Arn}/index/rankings"]
            - Effect: Allow
              Action: [dynamodb:DeleteItem]
              Resource: !GetAtt TalkTable.Arn
            - Effect: Allow
              Action: [secretsmanager:GetSecretValue]
              Resource: !Ref AddressKey
            # A redrive moves messages with its caller's rights.
            - Effect: Allow
              Action:
                - sqs:DeleteMessage
                - sqs:GetQueueAttributes
                - sqs:ReceiveMessage
                - sqs:StartMessageMoveTask
              Resource:
                - !GetAtt BotsDeadLetters.Arn
                - !GetAtt CodesDeadLetters.Arn
                - !GetAtt DevicesDeadLetters.Arn
                - !GetAtt MailDeadLetters.Arn
                - !GetAtt MasaDeadLetters.Arn
                - !GetAtt NotifyDeadLetters.Arn
                - !GetAtt PushDeadLetters.Arn
                - !GetAtt RolloverDeadLetters.Arn
                - !GetAtt SeasonDeadLetters.Arn
            - Effect: Allow
              Action: [sqs:SendMessage]
              Resource:
                - !GetAtt BotsQueue.Arn
                - !GetAtt CodesQueue.Arn
                - !GetAtt DevicesQueue.Arn
                - !GetAtt MailQueue.Arn
                - !GetAtt MasaQueue.Arn
                - !GetAtt NotifyQueue.Arn
                - !GetAtt PushQueue.Arn
                - !GetAtt RolloverQueue.Arn
                - !GetAtt SeasonQueue.Arn
            - Effect: Allow
              Action: [s3:DeleteObject]
              Resource: !Sub "${MapsBucket.Arn}/uploaded/*"

  # ---- Watching it (docs/runbook.md has an entry for each alarm) ----------------------------------

  # One group for all functions, so that one query follows a request through them.
  FunctionLogs:
    Type: AWS::Logs::LogGroup
    Properties: {RetentionInDays: !Ref LogRetentionDays}

  # Under this prefix, log delivery adds nothing to the account's size-limited log policy.
  AccessLogs:
    Type: AWS::Logs::LogGroup
    Properties:
      LogGroupName: !Sub "/aws/vendedlogs/hegemon-${Stage}/access"
      RetentionInDays: !Ref LogRetentionDays

  # An HTTP API has no metric for its throttles. They are the 429s that no function answered.
  ThrottledRequests:
    Type: AWS::Logs::MetricFilter
    Properties:
      LogGroupName: !Ref AccessLogs
      FilterPattern: '{ $.status = "429" && $.function_status != "429" }'
      MetricTransformations:
        - {MetricNamespace: !Sub "Hegemon/${Stage}", MetricName: ThrottledRequests, MetricValue: "1"}

  AlarmTopic:
    # checkov:skip=CKV_AWS_26:CloudWatch cannot use AWS's own key for SNS, and an alarm is no secret.
    Type: AWS::SNS::Topic

  AlarmMail:
    Type: AWS::SNS::Subscription
    Condition: HasAlarmAddress
    Properties: {TopicArn: !Ref AlarmTopic, Protocol: email, Endpoint: !Ref AlarmAddress}

  ServerErrorsAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmName: !Sub "hegemon-${Stage}-ServerErrors"
      AlarmDescription: Requests are being answered with 5xx.
      Namespace: AWS/ApiGateway
      MetricName: 5xx
      Dimensions: [{Name: ApiId, Value: !Ref Api}]
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 4
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]
      OKActions: [!Ref AlarmTopic]

  LatencyAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmName: !Sub "hegemon-${Stage}-Latency"
      AlarmDescription: One request in twenty takes over 2 seconds.
      Namespace: AWS/ApiGateway
      MetricName: Latency
      Dimensions: [{Name: ApiId, Value: !Ref Api}]
      ExtendedStatistic: p95
      Period: 300
      EvaluateLowSampleCountPercentile: ignore
      EvaluationPeriods: 3
      ComparisonOperator: GreaterThanThreshold
      Threshold: 2000
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]
      OKActions: [!Ref AlarmTopic]

  # The gateway may leave a flood of 429s out of its log, so two minutes with any are enough.
  ApiThrottlesAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmName: !Sub "hegemon-${Stage}-ApiThrottles"
      AlarmDescription: The API's throttles are turning requests away.
      Namespace: !Sub "Hegemon/${Stage}"
      MetricName: ThrottledRequests
      Statistic: Sum
      Period: 60
      EvaluationPeriods: 15
      DatapointsToAlarm: 2
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]
      OKActions: [!Ref AlarmTopic]

  # Concurrency belongs to the account and region, so this counts other stacks' functions too.
  FunctionThrottlesAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmName: !Sub "hegemon-${Stage}-FunctionThrottles"
      AlarmDescription: Lambda has run out of concurrency.
      Namespace: AWS/Lambda
      MetricName: Throttles
      Statistic: Sum
      Period: 60
      EvaluationPeriods: 5
      DatapointsToAlarm: 2
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]
      OKActions: [!Ref AlarmTopic]

  TableThrottlesAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmName: !Sub "hegemon-${Stage}-TableThrottles"
      AlarmDescription: DynamoDB is throttling a table.
      Metrics:
        - {Id: total, Expression: "SUM(METRICS())"}
        - {Id: games_reads, ReturnData: false, MetricStat: {Stat: Sum, Period: 60, Metric: {Namespace: AWS/DynamoDB, MetricName: ReadThrottleEvents, Dimensions: [{Name: TableName, Value: !Ref GamesTable}]}}}
        - {Id: games_writes, ReturnData: false, MetricStat: {Stat: Sum, Period: 60, Metric: {Namespace: AWS/DynamoDB, MetricName: WriteThrottleEvents, Dimensions: [{Name: TableName, Value: !Ref GamesTable}]}}}
        - {Id: log_reads, ReturnData: false, MetricStat: {Stat: Sum, Period: 60, Metric: {Namespace: AWS/DynamoDB, MetricName: ReadThrottleEvents, Dimensions: [{Name: TableName, Value: !Ref LogTable}]}}}
        - {Id: log_writes, ReturnData: false, MetricStat: {Stat: Sum, Period: 60, Metric: {Namespace: AWS/DynamoDB, MetricName: WriteThrottleEvents, Dimensions: [{Name: TableName, Value: !Ref LogTable}]}}}
        - {Id: site_reads, ReturnData: false, MetricStat: {Stat: Sum, Period: 60, Metric: {Namespace: AWS/DynamoDB, MetricName: ReadThrottleEvents, Dimensions: [{Name: TableName, Value: !Ref SiteTable}]}}}
        - {Id: site_writes, ReturnData: false, MetricStat: {Stat: Sum, Period: 60, Metric: {Namespace: AWS/DynamoDB, MetricName: WriteThrottleEvents, Dimensions: [{Name: TableName, Value: !Ref SiteTable}]}}}
        - {Id: talk_reads, ReturnData: false, MetricStat: {Stat: Sum, Period: 60, Metric: {Namespace: AWS/DynamoDB, MetricName: ReadThrottleEvents, Dimensions: [{Name: TableName, Value: !Ref TalkTable}]}}}
        - {Id: talk_writes, ReturnData: false, MetricStat: {Stat: Sum, Period: 60, Metric: {Namespace: AWS/DynamoDB, MetricName: WriteThrottleEvents, Dimensions: [{Name: TableName, Value: !Ref TalkTable}]}}}
      EvaluationPeriods: 5
      DatapointsToAlarm: 3
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]
      OKActions: [!Ref AlarmTopic]

  # A table's metrics leave out its indexes, and an alarm takes only ten metrics.
  IndexThrottlesAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmName: !Sub "hegemon-${Stage}-IndexThrottles"
      AlarmDescription: DynamoDB is throttling an index.
      Metrics:
        - {Id: total, Expression: "SUM(METRICS())"}
        - {Id: due_reads, ReturnData: false, MetricStat: {Stat: Sum, Period: 60, Metric: {Namespace: AWS/DynamoDB, MetricName: ReadThrottleEvents, Dimensions: [{Name: TableName, Value: !Ref GamesTable}, {Name: GlobalSecondaryIndexName, Value: due}]}}}
        - {Id: due_writes, ReturnData: false, MetricStat: {Stat: Sum, Period: 60, Metric: {Namespace: AWS/DynamoDB, MetricName: WriteThrottleEvents, Dimensions: [{Name: TableName, Value: !Ref GamesTable}, {Name: GlobalSecondaryIndexName, Value: due}]}}}
        - {Id: listed_reads, ReturnData: false, MetricStat: {Stat: Sum, Period: 60, Metric: {Namespace: AWS/DynamoDB, MetricName: ReadThrottleEvents, Dimensions: [{Name: TableName, Value: !Ref GamesTable}, {Name: GlobalSecondaryIndexName, Value: listed}]}}}
        - {Id: listed_writes, ReturnData: false, MetricStat: {Stat: Sum, Period: 60, Metric: {Namespace: AWS/DynamoDB, MetricName: WriteThrottleEvents, Dimensions: [{Name: TableName, Value: !Ref GamesTable}, {Name: GlobalSecondaryIndexName, Value: listed}]}}}
        - {Id: rankings_reads, ReturnData: false, MetricStat: {Stat: Sum, Period: 60, Metric: {Namespace: AWS/DynamoDB, MetricName: ReadThrottleEvents, Dimensions: [{Name: TableName, Value: !Ref SiteTable}, {Name: GlobalSecondaryIndexName, Value: rankings}]}}}
        - {Id: rankings_writes, ReturnData: false, MetricStat: {Stat: Sum, Period: 60, Metric: {Namespace: AWS/DynamoDB, MetricName: WriteThrottleEvents, Dimensions: [{Name: TableName, Value: !Ref SiteTable}, {Name: GlobalSecondaryIndexName, Value: rankings}]}}}
      EvaluationPeriods: 5
      DatapointsToAlarm: 3
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]
      OKActions: [!Ref AlarmTopic]

  SilentCronAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmName: !Sub "hegemon-${Stage}-SilentCron"
      AlarmDescription: The sweep has not finished for ten minutes.
      Namespace: Hegemon
      MetricName: Sweeps
      Dimensions: [{Name: service, Value: !Sub "hegemon-${Stage}"}]
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 2
      ComparisonOperator: LessThanThreshold
      Threshold: 1
      TreatMissingData: breaching
      AlarmActions: [!Ref AlarmTopic]
      OKActions: [!Ref AlarmTopic]

  RolloverLagAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmName: !Sub "hegemon-${Stage}-RolloverLag"
      AlarmDescription: Deadlines are being acted on over ten minutes late.
      Namespace: Hegemon
      MetricName: RolloverLag
      Dimensions: [{Name: service, Value: !Sub "hegemon-${Stage}"}]
      ExtendedStatistic: p90
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 600000
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]
      OKActions: [!Ref AlarmTopic]

  LiveLagAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmName: !Sub "hegemon-${Stage}-LiveLag"
      AlarmDescription: Live games' deadlines are being acted on over fifteen seconds late.
      Namespace: Hegemon
      MetricName: LiveLag
      Dimensions: [{Name: service, Value: !Sub "hegemon-${Stage}"}]
      ExtendedStatistic: p90
      Period: 300
      EvaluationPeriods: 3
      DatapointsToAlarm: 2
      ComparisonOperator: GreaterThanThreshold
      Threshold: 15000
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]
      OKActions: [!Ref AlarmTopic]

  OverdueGamesAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmName: !Sub "hegemon-${Stage}-OverdueGames"
      AlarmDescription: Games have stayed overdue for fifteen minutes.
      Namespace: Hegemon
      MetricName: OverdueGames
      Dimensions: [{Name: service, Value: !Sub "hegemon-${Stage}"}]
      Statistic: Minimum
      Period: 300
      EvaluationPeriods: 3
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]
      OKActions: [!Ref AlarmTopic]

  FailingGamesAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmName: !Sub "hegemon-${Stage}-FailingGames"
      AlarmDescription: A game cannot be read or rolled over.
      Namespace: Hegemon
      MetricName: FailingGames
      Dimensions: [{Name: service, Value: !Sub "hegemon-${Stage}"}]
      Statistic: Sum
      Period: 3600
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]
      OKActions: [!Ref AlarmTopic]

  StuckTournamentsAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmName: !Sub "hegemon-${Stage}-StuckTournaments"
      AlarmDescription: A tournament has not been moved on for twenty minutes.
      Namespace: Hegemon
      MetricName: StuckTournaments
      Dimensions: [{Name: service, Value: !Sub "hegemon-${Stage}"}]
      Statistic: SampleCount
      Period: 900
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 9
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]
      OKActions: [!Ref AlarmTopic]

  FailedImportsAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmName: !Sub "hegemon-${Stage}-FailedImports"
      AlarmDescription: Reading a map crashed, or ran out of time or memory.
      Metrics:
        - {Id: total, Expression: "SUM(METRICS())"}
        - {Id: crashes, ReturnData: false, MetricStat: {Stat: Sum, Period: 3600, Metric: {Namespace: Hegemon, MetricName: FailedImports, Dimensions: [{Name: service, Value: !Sub "hegemon-${Stage}"}]}}}
        - {Id: deaths, ReturnData: false, MetricStat: {Stat: Sum, Period: 3600, Metric: {Namespace: AWS/Lambda, MetricName: Errors, Dimensions: [{Name: FunctionName, Value: !Ref MapsFunction}]}}}
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]
      OKActions: [!Ref AlarmTopic]

  FailedMailsAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmName: !Sub "hegemon-${Stage}-FailedMails"
      AlarmDescription: SES is not taking mail.
      Namespace: Hegemon
      MetricName: FailedMails
      Dimensions: [{Name: service, Value: !Sub "hegemon-${Stage}"}]
      Statistic: Sum
      Period: 900
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 4
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]
      OKActions: [!Ref AlarmTopic]

  FailedDevicePushesAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmName: !Sub "hegemon-${Stage}-FailedDevicePushes"
      AlarmDescription: A tenth of the pushes to browsers and apps fail.
      Metrics:
        - {Id: total, Expression: "IF(failed >= 5, failed / tried, 0)"}
        - {Id: failed, ReturnData: false, MetricStat: {Stat: Sum, Period: 900, Metric: {Namespace: Hegemon, MetricName: FailedDevicePushes, Dimensions: [{Name: service, Value: !Sub "hegemon-${Stage}"}]}}}
        - {Id: tried, ReturnData: false, MetricStat: {Stat: Sum, Period: 900, Metric: {Namespace: AWS/SQS, MetricName: NumberOfMessagesReceived, Dimensions: [{Name: QueueName, Value: !GetAtt DevicesQueue.QueueName}]}}}
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0.1
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]
      OKActions: [!Ref AlarmTopic]

  FailedPushesAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmName: !Sub "hegemon-${Stage}-FailedPushes"
      AlarmDescription: Frames to open sockets are failing.
      Metrics:
        - {Id: total, Expression: "IF(failed >= 5, failed / tried, 0)"}
        - {Id: failed, ReturnData: false, MetricStat: {Stat: Sum, Period: 900, Metric: {Namespace: Hegemon, MetricName: FailedPushes, Dimensions: [{Name: service, Value: !Sub "hegemon-${Stage}"}]}}}
        - {Id: tried, ReturnData: false, MetricStat: {Stat: Sum, Period: 900, Metric: {Namespace: AWS/SQS, MetricName: NumberOfMessagesReceived, Dimensions: [{Name: QueueName, Value: !GetAtt PushQueue.QueueName}]}}}
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0.1
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]
      OKActions: [!Ref AlarmTopic]

  # Both rates are those of the account and region, by which SES judges a sender.
  MailBouncesAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmName: !Sub "hegemon-${Stage}-MailBounces"
      AlarmDescription: Over 5% of mail bounces.
      Namespace: AWS/SES
      MetricName: Reputation.BounceRate
      Statistic: Maximum
      Period: 3600
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0.05
      TreatMissingData: ignore
      AlarmActions: [!Ref AlarmTopic]
      OKActions: [!Ref AlarmTopic]

  MailComplaintsAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmName: !Sub "hegemon-${Stage}-MailComplaints"
      AlarmDescription: Over 0.1% of mail is reported as spam.
      Namespace: AWS/SES
      MetricName: Reputation.ComplaintRate
      Statistic: Maximum
      Period: 3600
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0.001
      TreatMissingData: ignore
      AlarmActions: [!Ref AlarmTopic]
      OKActions: [!Ref AlarmTopic]

  QueueAgeAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmName: !Sub "hegemon-${Stage}-QueueAge"
      AlarmDescription: Work that a player is waiting for is ten minutes old.
      Metrics:
        - {Id: total, Expression: "MAX(METRICS())"}
        - {Id: push, ReturnData: false, MetricStat: {Stat: Maximum, Period: 300, Metric: {Namespace: AWS/SQS, MetricName: ApproximateAgeOfOldestMessage, Dimensions: [{Name: QueueName, Value: !GetAtt PushQueue.QueueName}]}}}
        - {Id: codes, ReturnData: false, MetricStat: {Stat: Maximum, Period: 300, Metric: {Namespace: AWS/SQS, MetricName: ApproximateAgeOfOldestMessage, Dimensions: [{Name: QueueName, Value: !GetAtt CodesQueue.QueueName}]}}}
        - {Id: bots, ReturnData: false, MetricStat: {Stat: Maximum, Period: 300, Metric: {Namespace: AWS/SQS, MetricName: ApproximateAgeOfOldestMessage, Dimensions: [{Name: QueueName, Value: !GetAtt BotsQueue.QueueName}]}}}
        - {Id: masa, ReturnData: false, MetricStat: {Stat: Maximum, Period: 300, Metric: {Namespace: AWS/SQS, MetricName: ApproximateAgeOfOldestMessage, Dimensions: [{Name: QueueName, Value: !GetAtt MasaQueue.QueueName}]}}}
        - {Id: season, ReturnData: false, MetricStat: {Stat: Maximum, Period: 300, Metric: {Namespace: AWS/SQS, MetricName: ApproximateAgeOfOldestMessage, Dimensions: [{Name: QueueName, Value: !GetAtt SeasonQueue.QueueName}]}}}
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 600
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]
      OKActions: [!Ref AlarmTopic]

  # These fill at midnight, and a live deadline lies in its queue for up to fifteen minutes.
  BacklogAgeAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmName: !Sub "hegemon-${Stage}-BacklogAge"
      AlarmDescription: Deadlines or notifications have waited for an hour.
      Metrics:
        - {Id: total, Expression: "MAX(METRICS())"}
        - {Id: rollover, ReturnData: false, MetricStat: {Stat: Maximum, Period: 300, Metric: {Namespace: AWS/SQS, MetricName: ApproximateAgeOfOldestMessage, Dimensions: [{Name: QueueName, Value: !GetAtt RolloverQueue.QueueName}]}}}
        - {Id: notify, ReturnData: false, MetricStat: {Stat: Maximum, Period: 300, Metric: {Namespace: AWS/SQS, MetricName: ApproximateAgeOfOldestMessage, Dimensions: [{Name: QueueName, Value: !GetAtt NotifyQueue.QueueName}]}}}
        - {Id: devices, ReturnData: false, MetricStat: {Stat: Maximum, Period: 300, Metric: {Namespace: AWS/SQS, MetricName: ApproximateAgeOfOldestMessage, Dimensions: [{Name: QueueName, Value: !GetAtt DevicesQueue.QueueName}]}}}
        - {Id: mail, ReturnData: false, MetricStat: {Stat: Maximum, Period: 300, Metric: {Namespace: AWS/SQS, MetricName: ApproximateAgeOfOldestMessage, Dimensions: [{Name: QueueName, Value: !GetAtt MailQueue.QueueName}]}}}
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 3600
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]
      OKActions: [!Ref AlarmTopic]

  StreamAgeAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmName: !Sub "hegemon-${Stage}-StreamAge"
      AlarmDescription: Pushes, bots, notifications and openings are over a minute behind.
      Namespace: AWS/Lambda
      MetricName: IteratorAge
      Dimensions: [{Name: FunctionName, Value: !Ref DispatchFunction}]
      Statistic: Maximum
      Period: 60
      EvaluationPeriods: 3
      ComparisonOperator: GreaterThanThreshold
      Threshold: 60000
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]
      OKActions: [!Ref AlarmTopic]

  StreamFailuresAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmName: !Sub "hegemon-${Stage}-StreamFailures"
      AlarmDescription: The dispatcher cannot handle a stream record.
      Metrics:
        - {Id: total, Expression: "SUM(METRICS())"}
        - Id: crashes
          ReturnData: false
          MetricStat:
            Metric:
              Namespace: AWS/Lambda
              MetricName: Errors
              Dimensions: [{Name: FunctionName, Value: !Ref DispatchFunction}]
            Period: 300
            Stat: Sum
        - Id: unreadable
          ReturnData: false
          MetricStat:
            Metric:
              Namespace: Hegemon
              MetricName: UnreadableRecords
              Dimensions: [{Name: service, Value: !Sub "hegemon-${Stage}"}]
            Period: 300
            Stat: Sum
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]
      OKActions: [!Ref AlarmTopic]

  PushDeadLettersAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmName: !Sub "hegemon-${Stage}-PushDeadLetters"
      AlarmDescription: A message of PushQueue has failed five times.
      Namespace: AWS/SQS
      MetricName: ApproximateNumberOfMessagesVisible
      Dimensions: [{Name: QueueName, Value: !GetAtt PushDeadLetters.QueueName}]
      Statistic: Maximum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]
      OKActions: [!Ref AlarmTopic]

  NotifyDeadLettersAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmName: !Sub "hegemon-${Stage}-NotifyDeadLetters"
      AlarmDescription: A message of NotifyQueue has failed five times.
      Namespace: AWS/SQS
      MetricName: ApproximateNumberOfMessagesVisible
      Dimensions: [{Name: QueueName, Value: !GetAtt NotifyDeadLetters.QueueName}]
      Statistic: Maximum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]
      OKActions: [!Ref AlarmTopic]

  MailDeadLettersAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmName: !Sub "hegemon-${Stage}-MailDeadLetters"
      AlarmDescription: A message of MailQueue has failed five times.
      Namespace: AWS/SQS
      MetricName: ApproximateNumberOfMessagesVisible
      Dimensions: [{Name: QueueName, Value: !GetAtt MailDeadLetters.QueueName}]
      Statistic: Maximum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]
      OKActions: [!Ref AlarmTopic]

  CodesDeadLettersAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmName: !Sub "hegemon-${Stage}-CodesDeadLetters"
      AlarmDescription: A message of CodesQueue has failed five times.
      Namespace: AWS/SQS
      MetricName: ApproximateNumberOfMessagesVisible
      Dimensions: [{Name: QueueName, Value: !GetAtt CodesDeadLetters.QueueName}]
      Statistic: Maximum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]
      OKActions: [!Ref AlarmTopic]

  DevicesDeadLettersAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmName: !Sub "hegemon-${Stage}-DevicesDeadLetters"
      AlarmDescription: A message of DevicesQueue has failed five times.
      Namespace: AWS/SQS
      MetricName: ApproximateNumberOfMessagesVisible
      Dimensions: [{Name: QueueName, Value: !GetAtt DevicesDeadLetters.QueueName}]
      Statistic: Maximum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]
      OKActions: [!Ref AlarmTopic]

  BotsDeadLettersAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmName: !Sub "hegemon-${Stage}-BotsDeadLetters"
      AlarmDescription: A message of BotsQueue has failed five times.
      Namespace: AWS/SQS
      MetricName: ApproximateNumberOfMessagesVisible
      Dimensions: [{Name: QueueName, Value: !GetAtt BotsDeadLetters.QueueName}]
      Statistic: Maximum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]
      OKActions: [!Ref AlarmTopic]

  RolloverDeadLettersAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmName: !Sub "hegemon-${Stage}-RolloverDeadLetters"
      AlarmDescription: A message of RolloverQueue has failed five times.
      Namespace: AWS/SQS
      MetricName: ApproximateNumberOfMessagesVisible
      Dimensions: [{Name: QueueName, Value: !GetAtt RolloverDeadLetters.QueueName}]
      Statistic: Maximum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]
      OKActions: [!Ref AlarmTopic]

  MasaDeadLettersAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmName: !Sub "hegemon-${Stage}-MasaDeadLetters"
      AlarmDescription: A message of MasaQueue has failed five times.
      Namespace: AWS/SQS
      MetricName: ApproximateNumberOfMessagesVisible
      Dimensions: [{Name: QueueName, Value: !GetAtt MasaDeadLetters.QueueName}]
      Statistic: Maximum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]
      OKActions: [!Ref AlarmTopic]

  SeasonDeadLettersAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmName: !Sub "hegemon-${Stage}-SeasonDeadLetters"
      AlarmDescription: A message of SeasonQueue has failed five times.
      Namespace: AWS/SQS
      MetricName: ApproximateNumberOfMessagesVisible
      Dimensions: [{Name: QueueName, Value: !GetAtt SeasonDeadLetters.QueueName}]
      Statistic: Maximum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]
      OKActions: [!Ref AlarmTopic]

  FailedExecutionsAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmName: !Sub "hegemon-${Stage}-FailedExecutions"
      AlarmDescription: The workflow of a blind opening has failed.
      Namespace: AWS/States
      MetricName: ExecutionsFailed
      Dimensions: [{Name: StateMachineArn, Value: !Ref MasaStateMachine}]
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]
      OKActions: [!Ref AlarmTopic]

  Dashboard:
    Type: AWS::CloudWatch::Dashboard
    Properties:
      DashboardName: !Sub "hegemon-${Stage}-${AWS::Region}"
      DashboardBody: !Sub |
        {"widgets": [
          {"type": "alarm", "width": 24, "height": 5, "properties": {"title": "Alarms", "alarms": [
            "${ServerErrorsAlarm.Arn}", "${LatencyAlarm.Arn}", "${ApiThrottlesAlarm.Arn}",
            "${FunctionThrottlesAlarm.Arn}", "${TableThrottlesAlarm.Arn}", "${SilentCronAlarm.Arn}",
            "${RolloverLagAlarm.Arn}", "${OverdueGamesAlarm.Arn}", "${FailingGamesAlarm.Arn}",
            "${StreamAgeAlarm.Arn}", "${StreamFailuresAlarm.Arn}", "${PushDeadLettersAlarm.Arn}",
            "${MailDeadLettersAlarm.Arn}", "${BotsDeadLettersAlarm.Arn}", "${RolloverDeadLettersAlarm.Arn}",
            "${MasaDeadLettersAlarm.Arn}", "${NotifyDeadLettersAlarm.Arn}", "${DevicesDeadLettersAlarm.Arn}",
            "${CodesDeadLettersAlarm.Arn}", "${IndexThrottlesAlarm.Arn}", "${LiveLagAlarm.Arn}",
            "${StuckTournamentsAlarm.Arn}", "${FailedImportsAlarm.Arn}", "${FailedMailsAlarm.Arn}",
            "${FailedDevicePushesAlarm.Arn}", "${FailedPushesAlarm.Arn}", "${MailBouncesAlarm.Arn}",
            "${MailComplaintsAlarm.Arn}", "${QueueAgeAlarm.Arn}", "${BacklogAgeAlarm.Arn}",
            "${SeasonDeadLettersAlarm.Arn}", "${FailedExecutionsAlarm.Arn}"]}},
          {"type": "metric", "width": 8, "height": 6, "properties": {
            "title": "Requests", "region": "${AWS::Region}", "stat": "Sum", "period": 60, "metrics": [
            ["AWS/ApiGateway", "Count", "ApiId", "${Api}"],
            ["AWS/ApiGateway", "4xx", "ApiId", "${Api}"],
            ["AWS/ApiGateway", "5xx", "ApiId", "${Api}"]]}},
          {"type": "metric", "width": 8, "height": 6, "properties": {
            "title": "Latency (ms)", "region": "${AWS::Region}", "stat": "p95", "period": 60, "metrics": [
            ["AWS/ApiGateway", "Latency", "ApiId", "${Api}", {"label": "gateway p50", "stat": "p50"}],
            ["AWS/ApiGateway", "Latency", "ApiId", "${Api}", {"label": "gateway p95"}],
            ["Hegemon", "Latency", "service", "hegemon-${Stage}", {"label": "handler p95"}]]}},
          {"type": "metric", "width": 8, "height": 6, "properties": {
            "title": "Commands", "region": "${AWS::Region}", "stat": "Sum", "period": 60, "metrics": [
            ["Hegemon", "Commands", "service", "hegemon-${Stage}"],
            ["Hegemon", "Refusals", "service", "hegemon-${Stage}"],
            ["Hegemon", "Conflicts", "service", "hegemon-${Stage}"],
            ["Hegemon", "ServerErrors", "service", "hegemon-${Stage}"]]}},
          {"type": "metric", "width": 8, "height": 6, "properties": {
            "title": "Clocks", "region": "${AWS::Region}", "stat": "Sum", "period": 60, "metrics": [
            ["Hegemon", "Sweeps", "service", "hegemon-${Stage}"],
            ["Hegemon", "Rollovers", "service", "hegemon-${Stage}"],
            ["Hegemon", "OverdueGames", "service", "hegemon-${Stage}", {"stat": "Maximum"}],
            ["Hegemon", "StuckTournaments", "service", "hegemon-${Stage}", {"stat": "Maximum"}],
            ["Hegemon", "FailingGames", "service", "hegemon-${Stage}"]]}},
          {"type": "metric", "width": 8, "height": 6, "properties": {
            "title": "Lag (ms)", "region": "${AWS::Region}", "stat": "Maximum", "period": 60, "metrics": [
            ["Hegemon", "RolloverLag", "service", "hegemon-${Stage}"],
            ["Hegemon", "LiveLag", "service", "hegemon-${Stage}"],
            ["AWS/Lambda", "IteratorAge", "FunctionName", "${DispatchFunction}"]]}},
          {"type": "metric", "width": 8, "height": 6, "properties": {
            "title": "Throttles", "region": "${AWS::Region}", "stat": "Sum", "period": 60, "metrics": [
            ["Hegemon/${Stage}", "ThrottledRequests"],
            ["AWS/Lambda", "Throttles"],
            ["AWS/Lambda", "ConcurrentExecutions", {"stat": "Maximum", "yAxis": "right"}]]}},
          {"type": "metric", "width": 8, "height": 6, "properties": {
            "title": "Oldest message (s)", "region": "${AWS::Region}", "stat": "Maximum", "period": 60, "metrics": [
            ["AWS/SQS", "ApproximateAgeOfOldestMessage", "QueueName", "${PushQueue.QueueName}", {"label": "Push"}],
            ["AWS/SQS", "ApproximateAgeOfOldestMessage", "QueueName", "${NotifyQueue.QueueName}", {"label": "Notify"}],
            ["AWS/SQS", "ApproximateAgeOfOldestMessage", "QueueName", "${MailQueue.QueueName}", {"label": "Mail"}],
            ["AWS/SQS", "ApproximateAgeOfOldestMessage", "QueueName", "${CodesQueue.QueueName}", {"label": "Codes"}],
            ["AWS/SQS", "ApproximateAgeOfOldestMessage", "QueueName", "${DevicesQueue.QueueName}", {"label": "Devices"}],
            ["AWS/SQS", "ApproximateAgeOfOldestMessage", "QueueName", "${BotsQueue.QueueName}", {"label": "Bots"}],
            ["AWS/SQS", "ApproximateAgeOfOldestMessage", "QueueName", "${RolloverQueue.QueueName}", {"label": "Rollover"}],
            ["AWS/SQS", "ApproximateAgeOfOldestMessage", "QueueName", "${SeasonQueue.QueueName}", {"label": "Season"}],
            ["AWS/SQS", "ApproximateAgeOfOldestMessage", "QueueName", "${MasaQueue.QueueName}", {"label": "Masa"}]]}},
          {"type": "metric", "width": 8, "height": 6, "properties": {
            "title": "Dead letters", "region": "${AWS::Region}", "stat": "Maximum", "period": 60, "metrics": [
            ["AWS/SQS", "ApproximateNumberOfMessagesVisible", "QueueName", "${PushDeadLetters.QueueName}", {"label": "Push"}],
            ["AWS/SQS", "ApproximateNumberOfMessagesVisible", "QueueName", "${NotifyDeadLetters.QueueName}", {"label": "Notify"}],
            ["AWS/SQS", "ApproximateNumberOfMessagesVisible", "QueueName", "${MailDeadLetters.QueueName}", {"label": "Mail"}],
            ["AWS/SQS", "ApproximateNumberOfMessagesVisible", "QueueName", "${CodesDeadLetters.QueueName}", {"label": "Codes"}],
            ["AWS/SQS", "ApproximateNumberOfMessagesVisible", "QueueName", "${DevicesDeadLetters.QueueName}", {"label": "Devices"}],
            ["AWS/SQS", "ApproximateNumberOfMessagesVisible", "QueueName", "${BotsDeadLetters.QueueName}", {"label": "Bots"}],
            ["AWS/SQS", "ApproximateNumberOfMessagesVisible", "QueueName", "${RolloverDeadLetters.QueueName}", {"label": "Rollover"}],
            ["AWS/SQS", "ApproximateNumberOfMessagesVisible", "QueueName", "${SeasonDeadLetters.QueueName}", {"label": "Season"}],
            ["AWS/SQS", "ApproximateNumberOfMessagesVisible", "QueueName", "${MasaDeadLetters.QueueName}", {"label": "Masa"}]]}},
          {"type": "metric", "width": 8, "height": 6, "properties": {
            "title": "Failures in the background", "region": "${AWS::Region}", "stat": "Sum", "period": 60, "metrics": [
            ["Hegemon", "FailedMessages", "service", "hegemon-${Stage}"],
            ["Hegemon", "FailedPushes", "service", "hegemon-${Stage}"],
            ["Hegemon", "FailedMails", "service", "hegemon-${Stage}"],
            ["Hegemon", "FailedDevicePushes", "service", "hegemon-${Stage}"],
            ["Hegemon", "BotFailures", "service", "hegemon-${Stage}"],
            ["Hegemon", "UnreadableRecords", "service", "hegemon-${Stage}"]]}},
          {"type": "metric", "width": 8, "height": 6, "properties": {
            "title": "Blind openings", "region": "${AWS::Region}", "stat": "Sum", "period": 60, "metrics": [
            ["AWS/States", "ExecutionsStarted", "StateMachineArn", "${MasaStateMachine}"],
            ["AWS/States", "ExecutionsFailed", "StateMachineArn", "${MasaStateMachine}"],
            ["Hegemon", "MasaRestarts", "service", "hegemon-${Stage}"],
            ["Hegemon", "AllocationTime", "service", "hegemon-${Stage}", {"stat": "p50", "yAxis": "right"}]]}},
          {"type": "metric", "width": 8, "height": 6, "properties": {
            "title": "Table writes (units)", "region": "${AWS::Region}", "stat": "Sum", "period": 60, "metrics": [
            ["AWS/DynamoDB", "ConsumedWriteCapacityUnits", "TableName", "${GamesTable}", {"label": "Games"}],
            ["AWS/DynamoDB", "ConsumedWriteCapacityUnits", "TableName", "${LogTable}", {"label": "Log"}],
            ["AWS/DynamoDB", "ConsumedWriteCapacityUnits", "TableName", "${SiteTable}", {"label": "Site"}],
            ["AWS/DynamoDB", "ConsumedWriteCapacityUnits", "TableName", "${TalkTable}", {"label": "Talk"}]]}},
          {"type": "metric", "width": 8, "height": 6, "properties": {
            "title": "Map imports", "region": "${AWS::Region}", "stat": "Sum", "period": 300, "metrics": [
            ["Hegemon", "ImportTime", "service", "hegemon-${Stage}", {"stat": "SampleCount", "label": "Imports"}],
            ["Hegemon", "RefusedImports", "service", "hegemon-${Stage}"],
            ["Hegemon", "FailedImports", "service", "hegemon-${Stage}"],
            ["Hegemon", "ImportTime", "service", "hegemon-${Stage}", {"stat": "Maximum", "yAxis": "right"}]]}},
          {"type": "metric", "width": 8, "height": 6, "properties": {
            "title": "Mail's reputation", "region": "${AWS::Region}", "stat": "Maximum", "period": 3600, "metrics": [
            ["AWS/SES", "Reputation.BounceRate"],
            ["AWS/SES", "Reputation.ComplaintRate", {"yAxis": "right"}]]}},
          {"type": "log", "width": 8, "height": 6, "properties": {
            "title": "Latest errors", "region": "${AWS::Region}", "view": "table",
            "query": "SOURCE '${FunctionLogs}' | filter level = 'ERROR' or type = 'platform.report' | fields @timestamp, coalesce(message, errorType, record.errorType, record.status) as what, game, correlation_id, @logStream | sort @timestamp desc | limit 20"}}
        ]}

  # ---- The browser client ------------------------------------------------------------------------

  # Holds web/ and its config.json. Only the distribution can read it.
  WebBucket:
    Type: AWS::S3::Bucket
    Properties:
      PublicAccessBlockConfiguration:
        BlockPublicAcls: true
        BlockPublicPolicy: true
        IgnorePublicAcls: true
        RestrictPublicBuckets: true

  WebBucketPolicy:
    Type: AWS::S3::BucketPolicy
    Condition: HasCloudFront
    Properties:
      Bucket: !Ref WebBucket
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Principal: {Service: cloudfront.amazonaws.com}
            Action: [s3:GetObject]
            Resource: !Sub "${WebBucket.Arn}/*"
            Condition:
              StringEquals:
                AWS:SourceArn: !Sub "arn:${AWS::Partition}:cloudfront::${AWS::AccountId}:distribution/${WebDistribution}"
          - Effect: Deny
            Principal: "*"
            Action: s3:*
            Resource: [!GetAtt WebBucket.Arn, !Sub "${WebBucket.Arn}/*"]
            Condition:
              Bool: {aws:SecureTransport: "false"}

  WebOriginAccess:
    Type: AWS::CloudFront::OriginAccessControl
    Condition: HasCloudFront
    Properties:
      OriginAccessControlConfig:
        Name: !Sub "hegemon-${Api}" # unique in the account, whatever the stack's name and region
        OriginAccessControlOriginType: s3
        SigningBehavior: always
        SigningProtocol: sigv4

  WebHeaders:
    Type: AWS::CloudFront::ResponseHeadersPolicy
    Condition: HasCloudFront
    Properties:
      ResponseHeadersPolicyConfig:
        Name: !Sub "hegemon-${Api}"
        SecurityHeadersConfig:
          ContentSecurityPolicy:
            Override: true
            ContentSecurityPolicy: !Sub >-
              default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:;
              font-src 'self'; manifest-src 'self'; connect-src 'self'
              https://${Api}.execute-api.${AWS::Region}.${AWS::URLSuffix}
              wss://${SocketApi}.execute-api.${AWS::Region}.${AWS::URLSuffix}
              https://${ExportsBucket}.s3.${AWS::Region}.${AWS::URLSuffix}
              https://${ExportsBucket}.s3.${AWS::URLSuffix};
              base-uri 'none'; form-action 'none'; frame-ancestors 'none';
              require-trusted-types-for 'script'
          ContentTypeOptions: {Override: true}
          FrameOptions: {FrameOption: DENY, Override: true}
          ReferrerPolicy: {ReferrerPolicy: no-referrer, Override: true}
          StrictTransportSecurity: {AccessControlMaxAgeSec: 63072000, Override: true}
        CustomHeadersConfig:
          Items:
            # File names carry no hash, so a browser has to ask whether each has changed.
            - {Header: Cache-Control, Value: no-cache, Override: true}

  # The API is not behind it: the same-IP rule needs each player's own address.
  WebDistribution:
    # checkov:skip=CKV_AWS_86:Access logs would keep players' IP addresses.
    # checkov:skip=CKV_AWS_68:It serves public, static files, so a firewall has nothing to guard.
    # checkov:skip=CKV_AWS_174:The least TLS version can be set only with a domain of one's own.
    Type: AWS::CloudFront::Distribution
    Condition: HasCloudFront
    Properties:
      DistributionConfig:
        Enabled: true
        DefaultRootObject: index.html
        HttpVersion: http2and3
        Origins:
          - Id: web
            DomainName: !GetAtt WebBucket.RegionalDomainName
            OriginAccessControlId: !GetAtt WebOriginAccess.Id
            S3OriginConfig: {OriginAccessIdentity: ""}
        DefaultCacheBehavior:
          TargetOriginId: web
          ViewerProtocolPolicy: redirect-to-https
          Compress: true
          CachePolicyId: 658327ea-f89d-4fab-a63d-7e88639e58f6 # AWS's own CachingOptimized
          ResponseHeadersPolicyId: !Ref WebHeaders

Outputs:
  ApiUrl:
    Value: !Sub "https://${Api}.execute-api.${AWS::Region}.${AWS::URLSuffix}/v1"
  WebUrl:
    Value: !If [HasCloudFront, !Sub "https://${WebDistribution.DomainName}", !Ref SiteUrl]
  WebBucket:
    Value: !Ref WebBucket
  WebDistribution:
    Condition: HasCloudFront
    Value: !Ref WebDistribution
  AdminFunction:
    Value: !Ref AdminFunction.Alias
  DashboardUrl:
    Value: !Sub "https://console.aws.amazon.com/cloudwatch/home?region=${AWS::Region}#dashboards/dashboard/${Dashboard}"
  AlarmTopic:
    Value: !Ref AlarmTopic
