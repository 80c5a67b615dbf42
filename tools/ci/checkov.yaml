file: [template.yaml]
framework: [cloudformation]
skip-download: true
compact: true
quiet: true

# Exceptions for a whole kind of resource. One for a single resource stands beside it in the template.
skip-check:
  # Reserved concurrency. Dozens of them would split the account's pool into small fixed shares.
  # The API's throttles and the queue readers' MaximumConcurrency set the bounds.
  - CKV_AWS_115
  # A function's own dead-letter queue. Only the sweep is invoked asynchronously, and the next one
  # redoes its work. Queues and streams have dead ends of their own.
  - CKV_AWS_116
  # Functions in a VPC. They reach nothing private, and a NAT gateway is billed while idle.
  - CKV_AWS_117
  # Our own KMS key for variables. They hold names of resources, and no secret.
  - CKV_AWS_173
  # Our own KMS keys for tables and logs. AWS's keys encrypt both, and cannot be deleted by mistake.
  - CKV_AWS_119
  - CKV_AWS_158
  # Encrypted queues. All have SqsManagedSseEnabled, which this check does not know. A test does.
  - CKV_AWS_27
  # Buckets' access logs. They would keep players' IP addresses, which nothing else here does.
  - CKV_AWS_18
  # Buckets' versioning. Exports and the client can be made again, and a failure's file never changes.
  - CKV_AWS_21
