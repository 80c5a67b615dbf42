# A small stack with one of everything, for testing the local stack apart from the game.
Transform: AWS::Serverless-2016-10-31

Parameters:
  Colour: {Type: String, Default: red}

Conditions:
  IsRed: !Equals [!Ref Colour, red]
  IsNotRed: !Not [!Condition IsRed]

Globals:
  Function:
    CodeUri: functions/
    Environment:
      Variables:
        POWERTOOLS_SERVICE_NAME: toy
        POWERTOOLS_METRICS_NAMESPACE: Toy
        TOY_SHADE: !If [IsRed, !Sub "dark ${Colour}", !Ref AWS::NoValue]
        TOY_JOBS: !Ref Jobs
        TOY_SOCKET: !Sub "wss://${Sockets}.execute-api.${AWS::Region}.${AWS::URLSuffix}/live"

Resources:
  Things:
    Type: AWS::DynamoDB::Table
    Properties:
      AttributeDefinitions:
        - {AttributeName: pk, AttributeType: "S"}
        - {AttributeName: sk, AttributeType: "S"}
        - {AttributeName: shelf, AttributeType: "S"}
        - {AttributeName: weight, AttributeType: "N"}
      KeySchema:
        - {AttributeName: pk, KeyType: HASH}
        - {AttributeName: sk, KeyType: RANGE}
      GlobalSecondaryIndexes:
        - IndexName: shelves
          KeySchema:
            - {AttributeName: shelf, KeyType: HASH}
            - {AttributeName: weight, KeyType: RANGE}
          Projection: {ProjectionType: KEYS_ONLY}
      StreamSpecification: {StreamViewType: NEW_AND_OLD_IMAGES}
      TimeToLiveSpecification: {AttributeName: expires, Enabled: true}

  Jobs:
    Type: AWS::SQS::Queue
    Properties:
      VisibilityTimeout: 60
      RedrivePolicy: {deadLetterTargetArn: !GetAtt DeadJobs.Arn, maxReceiveCount: 3}
  DeadJobs:
    Type: AWS::SQS::Queue
  Spare:
    Type: AWS::SQS::Queue
    Condition: IsNotRed

  Files:
    Type: AWS::S3::Bucket
    Properties:
      LifecycleConfiguration:
        Rules: [{Status: Enabled, ExpirationInDays: 1}]

  Key:
    Type: AWS::SecretsManager::Secret
    Properties:
      GenerateSecretString: {PasswordLength: 20}

  Pool:
    Type: AWS::Cognito::UserPool
  Client:
    Type: AWS::Cognito::UserPoolClient
    Properties:
      ExplicitAuthFlows: [ALLOW_ADMIN_USER_PASSWORD_AUTH, ALLOW_REFRESH_TOKEN_AUTH]
      PreventUserExistenceErrors: ENABLED

  Api:
    Type: AWS::Serverless::HttpApi
    Properties:
      Auth: {DefaultAuthorizer: Cognito}

  Echo:
    Type: AWS::Serverless::Function
    Properties:
      Handler: toy_handlers.echo
      Events:
        Variable: {Type: HttpApi, Properties: {Method: ANY, Path: "/v1/echo/{word}", Auth: {Authorizer: NONE}}}
        Literal: {Type: HttpApi, Properties: {Method: GET, Path: /v1/echo/private}}
        Greedy: {Type: HttpApi, Properties: {Method: GET, Path: "/v1/echo/{rest+}", Auth: {Authorizer: NONE}}}

  Meet:
    Type: AWS::Serverless::Function
    Properties:
      Handler: toy_handlers.meet
      Events:
        Get: {Type: HttpApi, Properties: {Method: GET, Path: /v1/meet, Auth: {Authorizer: NONE}}}

  Reader:
    Type: AWS::Serverless::Function
    Properties:
      Handler: toy_handlers.scripted
      Events:
        Things:
          Type: DynamoDB
          Properties:
            Stream: !GetAtt Things.StreamArn
            MaximumRetryAttempts: 2
            BisectBatchOnFunctionError: true
            FunctionResponseTypes: [ReportBatchItemFailures]
            FilterCriteria:
              Filters:
                - Pattern: '{"dynamodb": {"Keys": {"pk": {"S": [{"anything-but": ["quiet"]}]}}}}'
            DestinationConfig:
              OnFailure: {Destination: !GetAtt Files.Arn}

  Worker:
    Type: AWS::Serverless::Function
    Properties:
      Handler: toy_handlers.scripted
      Events:
        Jobs:
          Type: SQS
          Properties: {Queue: !GetAtt Jobs.Arn, FunctionResponseTypes: [ReportBatchItemFailures]}

  Ticker:
    Type: AWS::Serverless::Function
    Properties:
      Handler: toy_handlers.scripted
      Events:
        Cron: {Type: Schedule, Properties: {Schedule: "cron(* * * * ? *)"}}

  Task:
    Type: AWS::Serverless::Function
    Properties: {Handler: toy_handlers.scripted}

  Machine:
    Type: AWS::Serverless::StateMachine
    Properties:
      DefinitionSubstitutions: {Task: !GetAtt Task.Arn}
      Definition:
        StartAt: Ask
        States:
          Ask:
            Type: Task
            Resource: arn:aws:states:::lambda:invoke.waitForTaskToken
            Parameters: {FunctionName: "${Task}", Payload: {token.$: $$.Task.Token}}
            TimeoutSecondsPath: $.seconds
            Retry: [{ErrorEquals: [RuntimeError], IntervalSeconds: 3600, MaxAttempts: 2}]
            Catch: [{ErrorEquals: [States.Timeout], Next: Sulk}]
            End: true
          Sulk: {Type: Wait, Seconds: 7200, Next: Late}
          Late: {Type: Pass, Result: late, End: true}

  Sockets:
    Type: AWS::ApiGatewayV2::Api
  Door:
    Type: AWS::Serverless::Function
    Properties: {Handler: toy_handlers.scripted}
  DoorIntegration:
    Type: AWS::ApiGatewayV2::Integration
    Properties:
      IntegrationUri: !Sub "arn:aws:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${Door.Arn}/invocations"
  Connect:
    Type: AWS::ApiGatewayV2::Route
    Properties: {RouteKey: $connect, Target: !Sub "integrations/${DoorIntegration}"}
  Disconnect:
    Type: AWS::ApiGatewayV2::Route
    Properties: {RouteKey: $disconnect, Target: !Sub "integrations/${DoorIntegration}"}
